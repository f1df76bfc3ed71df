import type { FactOf } from "../model/facts.ts";
import type { Draft } from "./draft.ts";
import { onLoginTimer } from "./login.ts";
import { requestRun } from "./scheduling.ts";
import { interruptForBudget } from "./workers.ts";

export function onTimer(draft: Draft, fact: FactOf<"timer">): void {
  // Midnight needs only the scheduling that follows every fact.
  if (fact.timer === "midnight") return;
  if (fact.timer === "login") {
    onLoginTimer(draft, fact.login);
    return;
  }
  const ticket = draft.ticket(fact.ticket);
  if (!ticket) return;
  if (fact.timer === "minutes") interruptForBudget(draft, ticket);
  else if (ticket.status === "waiting") requestRun(draft, ticket);
}
