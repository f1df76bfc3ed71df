/** The writes on which nothing depends: edits of a status comment, and reactions. Both are safe to repeat (S-80, S-81). */
import type { NoticeEdit, Thread } from "@superagent/engine";
import { hasStatus } from "../errors.ts";
import { parseCommentRef } from "../repo.ts";
import { noticeBody } from "../text/markers.ts";
import type { Writer } from "./write-once.ts";

/** False if the forge refuses it for good: the comment is deleted, say, or its thread is locked. */
async function attempt({ repo }: Writer, write: () => Promise<void>, signal: AbortSignal): Promise<boolean> {
  try {
    await repo.retryIfRenamed(write, signal);
    return true;
  } catch (error) {
    if (hasStatus(error, 301, 403, 404, 410, 422, 423)) return false;
    throw error;
  }
}

export async function editNotice(writer: Writer, edit: NoticeEdit, signal: AbortSignal): Promise<boolean> {
  const { repo, pacer, sharedAccount } = writer;
  const editComment = repo.editComment?.bind(repo);
  if (!editComment) return false;
  await pacer.waitForSlot(signal, edit.isUrgent ? "status" : "progress");
  const body = noticeBody(edit.notice, edit.text(repo.info.private !== true), sharedAccount, repo.forge);
  return attempt(writer, () => editComment(parseCommentRef(edit.comment), body, signal), signal);
}

export async function react(writer: Writer, { number }: Thread, comment: string, signal: AbortSignal): Promise<void> {
  const addEyes = writer.repo.addEyes?.bind(writer.repo);
  if (!addEyes) return;
  await writer.pacer.waitForSlot(signal, "reaction");
  await attempt(writer, () => addEyes(number, parseCommentRef(comment), signal), signal);
}
