import type { ApprovedPlan } from "../model/plan.ts";
import { planMessages } from "../texts/plans.ts";
import type { Draft } from "./draft.ts";
import { liveSteps } from "./parents.ts";
import { deliverMessages } from "./scheduling.ts";
import { messageAgent } from "./tickets.ts";

/** The parent's own agent has finished, so what people write there goes to the steps. It starts no run. */
export function passOnToSteps(draft: Draft, plan: ApprovedPlan, described: string, images?: string[]): void {
  const text = planMessages.comment(described);
  plan.comments.push(text);
  for (const ticket of liveSteps(draft, plan)) {
    const isRunning = ticket.status === "running";
    messageAgent(draft, ticket, text, { images, quiet: !isRunning });
    if (isRunning) deliverMessages(draft, ticket, false);
  }
}
