/** The record of what became of each trigger. */
import type { Trigger } from "../model/conversation.ts";
import type { FactOf } from "../model/facts.ts";
import type { Decision } from "../model/history.ts";
import type { Ticket } from "../model/ticket.ts";
import type { Draft } from "./draft.ts";

const TRIGGER_NOUNS: Record<Trigger["kind"], string> = {
  opened: "issue",
  reopened: "reopening",
  comment: "comment",
  review: "review",
  labeled: "label",
  assigned: "assignment",
};

export function recordDecision(
  draft: Draft,
  trigger: Trigger,
  kind: Decision["kind"],
  reason: string,
  ticket?: Ticket,
): void {
  const { id, repoName, number, url, title } = trigger.thread;
  const { author } = trigger;
  const thread = { id, repoName, number, url, title };
  draft.changes.decisions.push({
    trigger: trigger.id,
    at: draft.now,
    thread,
    author,
    kind,
    reason,
    ticket: ticket?.id ?? null,
  });
  const text = `${author}'s ${TRIGGER_NOUNS[trigger.kind]}: ${kind}. ${reason}`;
  draft.log("eval.decided", ticket ?? id, text, { kind, reason, trigger: trigger.id });
}

export function onFiltered(draft: Draft, { id, thread, author, reason }: FactOf<"filtered">): void {
  draft.router.filtered++;
  draft.changes.decisions.push({ trigger: id, at: draft.now, thread, author, kind: "filtered", reason, ticket: null });
  draft.log("intake.filtered", thread.id, `Not heard: ${reason}`, { author, reason });
}
