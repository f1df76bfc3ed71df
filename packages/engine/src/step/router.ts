/** Facts about the router itself. */
import type { FactOf } from "../model/facts.ts";
import { WAITS } from "../model/waits.ts";
import { isDaySpent, wakeAtMidnight } from "./budget.ts";
import type { Draft } from "./draft.ts";
import { releaseLogins } from "./login.ts";
import { planMinutesTimer, requestRun } from "./scheduling.ts";
import { dismiss, sendCommand } from "./tickets.ts";

/** An operator restarts after mending something, so whatever waited for that gets another try. */
export function onRouterStarted(draft: Draft): void {
  draft.router.id ||= draft.newId().slice(-8);
  releaseLogins(draft);
  draft.router.isParked = false;
  draft.router.otherRouter = null;
  draft.router.judgeError = null;
  draft.router.prepareErrors = {};
  draft.cancel("login");
  if (isDaySpent(draft)) wakeAtMidnight(draft);
  draft.router.reserved = 0;
  for (const ticket of draft.ticketsWith("running")) {
    draft.router.reserved += ticket.run.reserved;
    // Nothing shows that its worker ran while the router was down.
    if (!ticket.run.isTimedByWorker) planMinutesTimer(draft, ticket);
  }
  for (const ticket of draft.ticketsWith("waiting")) {
    if (ticket.waiting && WAITS[ticket.waiting.reason].endsOnRestart) requestRun(draft, ticket);
  }
  draft.cancel("findUnwatched");
  draft.plan("findUnwatched", { type: "findUnwatched" });
  draft.plan("sweep", { type: "sweep" });
}

export function onParkRequested(draft: Draft): void {
  draft.router.isParked = true;
  for (const ticket of draft.ticketsWith("running")) sendCommand(draft, ticket, { type: "halt" });
}

export function onCloseRequested(draft: Draft, { tickets }: FactOf<"closeRequested">): void {
  draft.router.isParked = true;
  for (const ticket of tickets.flatMap((id) => draft.listedTicket(id) ?? [])) dismiss(draft, ticket, "now");
}

export function onPauseSet(draft: Draft, { paused }: FactOf<"pauseSet">): void {
  draft.router.paused = paused;
  draft.log(paused ? "router.paused" : "router.resumed", null, "", {});
}

export function onDeferred(draft: Draft, { fact }: FactOf<"deferred">): void {
  const { thread } = fact.type === "heard" ? fact.trigger : fact;
  draft.plan(`replay:${thread.id}`, { type: "replay", fact });
}
