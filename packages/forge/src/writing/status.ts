/** The writes on which nothing depends: edits of a status comment, and reactions. Both are safe to repeat (S-80, S-81). */
import type { NoticeEdit, Thread } from "@superagent/engine";
import { hasStatus } from "../errors.ts";
import { parseCommentRef } from "../repo.ts";
import { checksumOf, matchesChecksum } from "../text/checksums.ts";
import { noticeBody } from "../text/markers.ts";
import type { Writer } from "./write-once.ts";

/** Null if the forge refuses it for good: the comment is deleted, say, or its thread is locked. */
async function attempt<T>({ repo }: Writer, requests: () => Promise<T>, signal: AbortSignal): Promise<T | null> {
  try {
    return await repo.retryIfRenamed(requests, signal);
  } catch (error) {
    if (hasStatus(error, 301, 403, 404, 410, 422, 423)) return null;
    throw error;
  }
}

/** A comment that a person has edited is theirs, and is left as it is for good. */
export async function editNotice(writer: Writer, edit: NoticeEdit, signal: AbortSignal): Promise<boolean> {
  const { repo, pacer, sharedAccount } = writer;
  const editComment = repo.editComment?.bind(repo);
  const readComment = repo.comment?.bind(repo);
  if (!editComment || !readComment) return false;
  const comment = parseCommentRef(edit.comment);
  const bodyOf = (text: string) => noticeBody(edit.notice, text, sharedAccount, repo.forge);
  await pacer.waitForSlot(signal, edit.isUrgent ? "status" : "progress");
  const readAndWrite = async () => {
    // No forge has a conditional edit, and listings lag, so only a read just before the write will do.
    const { body: current } = await readComment(edit.thread.number, comment, signal);
    if (!matchesChecksum(current) && checksumOf(current) !== checksumOf(bodyOf(edit.firstText))) return false;
    const body = bodyOf(edit.text(repo.info.private !== true));
    // The marker must stay the last line.
    const end = body.lastIndexOf("\n\n");
    await editComment(comment, body.slice(0, end) + checksumOf(body) + body.slice(end), signal);
    return true;
  };
  return (await attempt(writer, readAndWrite, signal)) ?? false;
}

export async function react(writer: Writer, { number }: Thread, comment: string, signal: AbortSignal): Promise<void> {
  const addEyes = writer.repo.addEyes?.bind(writer.repo);
  if (!addEyes) return;
  await writer.pacer.waitForSlot(signal, "reaction");
  await attempt(writer, () => addEyes(number, parseCommentRef(comment), signal), signal);
}
