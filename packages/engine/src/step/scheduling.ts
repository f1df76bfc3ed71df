/** Which tickets run, and when (S-15). */

import type { GateTask } from "../model/evidence.ts";
import { routerHold, runHold } from "../model/holds.ts";
import { type Assignment, givesWay, isAtGate, type Ticket, triesSchema } from "../model/ticket.ts";
import type { Allowance } from "../model/worker-commands.ts";
import { planNotices } from "../texts/plans.ts";
import { runNotices } from "../texts/run-notices.ts";
import { waitIfBlocked, waiveDeadEnds } from "./blocked.ts";
import { grantIfSpent, isAllReserved, isDaySpent, isOverBudget, msLeft, reserve, spentPlan } from "./budget.ts";
import type { Draft } from "./draft.ts";
import { takeSurplusIdle } from "./idle-workers.ts";
import { useLoginTry } from "./login.ts";
import { awaitSteps, liveSteps } from "./parents.ts";
import { dismiss, messageAgent, postNotice, sendCommand, setStatus, statusLane, wait } from "./tickets.ts";

/** Replies to parked workers may run beyond the slots, up to this many runs for each slot. */
const REPLY_RUNS_PER_SLOT = 2;
/** A program that answers every notice must not be able to renew a budget for ever. */
const MOST_RENEWALS = 5;

function isHeld(draft: Draft, ticket: Ticket): boolean {
  return (
    draft.router.isParked ||
    isDaySpent(draft) ||
    isAllReserved(draft) ||
    runHold(draft.router, ticket, draft.now) !== null
  );
}

function hasRoomForReply(draft: Draft, ticket: Ticket): boolean {
  return ticket.status === "running" || draft.countWith("running") < REPLY_RUNS_PER_SLOT * draft.policy.maxWorkers;
}

/** Counts the run's time from now. */
export function restartRunClock(draft: Draft, ticket: Ticket): void {
  setStatus(draft, ticket, "running");
  ticket.activeAt = draft.now;
  planMinutesTimer(draft, ticket);
}

/** For a worker that does not count its own running time. It is cancelled when the worker says that it does. */
export function planMinutesTimer(draft: Draft, ticket: Ticket): void {
  draft.cancel(statusLane(ticket));
  draft.plan(
    statusLane(ticket),
    { type: "wait", timer: { timer: "minutes", ticket: ticket.id } },
    msLeft(draft, ticket),
  );
}

export function beginRun(draft: Draft, ticket: Ticket, byPerson: boolean): Allowance {
  restartRunClock(draft, ticket);
  const { last, read } = ticket.messages;
  ticket.run = {
    number: ticket.run.number + 1,
    byPerson,
    sent: byPerson ? read : last,
    overBudget: false,
    reserved: 0,
    isTimedByWorker: false,
  };
  draft.log("run.started", ticket, `Run ${ticket.run.number} began${byPerson ? " in its tab" : ""}.`, {});
  return reserve(draft, ticket, REPLY_RUNS_PER_SLOT * draft.policy.maxWorkers);
}

function assignWorker(draft: Draft, ticket: Ticket): Assignment {
  if (!ticket.assignment) {
    const id = draft.early?.ticket === ticket.id ? draft.early.assignment : draft.newId();
    ticket.assignment = { id, state: "pending", place: null, commands: 0, events: 0 };
    draft.plan(`attend:${id}`, { type: "attend", ticket: ticket.id, assignment: id });
    for (const surplus of takeSurplusIdle(draft)) dismiss(draft, surplus, "now");
  }
  return ticket.assignment;
}

export function startGateTask(draft: Draft, ticket: Ticket, task: GateTask, commit: string): void {
  const assignment = assignWorker(draft, ticket);
  assignment.gateTasks = (assignment.gateTasks ?? 0) + 1;
  if (task === "verify") sendCommand(draft, ticket, { type: task, commit });
  else {
    const allowance = reserve(draft, ticket, REPLY_RUNS_PER_SLOT * draft.policy.maxWorkers);
    sendCommand(draft, ticket, { type: task, commit, allowance });
  }
}

/** A gate's task is as heavy as a run, so it holds a slot too. */
function slotsTaken(draft: Draft): number {
  const atGates = draft.readableWith("publishing").filter(isAtGate).length;
  return draft.countWith("running") + atGates;
}

function startRun(draft: Draft, ticket: Ticket): void {
  // The other steps may have used up the plan's budget while this one was queued.
  if (spentPlan(draft, ticket)) {
    parkOverBudget(draft, ticket);
    return;
  }
  const allowance = beginRun(draft, ticket, false);
  useLoginTry(draft, ticket);
  const { commands, gateTasks = 0 } = assignWorker(draft, ticket);
  const after = commands === gateTasks ? 0 : ticket.messages.read;
  sendCommand(draft, ticket, { type: "run", run: ticket.run.number, allowance, after, upTo: ticket.messages.last });
}

