import {
  allHolds,
  DECISION_KINDS,
  type Decision,
  dollars,
  TICKET_FILTERS,
  type Ticket,
  ticketView,
  unreadableProblems,
} from "@superagent/engine";
import { openHistory, SHORT_ID } from "../lookup.ts";
import { printProblems } from "../problems.ts";
import { statePaths } from "../state.ts";
import { localTime, oneLine, paint, print, printJson, table } from "../terminal.ts";
import { stateOf } from "../ticket-text.ts";

export interface TicketsFlags {
  words?: string[];
  repo?: string;
  author?: string;
  status?: string;
  decisions: boolean;
  json: boolean;
  limit: number;
  page: number;
}

function ticketRow(ticket: Ticket): string[] {
  const { id, thread, pull, usage, changedAt } = ticket;
  return [
    id.slice(0, SHORT_ID),
    `${thread.repoName}#${thread.number}`,
    stateOf(ticket),
    pull ? `#${pull.number}` : "",
    dollars(usage.cost),
    localTime(changedAt).slice(0, 16),
    oneLine(thread.title, 50),
  ];
}

function decisionRow({ at, thread, author, kind, reason }: Decision): string[] {
  const title = oneLine(thread.title ?? "", 40);
  return [
    localTime(at).slice(0, 16),
    `${thread.repoName}#${thread.number}`,
    oneLine(author),
    kind,
    title,
    oneLine(reason, 120),
  ];
}

function checkFlags(flags: TicketsFlags): void {
  const wrongUse = (message: string) => Object.assign(new Error(message), { exitCode: 64 });
  for (const name of ["limit", "page"] as const) {
    if (!Number.isSafeInteger(flags[name]) || flags[name] < 1)
      throw new Error(`--${name} takes a whole number of at least 1.`);
  }
  for (const name of ["repo", "author", "status"] as const) {
    if (Array.isArray(flags[name])) throw wrongUse(`Give --${name} once.`);
  }
  const choices: readonly string[] = flags.decisions ? DECISION_KINDS : TICKET_FILTERS;
  if (flags.status !== undefined && !choices.includes(flags.status))
    throw wrongUse(`--status takes one of ${choices.join(", ")}.`);
}

export function tickets(flags: TicketsFlags): void {
  checkFlags(flags);
  const { words = [], repo, author, status, json, limit, page } = flags;
  const history = openHistory(statePaths(process.env));
  // One more than is shown tells whether there is a next page.
  const query = { text: words.join(" "), repo, author, status, limit: limit + 1, offset: (page - 1) * limit };

  function show<T>(found: T[], heading: string[], row: (one: T) => string[], view: (one: T) => unknown): void {
    const shown = found.slice(0, limit);
    const [first = "", ...lines] = table([heading, ...shown.map(row)]);
    const isSearch = words.length > 0 || repo || author || status || page > 1;
    if (json) printJson(shown.map(view));
    else if (shown.length > 0) print(paint("dim", first), lines.join("\n"));
    else if (isSearch) print("Nothing matches.");
    else print("No tickets yet. Open an issue that asks for something.");
    if (!json && found.length > limit) process.stderr.write(`There are more: add --page ${page + 1}.\n`);
  }

  if (flags.decisions) {
    const heading = ["WHEN", "THREAD", "AUTHOR", "DECISION", "TITLE", "REASON"];
    show(history.searchDecisions(query), heading, decisionRow, (decision) => decision);
  } else {
    const found = history.searchTickets(query);
    if (!json) printProblems([...allHolds(history.router(), Date.now()), ...unreadableProblems(history.unreadable())]);
    const heading = ["TICKET", "THREAD", "STATE", "PULL", "COST", "SINCE", "TITLE"];
    show(found, heading, ticketRow, (ticket) => ticketView(ticket, Date.now()));
  }
}
