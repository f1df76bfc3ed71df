import type { FactOf } from "../model/facts.ts";
import { isDaySpent, wakeAtMidnight } from "./budget.ts";
import type { Draft } from "./draft.ts";
import { onLoginTimer } from "./login.ts";
import { requestRun } from "./scheduling.ts";
import { interruptForBudget, isQueuedForWorker } from "./workers.ts";

export function onTimer(draft: Draft, fact: FactOf<"timer">): void {
  if (fact.timer === "midnight") {
    // The scheduling that follows every fact does the rest, unless the clock was set back and it is still the same day.
    if (isDaySpent(draft)) wakeAtMidnight(draft);
    return;
  }
  if (fact.timer === "login") {
    onLoginTimer(draft, fact.login);
    return;
  }
  const ticket = draft.ticket(fact.ticket);
  if (!ticket || (fact.timer === "minutes" && isQueuedForWorker(ticket))) return;
  if (fact.timer === "minutes") interruptForBudget(draft, ticket);
  else if (ticket.status === "waiting") requestRun(draft, ticket);
}
