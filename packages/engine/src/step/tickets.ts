/** A ticket's life: its start, its messages, its changes of status and its end. */
import type { NoticeKind, ThreadContext, Trigger } from "../conversation.ts";
import type { Delivery } from "../facts.ts";
import type { Ending, Ticket, TicketStatus, WaitReason } from "../state.ts";
import type { Draft } from "./draft.ts";

export function noTries(): Ticket["tries"] {
  return { crash: 0, launch: 0, reminder: 0, uncommitted: 0, push: 0, checks: 0, delay: 0 };
}

function branchName(draft: Draft, { thread }: Trigger): string {
  const words =
    thread.title
      .normalize("NFKD")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const slug = words.join("-").slice(0, 40).replace(/-$/, "");
  return draft.policy.branchPrefix + [thread.number, slug, draft.newId().slice(-6)].filter(Boolean).join("-");
}

export function createTicket(draft: Draft, trigger: Trigger, { pull }: ThreadContext): Ticket {
  const { thread } = trigger;
  // Two tickets never push to one branch.
  const borrowed = pull?.pushBranch && !draft.ticketOnBranch(thread) ? pull.pushBranch : null;
  const ticket: Ticket = {
    id: draft.newId(),
    thread,
    author: trigger.author,
    status: "queued",
    waiting: null,
    ended: null,
    createdAt: draft.now,
    changedAt: draft.now,
    activeAt: draft.now,
    branch: borrowed ?? branchName(draft, trigger),
    base: pull?.base ?? null,
    borrowsBranch: borrowed !== null,
    pull: null,
    answerAt: { thread, replyTo: trigger.replyTo },
    askedAt: trigger.at,
    closing: false,
    assignment: null,
    run: { number: 0, byPerson: false, sent: 0, overBudget: false },
    messages: { last: 0, due: 0, read: 0 },
    tries: noTries(),
    usage: { cost: null, tokens: 0, ms: 0 },
    granted: { cost: 0, ms: 0 },
  };
  draft.addTicket(ticket);
  draft.thread(thread.id).ticket = ticket.id;
  draft.tally(1, 0);
  return ticket;
}

/** Adds to what the agent is told. A quiet message calls for no run, and goes along with the next. */
export function tell(
  draft: Draft,
  ticket: Ticket,
  text: string,
  { images = [] as string[], quiet = false } = {},
): void {
  const seq = ++ticket.messages.last;
  if (!quiet) ticket.messages.due = seq;
  draft.changes.messages.push({ ticket: ticket.id, seq, text, images });
}

export function command(draft: Draft, { id, assignment }: Ticket, delivery: Delivery): void {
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
  ticket.status = status;
  ticket.waiting = null;
  ticket.changedAt = draft.now;
  const { turns } = draft.router;
  if (status === "queued" && !turns.includes(ticket.thread.repo)) turns.push(ticket.thread.repo);
}

export function statusLane(ticket: Ticket): string {
  return `ticket:${ticket.id}`;
}

export function answer(draft: Draft, ticket: Ticket, kind: NoticeKind, text: string): void {
  draft.post(ticket, ticket.answerAt, kind, text);
}

export function wait(draft: Draft, ticket: Ticket, reason: WaitReason, detail: string): void {
  setStatus(draft, ticket, "waiting");
  ticket.waiting = { reason, detail };
  draft.log("ticket.waiting", ticket, `Waiting (${reason}): ${detail}`, { reason });
}

export function end(draft: Draft, ticket: Ticket, ending: Ending): void {
  const wasWorking = ticket.status === "running" && ending !== "dropped" && ending !== "completed";
  setStatus(draft, ticket, "ended");
  ticket.ended = ending;
  for (const { id } of ticket.pull ? [ticket.thread, ticket.pull] : [ticket.thread]) {
    Object.assign(draft.thread(id), { ticket: null, lastEnding: ending });
  }
  dismiss(draft, ticket, wasWorking || ending === "stopped" ? "now" : "idle");
  if (!ticket.assignment) draft.plan("sweep", { type: "sweep" });
  draft.log("ticket.ended", ticket, `Ended as ${ending}.`, { ending });
}
