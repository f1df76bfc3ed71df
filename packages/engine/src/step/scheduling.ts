/** Which tickets run, and when (S-15). */
import { type Ticket, triesSchema } from "../model/ticket.ts";
import { runNotices } from "../texts/run-notices.ts";
import { grantIfSpent, isDaySpent, isOverBudget, msLeft } from "./budget.ts";
import type { Draft } from "./draft.ts";
import { messageAgent, postNotice, sendCommand, setStatus, statusLane, wait } from "./tickets.ts";

function isHeld(draft: Draft): boolean {
  return draft.router.paused || draft.router.loginError !== null || isDaySpent(draft);
}

export function beginRun(draft: Draft, ticket: Ticket, byPerson: boolean): void {
  setStatus(draft, ticket, "running");
  const { last, read } = ticket.messages;
  ticket.run = { number: ticket.run.number + 1, byPerson, sent: byPerson ? read : last, overBudget: false };
  ticket.activeAt = draft.now;
  const timer = { timer: "minutes", ticket: ticket.id } as const;
  draft.plan(statusLane(ticket), { type: "wait", timer }, msLeft(draft, ticket));
  draft.log("run.started", ticket, `Run ${ticket.run.number} began${byPerson ? " in its tab" : ""}.`, {});
}

function startRun(draft: Draft, ticket: Ticket): void {
  beginRun(draft, ticket, false);
  if (!ticket.assignment) {
    const id = draft.newId();
    ticket.assignment = { id, state: "pending", place: null, commands: 0, events: 0 };
    draft.plan(`attend:${id}`, { type: "attend", ticket: ticket.id, assignment: id });
  }
  const after = ticket.assignment.commands === 0 ? 0 : ticket.messages.read;
  sendCommand(draft, ticket, { type: "run", run: ticket.run.number, after, upTo: ticket.messages.last });
}

export function parkOverBudget(draft: Draft, ticket: Ticket): void {
  const text = runNotices.budget(ticket, draft.profile(ticket));
  wait(draft, ticket, "budget", "Its budget is spent.", { kind: "budget", text });
}

/** Asks for a run. `atOnce` passes the queue, for a worker that is already there. */
export function requestRun(draft: Draft, ticket: Ticket, atOnce = false): void {
  if (isOverBudget(draft, ticket)) parkOverBudget(draft, ticket);
  else if (atOnce && ticket.assignment?.state === "running" && !isHeld(draft)) startRun(draft, ticket);
  else {
    setStatus(draft, ticket, "queued");
    if (isDaySpent(draft) && ticket.tries.delay++ === 0) postNotice(draft, ticket, "delayed", runNotices.daySpent);
  }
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
  ticket.tries = triesSchema.parse({});
  grantIfSpent(draft, ticket);
  deliverMessages(draft, ticket, true);
}

/** Fills the free slots: oldest first, repositories taking turns. */
export function schedule(draft: Draft): void {
  const { turns } = draft.router;
  if (turns.length === 0 || isHeld(draft)) return;
  let free = draft.policy.maxWorkers - draft.ticketsWith("running").length;
  while (free > 0) {
    const repo = turns.shift();
    if (repo === undefined) return;
    const ticket = draft.oldestQueued(repo);
    if (!ticket) continue;
    startRun(draft, ticket);
    free--;
    if (draft.oldestQueued(repo)) turns.push(repo);
  }
}
