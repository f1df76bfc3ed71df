/** What became of a notice. */
import type { FactOf } from "../model/facts.ts";
import type { Draft } from "./draft.ts";

export function onPosted(draft: Draft, { ticket, notice, url, refusal }: FactOf<"posted">): void {
  const about = draft.ticket(ticket) ?? notice.thread.id;
  const fields = { notice: notice.id, kind: notice.kind, url, refusal };
  if (url !== null) draft.log("outbox.sent", about, notice.text, fields);
  else draft.log("outbox.refused", about, `Not posted (${refusal}): ${notice.text}`, fields, true);
}
