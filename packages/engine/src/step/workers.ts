/** What workers do, and what follows from it (S-16 to S-22). */
import { backOff } from "../clock.ts";
import type { Fact } from "../facts.ts";
import type { Assignment, Ticket } from "../state.ts";
import { messages } from "../texts/messages.ts";
import { notices } from "../texts/notices.ts";
import type { Departure, Report, RunOutcome, Work, WorkerEvent } from "../work.ts";
import { grantIfSpent, isOverBudget, spend } from "./budget.ts";
import type { Draft } from "./draft.ts";
import { attendTo, beginRun, parkOverBudget, requestRun } from "./scheduling.ts";
import { answer, command, dismiss, end, setStatus, statusLane, tell, wait } from "./tickets.ts";
import { holdForLogin } from "./triggers.ts";

const UNCOMMITTED_ROUNDS = 2;
const MINUTE = 60_000;

export function workerFact(draft: Draft, fact: Extract<Fact, { assignment: string }>): void {
  const ticket = draft.ticket(fact.ticket);
  const assignment = ticket?.assignment;
  if (!ticket || assignment?.id !== fact.assignment) return;
  if (fact.type === "workerStarted") started(draft, ticket, assignment, fact);
  else if (fact.type === "workerGone") gone(draft, ticket, assignment, fact.departure);
  else if (fact.type === "checkoutFailed") {
    if (ticket.status !== "running") return;
    dismiss(draft, ticket, "now");
    launchFailed(draft, ticket, fact.error);
  } else if (fact.seq > assignment.events) {
    assignment.events = fact.seq;
    said(draft, ticket, fact.event);
  }
}

function started(
  draft: Draft,
  ticket: Ticket,
  assignment: Assignment,
  { place, adopted }: { place: string; adopted: boolean },
): void {
  Object.assign(assignment, { state: "running", place });
  const [event, verb] = adopted ? ["worker.adopted", "adopted"] : ["worker.started", "started"];
  draft.log(event, ticket, `A worker was ${verb}: ${place}.`, { assignment: assignment.id, place });
}

function said(draft: Draft, ticket: Ticket, event: WorkerEvent): void {
  ticket.activeAt = draft.now;
  if (event.type === "progress") {
    spend(draft, ticket, event.usage);
    if (isOverBudget(draft, ticket)) cutShort(draft, ticket);
  } else if (event.type === "resumed") {
    if (!["queued", "waiting", "review"].includes(ticket.status)) return;
    grantIfSpent(draft, ticket);
    beginRun(draft, ticket, true);
    if (ticket.messages.last > ticket.messages.read) attendTo(draft, ticket, true);
  } else {
    ticket.usage.ms += event.ms;
    if (ticket.status !== "running" || event.run !== (ticket.run.byPerson ? null : ticket.run.number)) return;
    ticket.messages.read = Math.min(Math.max(ticket.messages.read, event.read), ticket.messages.last);
    ticket.tries.launch = 0;
    settled(draft, ticket, event.outcome);
  }
}

export function cutShort(draft: Draft, ticket: Ticket): void {
  if (ticket.status !== "running" || ticket.run.overBudget) return;
  ticket.run.overBudget = true;
  command(draft, ticket, { type: "interrupt" });
}