export function parkOverBudget(draft: Draft, ticket: Ticket): void {
  const plan = spentPlan(draft, ticket);
  const text = plan ? planNotices.budget(plan) : runNotices.budget(ticket, draft.profile(ticket));
  const reason = ticket.renewals < MOST_RENEWALS ? "budget" : "lastBudget";
  wait(draft, ticket, reason, "Its budget is spent.", { kind: "budget", text });
}

/** Asks for a run. `atOnce` passes the queue, for a worker that is already there. */
export function requestRun(draft: Draft, ticket: Ticket, atOnce = false): void {
  if (ticket.approvedPlan) {
    awaitSteps(draft, ticket, ticket.approvedPlan);
    return;
  }
  if (waitIfBlocked(draft, ticket)) return;
  if (isOverBudget(draft, ticket)) {
    parkOverBudget(draft, ticket);
    return;
  }
  const passesQueue = atOnce && ticket.assignment?.state === "running";
  if (passesQueue && !isHeld(draft, ticket) && hasRoomForReply(draft, ticket)) {
    startRun(draft, ticket);
    return;
  }
  setStatus(draft, ticket, "queued");
  if (passesQueue) draft.router.front.push(ticket.id);
  if (isDaySpent(draft)) tellDaySpent(draft, ticket);
}

function tellDaySpent(draft: Draft, ticket: Ticket): void {
  if (ticket.tries.delay++ === 0) postNotice(draft, ticket, "delayed", runNotices.daySpent);
}

/** Gives the agent a message, and has it run again at once. */
export function sendBack(draft: Draft, ticket: Ticket, message: string): void {
  messageAgent(draft, ticket, message);
  requestRun(draft, ticket, true);
}

/** Sees that a ticket's new messages reach its agent. One that is publishing looks at them afterwards. */
export function deliverMessages(draft: Draft, ticket: Ticket, atOnce: boolean): void {
  if (ticket.status === "running") {
    sendCommand(draft, ticket, { type: "steer", after: ticket.run.sent, upTo: ticket.messages.last });
  } else if (ticket.status === "waiting" || ticket.status === "review") requestRun(draft, ticket, atOnce);
}

/** A person's word gives a ticket its tries and its budget back. */
export function resumeForPerson(draft: Draft, ticket: Ticket): void {
  if (ticket.approvedPlan) {
    // A word on the parent counts for each step that has paused for its budget.
    const paused = liveSteps(draft, ticket.approvedPlan).filter(({ waiting }) => waiting?.reason === "budget");
    for (const step of paused) resumeForPerson(draft, step);
    return;
  }
  waiveDeadEnds(draft, ticket);
  const mayRenew = ticket.renewals < MOST_RENEWALS;
  if (ticket.waiting?.reason === "lastBudget" && !mayRenew) return;
  ticket.tries = triesSchema.parse({});
  if (mayRenew && isOverBudget(draft, ticket)) {
    ticket.renewals++;
    grantIfSpent(draft, ticket);
  }
  deliverMessages(draft, ticket, true);
}

/** Starts what may start. It follows every fact. */
export function schedule(draft: Draft): void {
  const spentDay = isDaySpent(draft) ? draft.day : null;
  if (spentDay !== null && spentDay !== draft.router.spentDay) {
    for (const ticket of draft.ticketsWith("queued")) tellDaySpent(draft, ticket);
  }
  draft.router.spentDay = spentDay;
  if (draft.router.turns.length > 0 && !routerHold(draft.router, draft.now)) {
    startReplies(draft);
    fillSlots(draft, givesWay);
    if (draft.router.queuedSteps.length > 0) fillSlots(draft, () => false);
  }
  draft.router.isAllReserved = isAllReserved(draft);
}

function startReplies(draft: Draft): void {
  for (const id of draft.router.front.splice(0)) {
    const ticket = draft.listedTicket(id);
    if (ticket?.status !== "queued") continue;
    if (!isHeld(draft, ticket) && hasRoomForReply(draft, ticket)) startRun(draft, ticket);
    else draft.router.front.push(id);
  }
}

/** Oldest first, repositories taking turns. One whose login is held, or that is passed over, keeps its place. */
function fillSlots(draft: Draft, isPassedOver: (ticket: Ticket) => boolean): void {
  const { turns } = draft.router;
  const held: string[] = [];
  let free = draft.policy.maxWorkers - slotsTaken(draft);
  while (free > 0) {
    const repo = turns.shift();
    if (repo === undefined) break;
    const ticket = draft.oldestQueued(repo);
    if (!ticket) continue;
    if (isHeld(draft, ticket) || isPassedOver(ticket)) {
      held.push(repo);
      continue;
    }
    startRun(draft, ticket);
    free--;
    if (draft.oldestQueued(repo)) turns.push(repo);
  }
  turns.unshift(...held);
}
