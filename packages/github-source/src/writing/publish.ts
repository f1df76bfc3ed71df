/** From a ready report to a pull request (S-24 to S-26, S-28). */
import { type Publication, type PublishRequest, type Report, SetupError, type Ticket } from "@superagent/engine";
import * as z from "zod";
import { checked, hasStatus, nullIfGone } from "../api/client.ts";
import { type Repo, stateOf } from "../api/repo.ts";
import { type Pull, pullShape } from "../api/shapes.ts";
import type { Mirrors, Remote } from "../git/types.ts";
import { sameLogin } from "../reading/admission.ts";
import { visibleLine } from "../text/invisible.ts";
import { fitBody } from "../text/markers.ts";
import { asSetupError, type Writer, waitOutDoubt } from "./notices.ts";

const LONGEST_TITLE = 250;

export interface Publisher extends Writer {
  mirrors: Mirrors;
  repoNamed(name: string): Promise<Repo>;
}

export function remoteOf(repo: Repo): Remote {
  return { id: repo.id, name: repo.name, cloneUrl: repo.info.clone_url };
}

function published(repo: Repo, pull: Pull | null | undefined, pushed: boolean): Publication {
  return { kind: "published", pushed, pull: pull ? { thread: repo.thread(pull), state: stateOf(pull) } : null };
}

export async function publish(
  publisher: Publisher,
  request: PublishRequest,
  signal: AbortSignal,
): Promise<Publication> {
  const { repo, mirrors } = publisher;
  const { ticket, report, work } = request;
  const named = report.pullRequest?.trim();
  const isOwn = named === ticket.pull?.url || named === ticket.thread.url;
  if (named && !isOwn && !ticket.pull) return claim(publisher, named, signal);
  // The worker pushes to a pull request of its own.
  if (ticket.pull && (ticket.pull.repo !== repo.id || ticket.pull.branch !== ticket.branch))
    return published(repo, null, false);

  const lookedAt = publisher.clock.now();
  const existing = await findPull(repo, ticket, signal);
  if (!existing) waitOutDoubt(request.attempt.triedAt, lookedAt);
  const own = ticket.borrowsBranch ? null : existing;
  if (request.findOnly || !work || (existing && stateOf(existing) !== "open")) return published(repo, own, false);

  const result = await mirrors.push(remoteOf(repo), { base: ticket.base, branch: ticket.branch }, work, signal);
  const opened = own ? repo.thread(own) : undefined;
  if (result.kind === "refused") return { ...result, opened };
  if (ticket.borrowsBranch || (!own && !result.ahead)) return published(repo, null, result.pushed);
  try {
    const pull = own
      ? await update(publisher, own, ticket, report, signal)
      : await open(publisher, result.base, request, signal);
    return published(repo, pull, result.pushed);
  } catch (error) {
    // One that exists already will show in the listing by the next attempt.
    if (hasStatus(error, 422) && !/already exists/.test(error.message))
      return { kind: "refused", reason: error.message, opened };
    throw asSetupError(error, `open pull requests in ${repo.name}`);
  }
}

async function findPull(
  repo: Repo,
  { pull, thread, borrowsBranch, branch }: Ticket,
  signal: AbortSignal,
): Promise<Pull | undefined> {
  const known = borrowsBranch ? thread : pull;
  if (known) return repo.pull(known.number, signal);
  const head = encodeURIComponent(`${repo.name.split("/")[0]}:${branch}`);
  const pulls = await repo.client.list(repo.path(`/pulls?state=all&head=${head}`), z.array(pullShape), signal);
  return pulls.find((candidate) => repo.thread(candidate).branch === branch);
}

function description({ thread }: Ticket, text: string): string {
  return fitBody(text, `${thread.kind === "issue" ? "Closes" : "Asked for in"} #${thread.number}`);
}

function titleOf(text: string | undefined): string {
  return [...visibleLine(text ?? "")].slice(0, LONGEST_TITLE).join("");
}

async function open(
  { repo, pacer }: Writer,
  base: string,
  { ticket, report, attempt }: PublishRequest,
  signal: AbortSignal,
): Promise<Pull> {
  const title = titleOf(report.title) || titleOf(ticket.thread.title) || ticket.branch;
  const body = { title, body: description(ticket, report.body ?? report.summary), head: ticket.branch, base };
  await pacer.turn(signal);
  repo.client.throwIfBlocked();
  attempt.begin();
  return checked(
    "/pulls",
    pullShape,
    (await repo.client.call(repo.path("/pulls"), { method: "POST", body }, signal)).data,
  );
}

async function update(
  { repo, pacer }: Writer,
  pull: Pull,
  ticket: Ticket,
  report: Report,
  signal: AbortSignal,
): Promise<Pull> {
  const body = {
    title: titleOf(report.title) || pull.title,
    body: report.body ? description(ticket, report.body) : pull.body,
  };
  if (body.title === pull.title && body.body === pull.body) return pull;
  await pacer.turn(signal);
  const { data } = await repo.client.call(repo.path(`/pulls/${pull.number}`), { method: "PATCH", body }, signal);
  return checked("/pulls", pullShape, data);
}

/** Verifies a pull request that the worker says it opened. */
async function claim(
  { repo, repoNamed, admission }: Publisher,
  address: string,
  signal: AbortSignal,
): Promise<Publication> {
  const refused = (why: string): Publication => ({
    kind: "refused",
    reason: `The report names the pull request ${address}, but ${why}. Leave pullRequest out, and your commits are published for you.`,
  });
  const site = new URL(repo.info.html_url).origin;
  const [, name, number] = /^\/([\w.-]+\/[\w.-]+)\/pull\/(\d+)(?:[/?#].*)?$/.exec(address.slice(site.length)) ?? [];
  if (!address.startsWith(site) || !name) return refused(`only a full address on ${site} counts`);
  const { workers } = admission.accounts;
  if (!workers) return refused("workers have no GitHub account here");

  const other = await repoNamed(name).catch((error: unknown) => {
    if (error instanceof SetupError && error.message.includes(name)) return null;
    throw error;
  });
  const pull = await other?.pull(Number(number), signal).catch(nullIfGone);
  if (!other || !pull) return refused("the router cannot find it");
  return sameLogin(pull.user?.login, workers) ? published(other, pull, false) : refused(`${workers} did not open it`);
}
