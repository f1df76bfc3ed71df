/** A worker's start, its events and its end (S-19, S-20, S-35). */
import { backOff } from "../clock.ts";
import type { FactOf } from "../model/facts.ts";
import type { Assignment, Ticket } from "../model/ticket.ts";
import type { Usage, WorkerEvent } from "../model/work.ts";
import { messages } from "../texts/messages.ts";
import { planNotices } from "../texts/plans.ts";
import { runNotices } from "../texts/run-notices.ts";
import { grantIfSpent, isOverBudget, spend } from "./budget.ts";
import type { Draft } from "./draft.ts";
import { onGateAnswered, onGateWorkerGone } from "./gates/tasks.ts";
import { trackIdle } from "./idle-workers.ts";
import { onLoginWorks } from "./login.ts";
import { onPrepared } from "./profiles.ts";
import { onRunSettled } from "./runs.ts";
import { beginRun, deliverMessages, requestRun, restartRunClock } from "./scheduling.ts";
import {
  clearLaunchError,
  dismiss,
  messageAgent,
  postNotice,
  retryAfter,
  sendCommand,
  statusLane,
  wait,
} from "./tickets.ts";
import { onToolCalled } from "./tools.ts";

type TicketWithWorker = Ticket & { assignment: Assignment };

/** The ticket that a fact is about, unless the fact comes from an earlier worker, or repeats a numbered event. */
function ticketFor(draft: Draft, fact: { ticket: string; assignment: string; seq?: number }): TicketWithWorker | null {
  const ticket = draft.ticket(fact.ticket);
  if (ticket?.assignment?.id !== fact.assignment) return null;
  if (fact.seq !== undefined && fact.seq <= ticket.assignment.events) return null;
  return ticket as TicketWithWorker;
}

export function onWorkerStarted(draft: Draft, fact: FactOf<"workerStarted">): void {
  const ticket = ticketFor(draft, fact);
  if (!ticket) return;
  const { assignment, place, adopted } = fact;
  const hasQueued = isQueuedForWorker(ticket);
  if (hasQueued && ticket.status === "running") restartRunClock(draft, ticket);
  delete ticket.assignment.delay;
  ticket.assignment.state = "running";
  ticket.assignment.place = place;
  clearLaunchError(draft, ticket);
  const verb = adopted ? "adopted" : "started";
  draft.log(`worker.${verb}`, ticket, `A worker was ${verb}: ${place}.`, { assignment, place });
}

/** Its run has begun, but the host has no worker for it yet. That time is not running time. */
export function isQueuedForWorker({ assignment }: Ticket): boolean {
  return assignment?.state === "pending" && assignment.delay !== undefined;
}

export function onWorkerDelayed(draft: Draft, fact: FactOf<"workerDelayed">): void {
  const ticket = ticketFor(draft, fact);
  const { assignment, reason } = fact;
  if (!ticket || (ticket.assignment.delay ?? null) === reason) return;
  if (reason === null) {
    delete ticket.assignment.delay;
    draft.log("worker.returned", ticket, "The worker is heard again.", { assignment });
  } else {
    ticket.assignment.delay = reason;
    draft.log("worker.delayed", ticket, reason, { assignment, reason }, true);
  }
}

export function onWorkerEvent(draft: Draft, fact: FactOf<"workerSaid">): void {
  const ticket = ticketFor(draft, fact);
  if (!ticket) return;
  ticket.assignment.events = fact.seq;
  const { event } = fact;
  // Time also passes for an agent that hangs.
  if (event.type !== "elapsed") ticket.activeAt = draft.now;
  switch (event.type) {
    case "allowed":
      if (!isCurrentRun(ticket, event.run)) break;
      ticket.run.isTimedByWorker = true;
      draft.cancel(statusLane(ticket));
      break;
    case "elapsed":
      onWorking(draft, ticket, { cost: null, tokens: 0 });
      ticket.usage.ms += event.ms;
      break;
    case "progress":
      onWorking(draft, ticket, event.usage);
      spend(draft, ticket, event.usage);
      if (isOverBudget(draft, ticket)) interruptForBudget(draft, ticket);
      break;
    case "verified":
    case "reviewed":
      onGateAnswered(draft, ticket, event);
      break;
    case "prepared":
      onPrepared(draft, ticket, event.error);
      break;
    case "called":
      onToolCalled(draft, ticket, fact.assignment, event.call, event.request);
      break;
    case "checklist":
      ticket.checklist = event.items;
      break;
    case "resumed":
      onResumedInTab(draft, ticket);
      break;
    case "refused":
      onHostRefused(draft, ticket, event);
      break;
    case "settled":
      onSettled(draft, ticket, event);
  }
}

function isCurrentRun({ status, run }: Ticket, number: number | null): boolean {
  return status === "running" && number === (run.byPerson ? null : run.number);
}

/** Progress is the first proof that a launch has worked, and spent tokens that the login does. */
function onWorking(draft: Draft, ticket: Ticket, { tokens }: Usage): void {
  if (ticket.status !== "running") return;
  clearLaunchError(draft, ticket);
  ticket.tries.launch = 0;
  if (ticket.saidCannotStart) postNotice(draft, ticket, "began", runNotices.began);
  if (tokens === 0) return;
  onLoginWorks(draft, ticket);
  ticket.tries.unavailable = 0;
}

