/** Finding what a person means by `12`, `#12`, `owner/name#12`, an address, or the start of a ticket's id. */
import { existsSync } from "node:fs";
import type { History, Ticket } from "@superagent/engine";
import { openStore, type SqliteStore } from "@superagent/store";
import type { State } from "./state.ts";

export const SHORT_ID = 8;

/** Before the first start there is no database, and so no history. */
export function openHistory({ database }: State): SqliteStore {
  return existsSync(database) ? openStore(database, { readonly: true }) : openStore(":memory:");
}

export function findThread(history: History, reference: string): string | null {
  const [, repo, number] =
    /^(?:(?:.*\/)?([\w.-]+\/[\w.-]+)(?:#|\/issues\/|\/pulls?\/)|#)?(\d{1,7})(?:[/#?].*)?$/.exec(reference) ?? [];
  if (!number) return null;
  const threads = history
    .threadsNumbered(Number(number))
    .filter(({ repoName }) => !repo || repoName.toLowerCase() === repo.toLowerCase());
  // Two forges can have a repository of one name. Only the address tells their threads apart.
  const isNameShared = new Set(threads.map(({ repoName }) => repoName.toLowerCase())).size < threads.length;
  const urlOf = (id: string) =>
    history
      .ticketsOnThread(id)
      .flatMap(({ thread, pull }) => [thread, pull])
      .find((one) => one?.id === id)?.url;
  const thread = threads.length === 1 ? threads[0] : threads.find(({ id }) => reference.split("#")[0] === urlOf(id));
  if (thread) return thread.id;
  if (threads.length > 1)
    throw new Error(
      `Which one? ${threads.map(({ id, repoName }) => (isNameShared && urlOf(id)) || `${repoName}#${number}`).join(", ")}`,
    );
  throw new Error(
    `Nothing has been heard on ${repo ?? ""}#${number}. What was there before the first start is left alone; comment on it to hand it over.`,
  );
}

export function findTicket(history: History, reference: string): Ticket {
  const thread = findThread(history, reference);
  const tickets = thread ? history.ticketsOnThread(thread).slice(0, 1) : history.ticketsStartingWith(reference);
  if (tickets.length > 1) throw new Error(`Several tickets' ids start with ${reference}. Give more of it.`);
  if (tickets[0]) return tickets[0];
  throw new Error(
    thread
      ? `${reference} has no ticket. \`superagent show ${reference.replace(/^#/, "")}\` says why.`
      : `There is no ticket ${reference}. \`superagent tickets\` lists them.`,
  );
}
