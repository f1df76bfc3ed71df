/** The snapshot of a thread that the judge and the worker read (S-3, S-4). */

import {
  describePlace,
  type Passage,
  type Reading,
  type Thread,
  type ThreadContext,
  type Trigger,
} from "@superagent/engine";
import { CheckReader } from "../checks/reader.ts";
import { nullIfGone } from "../errors.ts";
import { factId, parseCommentRef, type Repo, stateOf, threadOf } from "../repo.ts";
import type { Comment, InlineComment, Issue, Review } from "../shapes.ts";
import { visibleLine, withoutInvisible } from "../text/invisible.ts";
import { stepOf } from "../text/markers.ts";
import { refersTo } from "../text/references.ts";
import type { Admission } from "./admission.ts";
import { readBlockers } from "./blockers.ts";
import { inOrder, type PendingEvent, RANKS } from "./events.ts";
import { placeComment, readWords } from "./words.ts";

const MAX_HISTORY = 300;
export const MAX_DIFF_LENGTH = 200_000;

/** Nothing refers to so new an issue yet, which saves most requests a wait. */
const NEW_ISSUE_MS = 30_000;
/** So new a comment may be missing only because it has yet to reach all of the forge's servers. */
const NEW_COMMENT_MS = 30_000;
const MAX_REFERRING_PULLS = 10;

interface ContextOptions {
  repo: Repo;
  /** The repository whose writers are heard. */
  home: Repo;
  admission: Admission;
}

export async function readContext(options: ContextOptions, trigger: Trigger, signal: AbortSignal): Promise<Reading> {
  const { repo, home, admission } = options;
  const { number } = trigger.thread;
  const [refusal, issue] = await Promise.all([
    admission.whyNotHeard(home, { id: 0, login: trigger.author }, signal, true),
    repo.issue(number, signal),
  ]);
  if (refusal) return { kind: "refused", reason: refusal };
  if (!issue) return { kind: "refused", reason: "The thread is deleted or transferred." };

  const trusted = !stepOf(issue.body) && !(await admission.whyNotHeard(home, issue.user, signal));
  if (!trusted && !admission.isOurs(issue.user?.login)) {
    const editedAt = await lastEditedAt(repo, issue, signal);
    // Times are whole seconds. An edit in the same second as the request may have come after it, so it counts,
    // unless it is the request.
    const isRequest = trigger.edit && trigger.kind === "opened";
    if (isRequest ? editedAt > trigger.at : editedAt >= trigger.at) return { kind: "edited" };
  }

  const body = readWords(repo, issue.body, trusted);
  const context: ThreadContext = {
    title: visibleLine(issue.title),
    body: { author: issue.user?.login ?? "ghost", text: body.text, trusted },
    history: [],
    assignees: (issue.assignees ?? []).flatMap((user) => (user && !admission.isOurs(user.login) ? user.login : [])),
    images: trusted ? body.attached : [],
    withheld: trusted ? [] : body.attached,
  };
  context.blockers = await readBlockers(repo, issue, signal);
  if (issue.pull_request) context.pull = await readPull(repo, number, signal);
  else if (trigger.kind !== "opened" || repo.now() - issue.created_at > NEW_ISSUE_MS) {
    context.referringPulls = await findReferringPulls(repo, trigger.thread, signal);
  }
  const history = await readHistory(repo, issue, signal);
  if (await isDeleted(repo, trigger, history, signal)) return { kind: "refused", reason: "The comment is deleted." };
  for (const entry of history.filter((one) => isBefore(one, trigger)).sort(inOrder)) {
    const found = await asPassage(options, entry, trigger.at, signal);
    if (!found) continue;
    context.history.push(found.passage);
    context.images.push(...found.attached);
  }
  return { kind: "context", context };
}

/** A listing can lag or be cut short, so a comment that it lacks is asked for by its id. */
async function isDeleted(repo: Repo, trigger: Trigger, history: Entry[], signal: AbortSignal): Promise<boolean> {
  if (trigger.kind !== "comment" || !trigger.comment || repo.now() - trigger.at < NEW_COMMENT_MS) return false;
  const comment = parseCommentRef(trigger.comment);
  if (history.some(({ item }) => item.id === comment.id)) return false;
  return (await repo.comment?.(trigger.thread.number, comment, signal).catch(nullIfGone)) === null;
}

/** Of its title or body; 0 if neither has been. */
export async function lastEditedAt(repo: Repo, issue: Issue, signal: AbortSignal): Promise<number> {
  const { title, body } = await repo.lastEdits(issue, signal);
  return Math.max(title?.at ?? 0, body?.at ?? 0);
}

