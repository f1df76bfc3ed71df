import type { Trigger } from "../model/conversation.ts";
import type { Ticket } from "../model/ticket.ts";
import { messages } from "../texts/messages.ts";
import { planMessages } from "../texts/plans.ts";
import type { Draft } from "./draft.ts";
import { liveSteps } from "./parents.ts";
import { deliverMessages } from "./scheduling.ts";
import { messageAgent } from "./tickets.ts";

/**
 * What people write after a plan goes to its steps, and starts no run. That holds before the approval too, since
 * "use tabs" and then `/approve` leaves no time for a revision.
 */
export function passOnToSteps(draft: Draft, { approvedPlan, revisions }: Ticket, trigger: Trigger): void {
  const { images = [] } = trigger;
  const text = planMessages.comment(messages.followUp(trigger));
  for (const plan of approvedPlan ? [approvedPlan] : revisions) {
    plan.comments.push(text);
    plan.images.push(...images);
  }
  for (const ticket of approvedPlan ? liveSteps(draft, approvedPlan) : []) {
    const isRunning = ticket.status === "running";
    messageAgent(draft, ticket, text, { images, quiet: !isRunning });
    if (isRunning) deliverMessages(draft, ticket, false);
  }
}