function settled(draft: Draft, ticket: Ticket, outcome: RunOutcome): void {
  const kind = outcome.kind === "report" ? outcome.report.status : outcome.kind;
  draft.log("run.settled", ticket, `Run ${ticket.run.number} settled: ${kind}.`, { outcome: kind });
  const unread = ticket.messages.read < ticket.messages.due;

  if (outcome.kind === "report" && !unread) reported(draft, ticket, outcome.report, outcome.work ?? null);
  else if (outcome.kind === "report") runAgain(draft, ticket, messages.overtaken);
  else if (ticket.run.overBudget) parkOverBudget(draft, ticket);
  else if (outcome.kind === "interrupted") wait(draft, ticket, "interrupted", "A person interrupted it in its tab.");
  else if (outcome.kind === "limited") {
    wait(draft, ticket, "limit", outcome.error);
    if (++ticket.tries.delay === 1) answer(draft, ticket, "delayed", notices.limited(outcome.error));
    retryAfter(draft, ticket, backOff(ticket.tries.delay, 5 * MINUTE, 60 * MINUTE));
  } else if (outcome.kind === "login") {
    holdForLogin(draft, outcome.error);
    if (++ticket.tries.delay === 1) answer(draft, ticket, "delayed", notices.login);
    // The next worker starts with whatever login there is by then.
    dismiss(draft, ticket, "now");
    requestRun(draft, ticket);
  } else if (outcome.kind === "error") fail(draft, ticket, outcome.error, notices.agentError(outcome.error));
  else if (unread) requestRun(draft, ticket, true);
  else if (ticket.run.byPerson && ticket.pull) setStatus(draft, ticket, "review");
  else if (ticket.run.byPerson) wait(draft, ticket, "interrupted", "A person is talking to it in its tab.");
  else if (ticket.tries.reminder++ === 0) runAgain(draft, ticket, messages.reminder);
  else fail(draft, ticket, "The agent stopped twice with no report.", notices.noReport);
}

function runAgain(draft: Draft, ticket: Ticket, message: string): void {
  tell(draft, ticket, message);
  requestRun(draft, ticket, true);
}

function fail(draft: Draft, ticket: Ticket, detail: string, notice: string): void {
  wait(draft, ticket, "failed", detail);
  answer(draft, ticket, "failed", notice);
}

function reported(draft: Draft, ticket: Ticket, report: Report, work: Work | null): void {
  ticket.tries.reminder = 0;
  ticket.tries.delay = 0;
  const { status, summary } = report;
  if (status === "blocked") {
    wait(draft, ticket, "question", summary);
    answer(draft, ticket, "question", notices.question(summary));
  } else if (status === "failed") fail(draft, ticket, summary, notices.failed(summary));
  else if (status === "cancelled") {
    end(draft, ticket, "dropped");
    answer(draft, ticket, "dropped", notices.dropped(summary));
  } else if (!work?.uncommitted.length) {
    ticket.tries.uncommitted = 0;
    setStatus(draft, ticket, "publishing");
    draft.plan(statusLane(ticket), { type: "publish", ticket: ticket.id, report, work });
  } else if (ticket.tries.uncommitted++ < UNCOMMITTED_ROUNDS) {
    runAgain(draft, ticket, messages.uncommitted(work.uncommitted));
  } else fail(draft, ticket, "The agent keeps leaving work uncommitted.", notices.uncommitted(work.uncommitted));
}

function retryAfter(draft: Draft, ticket: Ticket, ms: number): void {
  draft.plan(statusLane(ticket), { type: "wait", timer: { timer: "retry", ticket: ticket.id } }, ms);
}

function launchFailed(draft: Draft, ticket: Ticket, error: string): void {
  wait(draft, ticket, "launch", error);
  if (++ticket.tries.launch === 1) answer(draft, ticket, "launchFailed", notices.launchFailed(error));
  retryAfter(draft, ticket, backOff(ticket.tries.launch, 5000, 10 * MINUTE));
}

function gone(draft: Draft, ticket: Ticket, { id }: Assignment, departure: Departure): void {
  ticket.assignment = null;
  draft.cancel(`deliver:${id}`);
  draft.cancel(`dismiss:${id}`);
  const error = "error" in departure ? departure.error : undefined;
  const text = error ? `The worker ${departure.kind}: ${error}` : "The worker left.";
  draft.log(`worker.${departure.kind}`, ticket, text, { assignment: id, error }, error !== undefined);
  draft.plan("sweep", { type: "sweep" });
  if (ticket.status !== "running") return;

  if (departure.kind === "failed") launchFailed(draft, ticket, departure.error);
  else if (departure.kind === "left") requestRun(draft, ticket);
  else {
    ticket.usage.ms += Math.max(0, ticket.activeAt - ticket.changedAt);
    const first = ++ticket.tries.crash === 1;
    answer(draft, ticket, "crashed", notices.crashed(departure.error, first));
    tell(draft, ticket, messages.crashed(departure.error));
    if (first) requestRun(draft, ticket);
    else wait(draft, ticket, "crashed", departure.error);
  }
}
