/** What follows from the judge's answer (S-11 to S-14). */
import type { ThreadContext, Trigger } from "../model/conversation.ts";
import type { FactOf, Judgement } from "../model/facts.ts";
import type { ThreadState } from "../model/state.ts";
import { messages } from "../texts/messages.ts";
import { requestNotices } from "../texts/request-notices.ts";
import { spend } from "./budget.ts";
import { recordDecision } from "./decisions.ts";
import type { Draft } from "./draft.ts";
import { holdForLogin } from "./login.ts";
import { advance, askJudge, followUp, replyTarget, settleWithoutJudge } from "./pending.ts";
import { requestRun } from "./scheduling.ts";
import { createTicket, messageAgent, postNotice } from "./tickets.ts";

const JUDGE_ATTEMPTS = 3;

export function onJudged(draft: Draft, { thread: id, trigger: triggerId, judgement, usage }: FactOf<"judged">): void {
  const thread = draft.thread(id);
  const [trigger] = thread.pending;
  if (trigger?.id !== triggerId) return;
  if ("context" in judgement) draft.router.judgeError = null;

  const again = mustAskAgain(draft, thread, judgement);
  if (!again) settle(draft, thread, trigger, judgement);
  if (usage) spend(draft, draft.ticket(thread.ticket), usage);
  if (again) askJudge(draft, trigger, thread.attempts * 1000);
  else {
    thread.pending.shift();
    advance(draft, thread);
  }
}

function mustAskAgain(draft: Draft, thread: ThreadState, judgement: Judgement): boolean {
  if (judgement.kind === "login") {
    holdForLogin(draft, judgement.error);
    return true;
  }
  if (judgement.kind !== "error" || ++thread.attempts >= JUDGE_ATTEMPTS) return false;
  draft.log("judge.retry", thread.id, "The judge is asked again.", { error: judgement.error }, true);
  return true;
}

function settle(draft: Draft, thread: ThreadState, trigger: Trigger, judgement: Judgement): void {
  // The thread may have gained a ticket, or closed, while the judge was reading.
  if (judgement.kind !== "refused" && settleWithoutJudge(draft, thread, trigger)) return;
  const ticket = draft.ticket(thread.ticket);
  switch (judgement.kind) {
    case "refused":
      recordDecision(draft, trigger, "filtered", judgement.reason);
      break;
    case "edited":
      recordDecision(draft, trigger, "askAgain", "A stranger's text changed after the request.");
      draft.post(null, replyTarget(trigger), "askAgain", requestNotices.askAgain(trigger.author));
      break;
    case "error":
      draft.router.judgeError = judgement.error;
      recordDecision(draft, trigger, "failed", judgement.error, ticket);
      draft.post(ticket ?? null, replyTarget(trigger), "judgeFailed", requestNotices.judgeFailed(judgement.error));
      break;
    case "ignore":
      recordDecision(draft, trigger, "ignore", judgement.reason, ticket);
      if (ticket) messageAgent(draft, ticket, messages.aside(trigger), { images: trigger.images, quiet: true });
      break;
    case "accept":
      if (ticket) followUp(draft, ticket, trigger, judgement.reason);
      else acceptRequest(draft, trigger, judgement.context, judgement.reason);
  }
}

function acceptRequest(draft: Draft, trigger: Trigger, context: ThreadContext, reason: string): void {
  const ticket = createTicket(draft, trigger, context);
  recordDecision(draft, trigger, "accept", reason, ticket);
  const images = [...new Set([...(trigger.images ?? []), ...context.images])];
  messageAgent(draft, ticket, messages.request(trigger, context, ticket), { images });
  postNotice(draft, ticket, "acknowledged", requestNotices.acknowledged);
  requestRun(draft, ticket);
}
