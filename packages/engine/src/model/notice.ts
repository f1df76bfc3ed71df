import * as z from "zod";
import { threadSchema } from "./conversation.ts";
import { reviewSchema } from "./reviews.ts";

export const replyTargetSchema = z.object({ thread: threadSchema, replyTo: z.string().optional() });
/** A thread, and within it perhaps an inline conversation. */
export type ReplyTarget = z.infer<typeof replyTargetSchema>;

export const noticeSchema = replyTargetSchema.extend({
  id: z.string(),
  kind: z.enum([
    "acknowledged",
    "askAgain",
    "judgeFailed",
    "withdrawn",
    "tooMany",
    "question",
    "planned",
    "approved",
    "blocked",
    "ready",
    "answered",
    "reply",
    "review",
    "completed",
    "failed",
    "dropped",
    "crashed",
    "launchFailed",
    "began",
    "settings",
    "pushRefused",
    "budget",
    "delayed",
    "stillRed",
    "checks",
    "unpublished",
    "reopened",
    "merged",
    "closed",
    "stopped",
  ]),
  text: z.string(),
  /** Posted in place of a `text` that says "ready", if a failure has become known while the notice waited. */
  ifRed: z.string().optional(),
  /** `text` already says that checks fail as they do on the base, so only another failure calls for `ifRed`. */
  namesBaseFailure: z.boolean().optional(),
  /** Post it as a review of this commit, where that can be done. `text` holds all of it too. */
  review: reviewSchema.extend({ commit: z.string() }).optional(),
  /** Who must act on it. */
  mention: z.string().optional(),
});
/** A comment that the router owes a thread. */
export type Notice = z.infer<typeof noticeSchema>;
export type NoticeKind = Notice["kind"];
