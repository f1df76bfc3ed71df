/** What became of a notice. */
import type { FactOf } from "../model/facts.ts";
import type { Draft } from "./draft.ts";
import { adoptStatusComment } from "./status-comment.ts";

export function onPosted(draft: Draft, { ticket, notice, url, refusal, comment }: FactOf<"posted">): void {
  const about = draft.ticket(ticket) ?? notice.thread.id;
  if (comment && notice.kind === "acknowledged" && typeof about === "object") {
    adoptStatusComment(about, { notice: notice.id, comment });
  }
  const fields = { notice: notice.id, kind: notice.kind, url, refusal };
  if (url !== null) draft.log("outbox.sent", about, notice.text, fields);
  else draft.log("outbox.refused", about, `Not posted (${refusal}): ${notice.text}`, fields, true);
}