function onHostRefused(draft: Draft, ticket: Ticket, { host, allow }: { host: string; allow: string }): void {
  const line = `PI_SUPERAGENT_NETWORK=${allow}`;
  const text = `The sandbox refused a connection to ${host}. To allow it: ${line} in config.env, keeping any hosts that are there, and then restart.`;
  draft.log("network.refused", ticket, text, { host, allow: line });
}

function onResumedInTab(draft: Draft, ticket: Ticket): void {
  if (!["queued", "waiting", "review"].includes(ticket.status)) return;
  grantIfSpent(draft, ticket);
  sendCommand(draft, ticket, { type: "allow", allowance: beginRun(draft, ticket, true) });
  if (ticket.messages.last > ticket.messages.read) deliverMessages(draft, ticket, true);
}

function onSettled(draft: Draft, ticket: Ticket, event: Extract<WorkerEvent, { type: "settled" }>): void {
  // `end` has counted a run that it cut short.
  if (!ticket.ended) ticket.usage.ms += event.ms;
  if (!isCurrentRun(ticket, event.run)) return;
  ticket.messages.read = Math.min(Math.max(ticket.messages.read, event.read), ticket.messages.last);
  ticket.tries.launch = 0;
  clearLaunchError(draft, ticket);
  onRunSettled(draft, ticket, event.outcome);
}

export function interruptForBudget(draft: Draft, ticket: Ticket): void {
  if (ticket.status !== "running" || ticket.run.overBudget) return;
  ticket.run.overBudget = true;
  sendCommand(draft, ticket, { type: "interrupt" });
}

/** The event may have been a result or a cost, so the worker cannot go on. Counting it as a crash bounds the retries. */
export function onWorkerMalformed(draft: Draft, fact: FactOf<"workerMalformed">): void {
  const ticket = ticketFor(draft, fact);
  if (!ticket) return;
  const { assignment, seq, error } = fact;
  ticket.assignment.events = seq;
  ticket.assignment.error = `It sent a message that the router cannot read (${error}).`;
  draft.log("worker.malformed", ticket, ticket.assignment.error, { assignment, seq, error }, true);
  dismiss(draft, ticket, "now");
}

export function onCheckoutFailed(draft: Draft, fact: FactOf<"checkoutFailed">): void {
  const ticket = ticketFor(draft, fact);
  if (ticket?.status !== "running") return;
  dismiss(draft, ticket, "now");
  onLaunchFailed(draft, ticket, fact.error);
}

/** Only a person can mend that, and nothing is wrong with the router. */
export function onBaseMissing(draft: Draft, fact: FactOf<"baseMissing">): void {
  const ticket = ticketFor(draft, fact);
  if (ticket?.status !== "running") return;
  dismiss(draft, ticket, "now");
  const text = planNotices.noBase(fact.base);
  wait(draft, ticket, "failed", text, { kind: "failed", text });
}

export function onWorkerGone(draft: Draft, fact: FactOf<"workerGone">): void {
  const ticket: Ticket | null = ticketFor(draft, fact);
  if (!ticket) return;
  const { assignment } = fact;
  const endedFor = ticket.assignment?.error;
  const departure = endedFor ? ({ kind: "crashed", error: endedFor } as const) : fact.departure;
  ticket.assignment = null;
  trackIdle(draft, ticket);
  draft.cancel(`deliver:${assignment}`);
  draft.cancel(`dismiss:${assignment}`);
  const error = "error" in departure ? departure.error : undefined;
  const text = error ? `The worker ${departure.kind}: ${error}` : "The worker left.";
  draft.log(`worker.${departure.kind}`, ticket, text, { assignment, error }, error !== undefined);
  draft.plan("sweep", { type: "sweep" });
  if (ticket.status !== "running") {
    onGateWorkerGone(draft, ticket);
    return;
  }

  if (departure.kind === "left") requestRun(draft, ticket);
  else if (departure.kind === "failed") onLaunchFailed(draft, ticket, departure.error);
  else onCrash(draft, ticket, departure.error);
}

function onLaunchFailed(draft: Draft, ticket: Ticket, error: string): void {
  draft.router.launchError = { ticket: ticket.id, error };
  const isFirst = ++ticket.tries.launch === 1;
  wait(
    draft,
    ticket,
    "launch",
    error,
    isFirst ? { kind: "launchFailed", text: runNotices.launchFailed(error) } : undefined,
  );
  retryAfter(draft, ticket, backOff(ticket.tries.launch, 5000, 10 * 60_000));
}

function onCrash(draft: Draft, ticket: Ticket, error: string): void {
  messageAgent(draft, ticket, messages.crashed(error));
  if (++ticket.tries.crash === 1) {
    postNotice(draft, ticket, "crashed", runNotices.crashed(error));
    requestRun(draft, ticket);
  } else wait(draft, ticket, "crashed", error, { kind: "crashed", text: runNotices.crashedAgain(error) });
}
