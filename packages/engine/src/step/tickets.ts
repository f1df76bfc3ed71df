/** A ticket's life: its start, its messages, its changes of status and its end. */
import type { Thread, ThreadContext, Trigger } from "../model/conversation.ts";
import type { Delivery } from "../model/effects.ts";
import type { Notice, NoticeKind } from "../model/notice.ts";
import type { Policy } from "../model/policy.ts";
import { type Ending, isAtGate, type Ticket, type TicketStatus, ticketSchema } from "../model/ticket.ts";
import { runningMs } from "../model/ticket-view.ts";
import { endingTotals } from "../model/totals.ts";
import { WAITS, type WaitReason } from "../model/waits.ts";
import { shortHash } from "../short-hash.ts";
import { paragraphs } from "../texts/quoting.ts";
import { setReserved } from "./budget.ts";
import type { Draft } from "./draft.ts";
import { trackIdle } from "./idle-workers.ts";

/** One request always gives one name, so a ticket that is made again after a restore finds its pull request. */
function branchName({ branchPrefix }: Policy, { id, thread }: Trigger): string {
  const words =
    thread.title
      .normalize("NFKD")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const slug = words.join("-").slice(0, 40).replace(/-$/, "");
  return branchPrefix + [thread.number, slug, shortHash(id)].filter(Boolean).join("-");
}

/** A ticket with a branch of its own. It is not stored. */
export function newTicket(trigger: Trigger, { id, now, policy }: { id: string; now: number; policy: Policy }): Ticket {
  const { thread } = trigger;
  return ticketSchema.parse({
    id,
    thread,
    author: trigger.author,
    status: "queued",
    createdAt: now,
    changedAt: now,
    activeAt: now,
    branch: branchName(policy, trigger),
    base: null,
    borrowsBranch: false,
    answerAt: { thread, replyTo: trigger.replyTo },
    askedAt: trigger.at,
  });
}

export function createTicket(draft: Draft, trigger: Trigger, { pull }: Pick<ThreadContext, "pull">): Ticket {
  const { thread } = trigger;
  const { now, policy, early } = draft;
  const ticket = newTicket(trigger, { id: early?.ticket ?? draft.newId(), now, policy });
  if (pull) Object.assign(ticket, { base: pull.base, pullHead: pull.head });
  // Two tickets never push to one branch.
  if (pull?.pushBranch && !draft.ticketOnBranch(thread))
    Object.assign(ticket, { branch: pull.pushBranch, borrowsBranch: true });
  draft.addTicket(ticket);
  draft.thread(thread.id).ticket = ticket.id;
  draft.count(thread, { accepted: 1 });
  return ticket;
}

/** Has the ticket follow a pull request to its end. */
export function bindPull(draft: Draft, ticket: Ticket, pull: Thread): void {
  if (ticket.pull) return;
  ticket.pull = pull;
  draft.thread(pull.id).ticket = ticket.id;
  draft.log("pull.bound", ticket, `Following ${pull.url}`, { url: pull.url });
}

/** The threads that a ticket follows. */
export function threadsOf({ thread, pull }: Ticket): Thread[] {
  return pull ? [thread, pull] : [thread];
}

/** A message that calls for a run has not reached the agent. */
export function hasUnread({ messages }: Ticket): boolean {
  return messages.read < messages.due;
}

/** Adds to what the agent is told. A quiet message calls for no run, and goes along with the next. */
export function messageAgent(
  draft: Draft,
  ticket: Ticket,
  text: string,
  { images = [] as string[], quiet = false } = {},
): void {
  const seq = ++ticket.messages.last;
  if (!quiet) ticket.messages.due = seq;
  draft.changes.messages.push({ ticket: ticket.id, seq, text, images });
}

export function sendCommand(draft: Draft, { id, assignment }: Ticket, delivery: Delivery): void {
  if (!assignment) return;
  const seq = ++assignment.commands;
  draft.plan(`deliver:${assignment.id}`, { type: "deliver", ticket: id, assignment: assignment.id, seq, delivery });
}

export function dismiss(draft: Draft, { assignment }: Ticket, when: "now" | "idle"): void {
  if (!assignment) return;
  draft.cancel(`deliver:${assignment.id}`);
  draft.plan(`dismiss:${assignment.id}`, { type: "dismiss", assignment: assignment.id, when });
}

