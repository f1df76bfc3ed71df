import type { Changes, Fact } from "../facts.ts";
import type { StateReader } from "../state.ts";
import { isDaySpent, wakeAtMidnight } from "./budget.ts";
import { Draft, type StepContext } from "./draft.ts";
import { checked, closed, published } from "./pulls.ts";
import { requestRun, resumeForPerson, schedule } from "./scheduling.ts";
import { filtered, heard, judged, stop } from "./triggers.ts";
import { cutShort, workerFact } from "./workers.ts";

/** Every decision of the router: what one fact changes, and what must be done about it. It does no I/O. */
export function step(reader: StateReader, fact: Fact, context: StepContext): Changes {
  const draft = new Draft(reader, context);
  apply(draft, fact);
  schedule(draft);
  return draft.finish();
}

function apply(draft: Draft, fact: Fact): void {
  switch (fact.type) {
    case "heard":
      heard(draft, fact.trigger);
      break;
    case "filtered":
      filtered(draft, fact);
      break;
    case "judged":
      judged(draft, fact);
      break;
    case "closed":
      closed(draft, fact);
      break;
    case "checked":
      checked(draft, fact);
      break;
    case "published":
      published(draft, fact);
      break;
    case "posted":
      posted(draft, fact);
      break;
    case "timer":
      timerFired(draft, fact);
      break;
    case "stopAsked":
    case "retryAsked":
      operatorAsked(draft, fact);
      break;
    case "pauseSet":
      draft.router.paused = fact.paused;
      draft.log(fact.paused ? "router.paused" : "router.resumed", null, "");
      break;
    case "loginAccepted":
      draft.router.loginError = null;
      break;
    case "routerStarted":
      routerStarted(draft);
      break;
    default:
      workerFact(draft, fact);
  }
}

function posted(draft: Draft, { ticket, notice, url, refusal }: Extract<Fact, { type: "posted" }>): void {
  const about = draft.ticket(ticket) ?? notice.thread.id;
  const fields = { notice: notice.id, kind: notice.kind, url, refusal };
  if (url !== null) draft.log("outbox.sent", about, notice.text, fields);
  else draft.log("outbox.refused", about, `Not posted (${refusal}): ${notice.text}`, fields, true);
}

function timerFired(draft: Draft, fact: Extract<Fact, { type: "timer" }>): void {
  const ticket = fact.timer === "midnight" ? undefined : draft.ticket(fact.ticket);
  if (ticket && fact.timer === "minutes") cutShort(draft, ticket);
  else if (ticket?.status === "waiting") requestRun(draft, ticket);
}

function operatorAsked(draft: Draft, fact: Extract<Fact, { type: "stopAsked" | "retryAsked" }>): void {
  const ticket = draft.ticket(fact.ticket);
  if (!ticket || ticket.ended) return;
  if (fact.type === "stopAsked") stop(draft, ticket, `from ${fact.by}`);
  else if (ticket.status === "waiting") resumeForPerson(draft, ticket);
}

/** An operator restarts after mending something, so whatever waited for that gets another try. */
function routerStarted(draft: Draft): void {
  draft.router.loginError = null;
  draft.router.judgeError = null;
  draft.cancel("login");
  if (isDaySpent(draft)) wakeAtMidnight(draft);
  for (const ticket of draft.ticketsWith("waiting")) {
    if (ticket.waiting?.reason === "crashed" || ticket.waiting?.reason === "launch") requestRun(draft, ticket);
  }
  draft.plan("sweep", { type: "sweep" });
}