/** It is only a hint, so a listing that fails holds up no request. */
async function findReferringPulls(
  repo: Repo,
  issue: Thread,
  signal: AbortSignal,
): Promise<ThreadContext["referringPulls"]> {
  const pulls = (await repo.recentPulls?.("open", signal).catch(() => [])) ?? [];
  return pulls
    .filter(
      ({ title, body }) => (title + body).includes(String(issue.number)) && refersTo(`${title}\n\n${body}`, issue),
    )
    .slice(0, MAX_REFERRING_PULLS)
    .map(({ number, user }) => ({ number, author: user?.login ?? "ghost" }));
}

/** A comment, a review's own text or an inline comment, with the id and place in time of the event that carries it. */
export interface Entry extends Pick<PendingEvent, "id" | "at" | "rank"> {
  item: Comment | InlineComment | Review;
}

export async function readHistory(repo: Repo, issue: Issue, signal: AbortSignal): Promise<Entry[]> {
  const { number } = issue;
  const skip = Math.max(0, issue.comments - MAX_HISTORY);
  const [comments, reviews, inline] = await Promise.all([
    issue.comments > 0 ? repo.comments(number, { skip }, signal) : [],
    issue.pull_request ? repo.reviews(number, signal) : [],
    issue.pull_request ? repo.inlineComments(number, {}, signal) : [],
  ]);
  const submitted = new Map(reviews.map(({ id, submitted_at }) => [id, submitted_at ?? Infinity]));
  const inReview = (id: number, item: Entry["item"], createdAt = Infinity): Entry => ({
    id: factId(repo, "review", id),
    at: submitted.get(id) ?? createdAt,
    rank: [RANKS.review, id],
    item,
  });
  return [
    ...comments.map(
      (item): Entry => ({
        id: factId(repo, "comment", item.id),
        at: item.created_at,
        rank: [RANKS.comment, item.id],
        item,
      }),
    ),
    ...reviews.filter(({ body }) => body).map((item) => inReview(item.id, item)),
    ...inline.map((item) => inReview(item.pull_request_review_id ?? 0, item, item.created_at)),
  ];
}

/** What comes later is a trigger of its own, and must not arrive twice. */
function isBefore(entry: Entry, { id, at, kind, url, edit }: Trigger): boolean {
  if (edit) return entry.at <= at && entry.item.html_url !== url;
  if (kind === "opened") return false;
  const [source, number] = id.split(":").slice(-2);
  const rank = source === "comment" || source === "review" ? RANKS[source] : RANKS.event;
  return inOrder(entry, { at, rank: [rank, Number(number)] }) < 0;
}

/** Null for what no model may read. A context bot's comment is left out if it was edited after `askedAt`. */
export async function asPassage(
  { repo, home, admission }: ContextOptions,
  { id, item }: Entry,
  askedAt: number,
  signal: AbortSignal,
): Promise<{ passage: Passage; attached: string[] } | null> {
  const isNotice = admission.isNotice(item);
  const trusted = !isNotice && !(await admission.whyNotHeard(home, item.user, signal));
  const isEditedSince = "updated_at" in item && item.updated_at >= askedAt && item.updated_at > item.created_at;
  if (!trusted && !isNotice && (isEditedSince || !admission.isContextBot(item.user))) return null;
  const words = readWords(repo, item.body, trusted || isNotice);
  const place = "path" in item ? `${describePlace(placeComment(item, ""))}\n\n` : "";
  const verdict = "state" in item ? `(A review: ${item.state.replace("_", " ")}.)\n\n` : "";
  const text = place + verdict + words.text;
  const passage = isNotice
    ? { author: "The agent", text, trusted }
    : { id, author: item.user?.login ?? "ghost", text, trusted };
  return { passage, attached: trusted ? words.attached : [] };
}

async function readPull(repo: Repo, number: number, signal: AbortSignal): Promise<ThreadContext["pull"]> {
  const pull = await repo.pull(number, signal);
  const { branch } = threadOf(repo, pull);
  const base = pull.base.ref;
  const head = pull.head.sha;
  if (branch) {
    if (stateOf(pull) !== "open" || branch === repo.info.default_branch) return { base, head, pushBranch: null };
    // If they cannot be read now, the ticket learns of them when it follows the pull request.
    const checks = await new CheckReader(repo, pull.head.sha)
      .look(pull, signal, 0)
      .then(({ reading }) => reading())
      .catch(() => undefined);
    return { base, head, pushBranch: branch, checks };
  }
  const diff = (await repo.diff(number, signal)) ?? `(${repo.forge.name} does not show a diff this large.)`;
  return { base, head, pushBranch: null, diff: withoutInvisible(diff.slice(0, MAX_DIFF_LENGTH)) };
}