export function setStatus(draft: Draft, ticket: Ticket, status: TicketStatus): void {
  // Each status has at most one timer or publication of its own under way.
  if (ticket.status !== "queued" && ticket.status !== "review") draft.cancel(statusLane(ticket));
  setReserved(draft, ticket, 0);
  ticket.status = status;
  ticket.waiting = null;
  if (status !== "publishing") ticket.candidate = null;
  ticket.withheld = null;
  ticket.changedAt = draft.now;
  clearStuck(draft, ticket);
  trackIdle(draft, ticket);
  if (ticket.step) {
    const others = draft.router.queuedSteps.filter((id) => id !== ticket.id);
    draft.router.queuedSteps = status === "queued" ? [...others, ticket.id] : others;
  }
  const { turns } = draft.router;
  if (status === "queued" && !turns.includes(ticket.thread.repo)) turns.push(ticket.thread.repo);
}

export function clearStuck(draft: Draft, ticket: Ticket): void {
  if (ticket.stuck !== null) draft.cancel(stuckLane(ticket));
  ticket.stuck = null;
}

export function planPublishing(draft: Draft, ticket: Ticket): void {
  draft.plan(statusLane(ticket), { type: "publish", ticket: ticket.id });
}

export function statusLane(ticket: Ticket): string {
  return `ticket:${ticket.id}`;
}

/** Holds the notice that a ticket is stuck, which must not be posted once that is over. */
export function stuckLane(ticket: Ticket): string {
  return `stuck:${ticket.id}`;
}

export function postNotice(draft: Draft, ticket: Ticket, kind: NoticeKind, text: string): Notice {
  ticket.saidCannotStart = kind === "launchFailed";
  return draft.post(ticket, ticket.answerAt, kind, text);
}

/** Takes the summaries that wait for the checks, for a notice that is posted first. The hold itself stays. */
export function takeSummaries(ticket: Ticket): string {
  return paragraphs(...(ticket.heldReady?.summaries.splice(0) ?? []));
}

/** For the notice of an ending, after which no other would carry them. */
export function withSummaries(ticket: Ticket, text: string): string {
  return paragraphs(takeSummaries(ticket), text);
}

/** A notice's text is followed by what ends the wait. */
export function wait(
  draft: Draft,
  ticket: Ticket,
  reason: WaitReason,
  detail: string,
  notice?: { kind: NoticeKind; text: string },
): Notice | null {
  setStatus(draft, ticket, "waiting");
  ticket.waiting = { reason, detail };
  trackIdle(draft, ticket);
  draft.log("ticket.waiting", ticket, `Waiting (${reason}): ${detail}`, { reason });
  if (!notice) return null;
  // The person is called now in any case, and should know what has been done so far.
  const earlier = WAITS[reason].waitsFor === "person" && takeSummaries(ticket);
  return postNotice(draft, ticket, notice.kind, paragraphs(earlier, notice.text, WAITS[reason].next));
}

/** Has a waiting ticket run again after a time, unless its status changes first. */
export function retryAfter(draft: Draft, ticket: Ticket, ms: number): void {
  draft.plan(statusLane(ticket), { type: "wait", timer: { timer: "retry", ticket: ticket.id } }, ms);
}

export function clearLaunchError({ router }: Draft, ticket: Ticket): void {
  if (router.launchError?.ticket === ticket.id) router.launchError = null;
}

export function end(draft: Draft, ticket: Ticket, ending: Ending): void {
  const wasWorking = ticket.status === "running" && ending !== "dropped" && ending !== "completed";
  // Its worker is ended at once, and may never say how long the run took.
  if (wasWorking) ticket.usage.ms += runningMs(ticket, draft.now);
  const isUrgent = wasWorking || isAtGate(ticket) || ending === "stopped";
  setStatus(draft, ticket, "ended");
  ticket.ended = ending;
  clearLaunchError(draft, ticket);
  draft.count(ticket.thread, endingTotals(ending, ticket.usage.cost));
  for (const { id } of threadsOf(ticket)) {
    Object.assign(draft.thread(id), { ticket: null, lastEnding: ending, lastTicket: ticket.id });
  }
  dismiss(draft, ticket, isUrgent ? "now" : "idle");
  if (!ticket.assignment) draft.plan("sweep", { type: "sweep" });
  draft.log("ticket.ended", ticket, `Ended as ${ending}.`, { ending });
}
