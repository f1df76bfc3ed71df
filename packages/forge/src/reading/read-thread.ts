/** Answers `read_thread`. A stranger's words come only as far as a heard person has vouched for them (S-83). */
import { pullCommitsSchema, type ThreadSnapshot, type Ticket } from "@superagent/engine";
import { CheckReader } from "../checks/reader.ts";
import type { Mirrors } from "../git/types.ts";
import { isThreadOf, type Repo, stateOf, threadOf } from "../repo.ts";
import type { Issue } from "../shapes.ts";
import { visibleLine, withoutInvisible } from "../text/invisible.ts";
import { refersTo } from "../text/references.ts";
import { remoteOf } from "../writing/publish.ts";
import type { Admission } from "./admission.ts";
import { asPassage, lastEditedAt, MAX_DIFF_LENGTH, readHistory } from "./context.ts";
import { inOrder } from "./events.ts";
import { readWords } from "./words.ts";

interface Deps {
  repo: Repo;
  admission: Admission;
  mirrors: Mirrors;
}

/** When a heard person last referred to `target` on one of the ticket's threads; 0 if none has. */
async function pointedAt(
  { repo, admission }: Deps,
  ticket: Ticket,
  target: Issue,
  signal: AbortSignal,
): Promise<number> {
  let latest = isThreadOf(repo, ticket.thread) && target.number === ticket.thread.number ? ticket.askedAt : 0;
  for (const thread of [ticket.thread, ticket.pull]) {
    const issue = thread && isThreadOf(repo, thread) && (await repo.issue(thread.number, signal));
    if (!issue) continue;
    // The agent wrote its own pull request's description, perhaps under a heard person's login.
    const opening = { item: { ...issue, body: `${issue.title}\n\n${issue.body}` }, at: issue.created_at };
    for (const { item, at } of [
      ...(thread === ticket.thread ? [opening] : []),
      ...(await readHistory(repo, issue, signal)),
    ]) {
      if (at <= latest || at === Infinity || admission.isNotice(item) || !refersTo(item.body, threadOf(repo, target)))
        continue;
      if (!(await admission.whyNotHeard(repo, item.user, signal))) latest = at;
    }
  }
  return latest;
}

async function readPull({ repo, mirrors }: Deps, ticket: Ticket, number: number, signal: AbortSignal) {
  const pull = await repo.pull(number, signal);
  const { branch } = threadOf(repo, pull);
  const [base, head] = [pull.base.ref, pull.head.sha];
  // The ticket's own branch is in its workspace already.
  const commits =
    branch === ticket.branch ? undefined : pullCommitsSchema.safeParse({ number, head, base, isFork: !branch }).data;
  const [diff, checks, leftOut] = await Promise.all([
    repo.diff(number, signal),
    new CheckReader(repo, head)
      .look(pull, signal, 0)
      .then(({ reading }) => reading())
      .catch(() => undefined),
    commits && mirrors.fetchPull?.(remoteOf(repo), commits, signal).catch(() => undefined),
  ]);
  const shown = diff && withoutInvisible(diff.slice(0, MAX_DIFF_LENGTH));
  return { state: stateOf(pull), pull: { base, head, diff: shown, checks, commits: leftOut && commits, leftOut } };
}

export async function readThread(
  deps: Deps,
  ticket: Ticket,
  number: number,
  signal: AbortSignal,
): Promise<ThreadSnapshot | null> {
  const { repo, admission } = deps;
  const issue = await repo.issue(number, signal);
  if (!issue) return null;
  const author = issue.user?.login ?? "ghost";
  const trusted = !(await admission.whyNotHeard(repo, issue.user, signal));
  const isShown =
    trusted ||
    admission.isOurs(author) ||
    // The edit times are read after the text, so an edit in between counts against it.
    (await lastEditedAt(repo, issue, signal)) < (await pointedAt(deps, ticket, issue, signal));
  const body = { author, trusted, text: readWords(repo, issue.body, trusted).text };
  const snapshot: ThreadSnapshot = {
    kind: issue.pull_request ? "pull" : "issue",
    url: issue.html_url,
    state: issue.state === "closed" ? "closed" : "open",
    author,
    words: isShown ? { title: visibleLine(issue.title), body } : null,
    history: [],
    ...(issue.pull_request && (await readPull(deps, ticket, number, signal))),
  };
  for (const entry of (await readHistory(repo, issue, signal)).sort(inOrder)) {
    // A review that is still pending has no time, and is its author's own.
    const found = entry.at < Infinity && (await asPassage({ repo, home: repo, admission }, entry, Infinity, signal));
    if (found) snapshot.history.push(found.passage);
  }
  return snapshot;
}
