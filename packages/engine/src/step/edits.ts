/** A heard person has changed words that were already there (S-46). */
import type { Trigger } from "../model/conversation.ts";
import type { Ticket } from "../model/ticket.ts";
import { messages } from "../texts/messages.ts";
import { recordDecision } from "./decisions.ts";
import type { Draft } from "./draft.ts";
import { passOnToSteps } from "./parent-comments.ts";
import { deliverMessages } from "./scheduling.ts";
import { messageAgent } from "./tickets.ts";

/** The edit reaches a running agent, and otherwise goes along with the next run. It renews no budget. */
export function passOnEdit(draft: Draft, ticket: Ticket | undefined, trigger: Trigger): void {
  // A later request reads the thread afresh.
  if (!ticket || trigger.at < ticket.askedAt) return;
  if (trigger.kind === "opened" && trigger.thread.id === ticket.thread.id) ticket.thread.title = trigger.thread.title;
  // An edit from the run's last seconds is seen only after its report.
  const isRunning = ticket.status === "running" || (ticket.status === "publishing" && trigger.at <= ticket.changedAt);
  recordDecision(draft, trigger, "followUp", `It is an edit${isRunning ? "" : ", kept for the next run"}.`, ticket);
  passOnToSteps(draft, ticket, trigger);
  messageAgent(draft, ticket, messages.followUp(trigger), { images: trigger.images, quiet: !isRunning });
  if (isRunning) deliverMessages(draft, ticket, false);
}
