/** Posts each notice exactly once, though GitHub has no idempotency key. */
import { type Clock, type Notice, type PostAttempt, RetryLater, SetupError } from "@superagent/engine";
import * as z from "zod";
import { checked, hasStatus } from "../api/client.ts";
import type { Repo } from "../api/repo.ts";
import { commentShape } from "../api/shapes.ts";
import type { Admission } from "../reading/admission.ts";
import { markerOf, noticeBody } from "../text/markers.ts";
import type { Pacer } from "./pacer.ts";

/** A request's time limit, and then the listings' lag. An attempt that has not shown by then never will. */
const DOUBT_MS = 45_000;
const LOOK_AGAIN_MS = 15_000;
const CLOCK_MARGIN_MS = 3_600_000;

export interface Writer {
  repo: Repo;
  admission: Admission;
  pacer: Pacer;
  clock: Clock;
  sharedAccount: boolean;
}

export async function postNotice(
  writer: Writer,
  notice: Notice,
  attempt: PostAttempt,
  signal: AbortSignal,
): Promise<{ url: string } | { refusal: string }> {
  const { repo } = writer;
  try {
    const earlier = attempt.triedAt === null ? null : await findEarlier(writer, notice, attempt.triedAt, signal);
    return { url: earlier ?? (await repo.following(() => send(writer, notice, attempt, signal), signal)) };
  } catch (error) {
    if (
      hasStatus(error, 301, 307, 404, 410, 422) ||
      (hasStatus(error, 403) && /locked|archived|commenting is disabled/i.test(error.message))
    ) {
      return { refusal: error.message };
    }
    throw asSetupError(error, `comment in ${repo.name}`);
  }
}

export function asSetupError(error: unknown, action: string): unknown {
  if (!hasStatus(error, 403)) return error;
  return new SetupError(
    `The router may not ${action} (${error.message}).`,
    "Give its token or App write access to issues, pull requests and contents.",
  );
}

async function findEarlier(
  { repo, admission, clock }: Writer,
  notice: Notice,
  triedAt: number,
  signal: AbortSignal,
): Promise<string | null> {
  const lookedAt = clock.now();
  // Whole hours keep the address the same from one look to the next.
  const hour = Math.floor((repo.client.now() - (lookedAt - triedAt)) / CLOCK_MARGIN_MS) - 1;
  const since = new Date(hour * CLOCK_MARGIN_MS).toISOString().replace(".000", "");
  for (const place of notice.replyTo ? ["pulls", "issues"] : ["issues"]) {
    const path = () => repo.path(`/${place}/${notice.thread.number}/comments?since=${since}`);
    const comments = await repo.following(() => repo.client.list(path(), z.array(commentShape), signal), signal);
    const found = comments.find((comment) => admission.isNotice(comment) && markerOf(comment.body) === notice.id);
    if (found) return found.html_url;
  }
  waitOutDoubt(triedAt, lookedAt);
  return null;
}

/** Call it having looked in vain for what an earlier attempt may have made. It throws while that may yet show. */
export function waitOutDoubt(triedAt: number | null, lookedAt: number): void {
  if (triedAt === null || lookedAt >= triedAt + DOUBT_MS) return;
  throw new RetryLater(
    "It is not yet known whether the last attempt reached GitHub.",
    Math.min(lookedAt + LOOK_AGAIN_MS, triedAt + DOUBT_MS),
  );
}

async function send(
  { repo, pacer, sharedAccount }: Writer,
  { id, text, thread, replyTo }: Notice,
  attempt: PostAttempt,
  signal: AbortSignal,
): Promise<string> {
  const post = async (path: string): Promise<string> => {
    await pacer.turn(signal);
    repo.client.throwIfBlocked();
    attempt.begin();
    const { status, data } = await repo.client.call(
      path,
      { method: "POST", body: { body: noticeBody(id, text, sharedAccount) } },
      signal,
    );
    if (status !== 201) throw new Error(`GitHub answered ${status} to a new comment, not 201.`);
    return checked(path, commentShape, data).html_url;
  };
  try {
    if (replyTo) return await post(repo.path(`/pulls/${thread.number}/comments/${replyTo}/replies`));
  } catch (error) {
    // The inline conversation is gone, so the answer goes to the main one.
    if (!hasStatus(error, 404, 422)) throw error;
  }
  return post(repo.path(`/issues/${thread.number}/comments`));
}
