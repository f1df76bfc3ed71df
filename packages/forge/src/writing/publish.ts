/** From a ready report to a pull request (S-24 to S-26, S-28). */
import type { Publication, PublishRequest, Report, Ticket } from "@superagent/engine";
import { explainForbidden, hasStatus, nullIfGone, RepoNotFound } from "../errors.ts";
import type { Mirrors, Remote } from "../git/types.ts";
import { sameLogin } from "../reading/admission.ts";
import { type Repo, stateOf, threadOf } from "../repo.ts";
import type { Pull } from "../shapes.ts";
import { visibleLine } from "../text/invisible.ts";
import { fitBody } from "../text/markers.ts";
import { type Create, type Writer, writeOnce } from "./write-once.ts";

const MAX_TITLE_LENGTH = 250;

export interface Publisher extends Writer {
  mirrors: Mirrors;
  repoNamed(name: string): Promise<Repo>;
}

export function remoteOf(repo: Repo): Remote {
  return { id: repo.id, name: repo.name, cloneUrl: repo.info.clone_url };
}

function published(repo: Repo, pull: Pull | null | undefined, pushed: boolean): Publication {
  return { kind: "published", pushed, pull: pull ? { thread: threadOf(repo, pull), state: stateOf(pull) } : null };
}

export async function publish(
  publisher: Publisher,
  request: PublishRequest,
  signal: AbortSignal,
): Promise<Publication> {
  const { repo } = publisher;
  const { ticket, report } = request;
  const named = report.pullRequest?.trim();
  const isOwn = named === ticket.pull?.url || named === ticket.thread.url;
  if (named && !isOwn && !ticket.pull) return verifyNamedPull(publisher, named, signal);
  // The worker pushes to a pull request of its own.
  if (ticket.pull && (ticket.pull.repo !== repo.id || ticket.pull.branch !== ticket.branch))
    return published(repo, null, false);

  const outcome = await writeOnce(
    publisher,
    request.attempt,
    () => findPull(repo, ticket, signal),
    (create) => pushAndOpen(publisher, request, create, signal),
    signal,
  );
  return "kind" in outcome ? outcome : pushAndUpdate(publisher, request, outcome, signal);
}

async function pushAndOpen(
  { repo, mirrors }: Publisher,
  { ticket, report, work, findOnly }: PublishRequest,
  create: Create,
  signal: AbortSignal,
): Promise<Publication> {
  if (findOnly || !work) return published(repo, null, false);
  const result = await mirrors.push(remoteOf(repo), { base: ticket.base, branch: ticket.branch }, work, signal);
  if (result.kind === "refused") return result;
  if (!result.ahead) return published(repo, null, result.pushed);
  const pull = {
    title: titleOf(report.title) || titleOf(ticket.thread.title) || ticket.branch,
    body: description(repo, ticket, report.body ?? report.summary),
    head: ticket.branch,
    base: result.base,
  };
  return create(() => repo.createPull(pull, signal)).then(
    (opened) => published(repo, opened, result.pushed),
    (error: unknown) => refusedIfInvalid(repo, error),
  );
}

async function pushAndUpdate(
  publisher: Publisher,
  { ticket, report, work, findOnly }: PublishRequest,
  pull: Pull,
  signal: AbortSignal,
): Promise<Publication> {
  const { repo, mirrors } = publisher;
  const own = ticket.borrowsBranch ? null : pull;
  if (findOnly || !work || stateOf(pull) !== "open") return published(repo, own, false);
  const result = await mirrors.push(remoteOf(repo), { base: ticket.base, branch: ticket.branch }, work, signal);
  const opened = own ? threadOf(repo, own) : undefined;
  if (result.kind === "refused") return { ...result, opened };
  if (!own) return published(repo, null, result.pushed);
  return updateText(publisher, own, ticket, report, signal).then(
    (updated) => published(repo, updated, result.pushed),
    (error: unknown) => ({ ...refusedIfInvalid(repo, error), opened }),
  );
}

/** Other errors are thrown, and so tried again: after a 409, the pull request that exists will show in the listing. */
function refusedIfInvalid(repo: Repo, error: unknown): Publication & { kind: "refused" } {
  if (hasStatus(error, 422)) return { kind: "refused", reason: error.message };
  throw explainForbidden(error, `open pull requests in ${repo.name}`);
}

async function findPull(
  repo: Repo,
  { pull, thread, borrowsBranch, branch }: Ticket,
  signal: AbortSignal,
): Promise<Pull | undefined> {
  const known = borrowsBranch ? thread : pull;
  if (known) return repo.pull(known.number, signal);
  const pulls = await repo.pullsFrom(branch, signal);
  return pulls.find((candidate) => threadOf(repo, candidate).branch === branch);
}

function description(repo: Repo, { thread }: Ticket, text: string): string {
  return fitBody(text, `${thread.kind === "issue" ? "Closes" : "Asked for in"} #${thread.number}`, repo.forge);
}

function titleOf(text: string | undefined): string {
  return [...visibleLine(text ?? "")].slice(0, MAX_TITLE_LENGTH).join("");
}

async function updateText(
  { repo, pacer }: Writer,
  pull: Pull,
  ticket: Ticket,
  report: Report,
  signal: AbortSignal,
): Promise<Pull> {
  const text = {
    title: titleOf(report.title) || pull.title,
    body: report.body ? description(repo, ticket, report.body) : pull.body,
  };
  if (text.title === pull.title && text.body === pull.body) return pull;
  await pacer.waitForSlot(signal);
  return repo.updatePull(pull.number, text, signal);
}

/** Verifies a pull request that the worker says it opened. */
async function verifyNamedPull(
  { repo, repoNamed, admission }: Publisher,
  address: string,
  signal: AbortSignal,
): Promise<Publication> {
  const refused = (why: string): Publication => ({
    kind: "refused",
    reason: `The report names the pull request ${address}, but ${why}. Leave pullRequest out, and your commits are published for you.`,
  });
  const site = new URL(repo.info.html_url).origin;
  const [, name, number] = /^\/([\w.-]+\/[\w.-]+)\/pulls?\/(\d+)(?:[/?#].*)?$/.exec(address.slice(site.length)) ?? [];
  if (!address.startsWith(site) || !name) return refused(`only a full address on ${site} counts`);
  const { workers } = admission.accounts;
  if (!workers) return refused(`workers have no ${repo.forge.name} account here`);

  const other = await repoNamed(name).catch((error: unknown) => {
    if (error instanceof RepoNotFound) return null;
    throw error;
  });
  const pull = await other?.pull(Number(number), signal).catch(nullIfGone);
  if (!other || !pull) return refused("the router cannot find it");
  return sameLogin(pull.user?.login, workers) ? published(other, pull, false) : refused(`${workers} did not open it`);
}
