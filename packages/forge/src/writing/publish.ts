/** From a ready report to a pull request (S-24 to S-26, S-28). */
import { hasWorkersPull, type Publication, type PublishRequest, type Upstream, type Work } from "@superagent/engine";
import { expectedChecks } from "../checks/expected.ts";
import { explainForbidden, hasStatus, nullIfGone, RepoNotFound } from "../errors.ts";
import { refusals } from "../git/refusals.ts";
import type { Mirrors, Pushed, Remote } from "../git/types.ts";
import { isBot, sameLogin } from "../reading/admission.ts";
import { type PullText, type Repo, stateOf, threadOf } from "../repo.ts";
import type { Pull } from "../shapes.ts";
import { withoutClosing } from "../text/references.ts";
import { keepingEvidence, withEvidence, withoutEvidence } from "./evidence-section.ts";
import { digestsOf, editedFields, firstText, laterText, leavingOpen } from "./pull-text.ts";
import { type Create, type Writer, writeOnce } from "./write-once.ts";

type Published = Extract<Publication, { kind: "published" }>;

export interface Publisher extends Writer {
  mirrors: Mirrors;
  repoNamed(name: string): Promise<Repo>;
}

/** One attempt at publishing. `upstream` is the ticket's record as it has been saved so far. */
interface Job extends Publisher, PublishRequest {
  signal: AbortSignal;
  upstream: Upstream;
}

const NO_DRAFTS: Publication = { kind: "withheld", reason: "this repository cannot have draft pull requests" };

export function remoteOf({ id, name, info }: Repo): Remote {
  return { id, name, cloneUrl: info.clone_url, defaultBranch: info.default_branch };
}

function published(repo: Repo, pull: Pull | null, pushed = false): Published {
  return { kind: "published", pushed, pull: pull && { thread: threadOf(repo, pull), state: stateOf(pull) } };
}

function save(job: Job, change: Partial<Upstream>): void {
  job.upstream = { ...job.upstream, ...change };
  job.saveUpstream?.(job.upstream);
}

export async function publish(
  publisher: Publisher,
  request: PublishRequest,
  signal: AbortSignal,
): Promise<Publication> {
  const { ticket, report, attempt } = request;
  const named = report.pullRequest?.trim();
  if (named && named !== ticket.thread.url && !ticket.pull) return verifyNamedPull(publisher, named, signal);
  if (hasWorkersPull(ticket)) return published(publisher.repo, null);

  const job = {
    ...publisher,
    ...request,
    report: leavingOpen(report, request.parent),
    signal,
    upstream: ticket.upstream,
  };
  const outcome = await writeOnce(
    publisher,
    attempt,
    () => findPull(job),
    (create) => pushAndOpen(job, create),
    signal,
  );
  if ("kind" in outcome) return outcome;
  // An earlier attempt has opened it, and what that one expected was not saved.
  const isNew = !ticket.pull && !ticket.borrowsBranch && !request.findOnly;
  const expected = isNew ? await checksToExpect(job, outcome.base.ref, outcome.number) : undefined;
  const publication = await pushAndUpdate(job, outcome);
  return publication.kind === "published" ? { ...publication, expectedChecks: expected } : publication;
}

function checksToExpect({ repo, mirrors, signal }: Job, base: string, own?: number): Promise<number> {
  return expectedChecks(repo, { base, own }, () => mirrors.hasPullWorkflow?.(remoteOf(repo), base, signal), signal);
}

async function findPull({ repo, ticket, signal }: Job): Promise<Pull | undefined> {
  const known = ticket.borrowsBranch ? ticket.thread : ticket.pull;
  if (known) return repo.pull(known.number, signal);
  const pulls = await repo.pullsFrom(ticket.branch, signal);
  return pulls.find((candidate) => threadOf(repo, candidate).branch === ticket.branch);
}

function push(job: Job, work: Work, pull: Pull | null): Promise<Pushed> {
  const { repo, mirrors, ticket, parent, upstream, signal } = job;
  const target = {
    base: pull?.base.ref ?? ticket.base,
    branch: ticket.branch,
    upstream,
    save: (changed: Upstream) => save(job, changed),
    reviewed: ticket.borrowsBranch ? undefined : async () => (pull ? reviewedCommits(job, pull) : []),
    checkMessages:
      parent &&
      ((text: string) => (withoutClosing(text, parent) === text ? null : refusals.closesParent(parent.number))),
  };
  return mirrors.push(remoteOf(repo), target, work, signal);
}

/** The router's inline replies are reviews too, but under a shared account they cannot be told from a person's. */
async function reviewedCommits(
  { repo, admission, sharedAccount, signal }: Job,
  pull: Pull,
): Promise<(string | null)[]> {
  return (await repo.reviews(pull.number, signal))
    .filter(({ user }) => !isBot(user) && (sharedAccount || !sameLogin(user?.login, admission.accounts.router)))
    .map(({ commit_id }) => commit_id ?? null);
}

