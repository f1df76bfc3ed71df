/** Posts each notice exactly once. A hidden marker with the notice's id shows whether an earlier attempt arrived. */
import type { Notice, NoticeKind, PostAttempt, Posted } from "@superagent/engine";
import { explainForbidden, hasStatus } from "../errors.ts";
import type { CommentRef } from "../repo.ts";
import type { Comment } from "../shapes.ts";
import { markerOf, noticeBody } from "../text/markers.ts";
import { revealHidden } from "../text/reveal.ts";
import { placeReview } from "./review.ts";
import { type Create, type Writer, writeOnce } from "./write-once.ts";

const ENDINGS: NoticeKind[] = ["completed", "failed", "dropped", "withdrawn", "merged", "closed", "stopped"];

type Written = Pick<Comment, "id" | "user" | "body" | "html_url">;

function posted(kind: CommentRef["kind"], { id, html_url }: Written): Posted {
  return { url: html_url, comment: `${kind}:${id}` };
}

export async function postNotice(
  writer: Writer,
  notice: Notice,
  attempt: PostAttempt,
  signal: AbortSignal,
): Promise<Posted> {
  const { repo } = writer;
  const mayBePosted = attempt.triedAt !== null || attempt.inherited;
  try {
    return await writeOnce(
      writer,
      attempt,
      async () => (mayBePosted ? findNotice(writer, notice, signal) : null),
      (create) => repo.retryIfRenamed(() => sendNotice(writer, notice, create, signal), signal),
      signal,
    );
  } catch (error) {
    // The thread is transferred, deleted or locked, or the text is invalid.
    if (hasStatus(error, 301, 307, 404, 410, 422, 423)) return { refusal: error.message };
    throw explainForbidden(error, `comment in ${repo.name}`);
  }
}

/** Reads the whole thread, since this machine's clock cannot be trusted to say where to begin. */
async function findNotice(
  { repo, admission }: Writer,
  { id, thread, replyTo, review }: Notice,
  signal: AbortSignal,
): Promise<Posted | undefined> {
  const findIn = async (kind: CommentRef["kind"], list: () => Promise<Written[]>) => {
    const found = (await repo.retryIfRenamed(list, signal)).find(
      (one) => admission.isNotice(one) && markerOf(one.body) === id,
    );
    return found && posted(kind, found);
  };
  const reply = replyTo ? await findIn("inline", () => repo.inlineComments(thread.number, {}, signal)) : undefined;
  const reviewed = review && (await findIn("review", () => repo.reviews(thread.number, signal)));
  return reply ?? reviewed ?? findIn("comment", () => repo.comments(thread.number, {}, signal));
}

async function sendNotice(
  { repo, sharedAccount }: Writer,
  { id, kind, text, thread, replyTo, mention, review }: Notice,
  create: Create,
  signal: AbortSignal,
): Promise<Posted> {
  const mark = (words: string) => noticeBody(id, words, sharedAccount, repo.forge, mention);
  // A plan becomes other agents' instructions, so whoever approves it must see all of it.
  const body = mark(kind === "planned" ? revealHidden(text) : text);
  const priority = ENDINGS.includes(kind) ? "ending" : "normal";
  const createReply = repo.createReply?.bind(repo);
  const createReview = repo.createReview?.bind(repo);
  try {
    if (review && createReview) {
      const placed = await placeReview(repo, thread.number, review, mark, signal);
      return posted("review", await create(() => createReview(thread.number, placed, signal)));
    }
    if (replyTo && createReply) {
      return posted("inline", await create(() => createReply(thread.number, replyTo, body, signal), priority));
    }
  } catch (error) {
    // The inline conversation is gone, or the account has a review pending, so it goes to the main conversation.
    if (!hasStatus(error, 403, 404, 422)) throw error;
  }
  return posted("comment", await create(() => repo.createComment(thread.number, body, signal), priority));
}