async function pushAndOpen(job: Job, create: Create): Promise<Publication> {
  const { repo, ticket, report, work, signal } = job;
  if (job.findOnly || !work) return published(repo, null);
  if (job.failing && !repo.markReady) return NO_DRAFTS;
  const result = await push(job, work, null);
  if (result.kind === "refused") return result;
  if (!result.ahead) return published(repo, null, result.pushed);
  const text = firstText(repo, ticket, report);
  save(job, { texts: digestsOf(text) });
  const body = job.evidence ? withEvidence(text.body, job.evidence, repo.forge) : text.body;
  const expected = await checksToExpect(job, result.base);
  const open = (draft: boolean): Promise<Publication> =>
    create(() =>
      repo.createPull({ ...text, body, head: ticket.branch, base: result.base, ...(draft && { draft }) }, signal),
    ).then(
      (opened) => ({ ...published(repo, opened, result.pushed), expectedChecks: expected }),
      (error: unknown) => {
        if (!(draft && hasStatus(error, 422) && /draft/i.test(error.message))) return refusedIfInvalid(repo, error);
        return job.failing ? NO_DRAFTS : open(false);
      },
    );
  return open(Boolean(job.failing || (ticket.profile?.draft && expected > 0 && repo.markReady)));
}

async function pushAndUpdate(job: Job, found: Pull): Promise<Publication> {
  const { repo, ticket, work, signal } = job;
  const own = (pull: Pull) => (ticket.borrowsBranch ? null : pull);
  if (!work) return published(repo, own(found));
  if (stateOf(found) !== "open") return afterClose(job, work, found, false);
  // If the close was this pull request's own, it has been reopened since, and the work goes on.
  if (job.findOnly && !ticket.pull && !ticket.borrowsBranch) return published(repo, found);
  if (job.failing && work.head !== found.head.sha && (ticket.borrowsBranch || !found.draft)) {
    const reason = ticket.borrowsBranch ? "this branch is a person's" : "the pull request is ready for review";
    return { kind: "withheld", reason };
  }

  const result = await push(job, work, found);
  const pushed = result.kind === "done" && result.pushed;
  // A push takes time, in which a person may have merged or edited it.
  const pull = await repo.pull(found.number, signal);
  if (stateOf(pull) !== "open") return afterClose(job, work, pull, pushed);
  const opened = ticket.borrowsBranch ? undefined : threadOf(repo, pull);
  if (result.kind === "refused") return { ...result, opened };
  if (ticket.borrowsBranch) return published(repo, null, pushed);
  return updatePull(job, pull).then(
    (unusedText) => ({ ...published(repo, pull, pushed), replaced: result.replaced, unusedText }),
    (error: unknown) => ({ ...refusedIfInvalid(repo, error), opened }),
  );
}

/** A closed pull request keeps the head that it had, so that shows whether this work made it in. */
async function afterClose(job: Job, { head }: Work, pull: Pull, pushed: boolean): Promise<Publication> {
  const { repo, mirrors, ticket, signal } = job;
  const publication = published(repo, ticket.borrowsBranch ? null : pull, pushed);
  if (!head || head === pull.head.sha || (await mirrors.contains(remoteOf(repo), pull.head.sha, head, signal)))
    return publication;
  return { ...publication, missed: { thread: threadOf(repo, pull), how: pull.merged_at ? "merged" : "closed" } };
}

async function updatePull(job: Job, pull: Pull): Promise<Partial<PullText> | undefined> {
  const unusedText = await updateText(job, pull);
  if (job.endsDraft && pull.draft) {
    await job.pacer.waitForSlot(job.signal);
    await job.repo.markReady?.(pull, job.signal);
  }
  return unusedText;
}

/** Gives what the report asked for and did not get, because a person has edited that field. */
async function updateText(job: Job, pull: Pull): Promise<Partial<PullText> | undefined> {
  const { repo, pacer, signal } = job;
  const current = { title: pull.title, body: withoutEvidence(pull.body) };
  const wanted = laterText(repo, job.ticket, job.report, current);
  const changed = (["title", "body"] as const).filter((field) => wanted[field] !== current[field]);
  const edited = changed.length > 0 ? await editedFields(repo, pull, job.upstream, signal) : [];
  const pick = (fields: (keyof PullText)[]) => Object.fromEntries(fields.map((field) => [field, wanted[field]]));
  const toWrite = changed.filter((field) => !edited.includes(field));
  const unused = changed.filter((field) => edited.includes(field));
  const rest = toWrite.includes("body") ? keepingEvidence(pull.body, wanted.body) : pull.body;
  const body = job.evidence ? withEvidence(rest, job.evidence, repo.forge) : rest;
  const text = { ...pick(toWrite), ...(body !== pull.body && { body }) };
  // Until the outcome is known, the old text and the new are both the router's.
  if (toWrite.length > 0) save(job, { texts: [...digestsOf(pull, edited), ...digestsOf(wanted, edited)] });
  if (Object.keys(text).length > 0) {
    await pacer.waitForSlot(signal);
    // The wait can be long, and the whole description is about to be written, a person's part too.
    const latest = await repo.pull(pull.number, signal);
    if (latest.body !== pull.body) return updateText(job, latest);
    await repo.updatePull(pull.number, text, signal);
  }
  if (toWrite.length > 0) save(job, { texts: digestsOf(wanted, edited) });
  return unused.length > 0 ? pick(unused) : undefined;
}

/** Other errors are thrown, and so tried again: after a 409, the pull request that exists will show in the listing. */
function refusedIfInvalid(repo: Repo, error: unknown): Publication & { kind: "refused" } {
  if (hasStatus(error, 422)) return { kind: "refused", reason: error.message };
  throw explainForbidden(error, `open pull requests in ${repo.name}`);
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
  return sameLogin(pull.user?.login, workers) ? published(other, pull) : refused(`${workers} did not open it`);
}
