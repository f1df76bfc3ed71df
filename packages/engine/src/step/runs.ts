/** What follows from the way in which a run ended (S-16 to S-18, S-22). */

import { backOff } from "../clock.ts";
import type { Ticket } from "../model/ticket.ts";
import type { Report, RunOutcome, Work } from "../model/work.ts";
import { messages } from "../texts/messages.ts";
import { runNotices } from "../texts/run-notices.ts";
import type { Draft } from "./draft.ts";
import { submit } from "./gates/index.ts";
import { holdWorkerLogin, onLoginWorks } from "./login.ts";
import { onPlanned } from "./plans.ts";
import { postRepliesAndReview } from "./reviews.ts";
import { parkOverBudget, requestRun, sendBack } from "./scheduling.ts";
import {
  dismiss,
  end,
  hasUnread,
  messageAgent,
  postNotice,
  retryAfter,
  setStatus,
  wait,
  withSummaries,
} from "./tickets.ts";

const MINUTE = 60_000;
/** With waits from 10 s to 10 minutes, the thread is told after about two minutes, and the tries last two hours. */
const UNAVAILABLE_TRIES = { quiet: 4, most: 18 };
/** Between two reports. If the request itself does not fit the model, more would not help. */
const NEW_CONVERSATIONS = 2;

export function onRunSettled(draft: Draft, ticket: Ticket, outcome: RunOutcome): void {
  const kind = outcome.kind === "report" ? outcome.report.status : outcome.kind;
  draft.log("run.settled", ticket, `Run ${ticket.run.number} settled: ${kind}.`, { outcome: kind });
  if (outcome.kind !== "report" && ticket.run.overBudget) {
    parkOverBudget(draft, ticket);
    return;
  }
  switch (outcome.kind) {
    case "report":
      if (hasUnread(ticket)) sendBack(draft, ticket, messages.overtaken);
      else onReport(draft, ticket, outcome.report, outcome.work ?? null);
      break;
    case "silent":
      onNoReport(draft, ticket);
      break;
    case "interrupted":
      wait(draft, ticket, "interrupted", "A person interrupted it in its tab.");
      break;
    case "limited":
      onUsageLimit(draft, ticket, outcome.error);
      break;
    case "halted":
      // It parks if the ticket's budget is spent, waits if the day's is, and otherwise goes on with a new allowance.
      requestRun(draft, ticket, true);
      break;
    case "unavailable":
      onModelUnavailable(draft, ticket, outcome.error);
      break;
    case "tooLong":
      onConversationTooLong(draft, ticket, outcome.error);
      break;
    case "login":
      onLoginRejected(draft, ticket, outcome.error);
      break;
    case "error":
      fail(draft, ticket, outcome.error, runNotices.agentError(outcome.error));
  }
}

function onReport(draft: Draft, ticket: Ticket, report: Report, work: Work | null): void {
  ticket.tries.reminder = 0;
  ticket.tries.delay = 0;
  ticket.tries.limit = 0;
  ticket.tries.login = 0;
  ticket.tries.unavailable = 0;
  ticket.tries.tooLong = 0;
  ticket.isInCheckRound = false;
  onLoginWorks(draft, ticket);
  const { status, summary } = report;
  // Those of a ready report may speak of its commits, and wait until these are published.
  if (status !== "ready") postRepliesAndReview(draft, ticket, report);
  switch (status) {
    case "ready":
      submit(draft, ticket, report, work);
      break;
    case "planned":
      onPlanned(draft, ticket, report);
      break;
    case "blocked":
      wait(draft, ticket, "question", summary, { kind: "question", text: summary });
      break;
    case "failed":
      fail(draft, ticket, summary, runNotices.failed(summary));
      break;
    case "cancelled":
      end(draft, ticket, "dropped");
      postNotice(draft, ticket, "dropped", withSummaries(ticket, runNotices.dropped(summary)));
  }
}

function onNoReport(draft: Draft, ticket: Ticket): void {
  if (hasUnread(ticket)) {
    requestRun(draft, ticket, true);
    return;
  }
  if (ticket.run.byPerson) {
    // A person who talks to the agent in its tab is owed no report.
    if (ticket.pull) setStatus(draft, ticket, "review");
    else wait(draft, ticket, "interrupted", "A person is talking to it in its tab.");
    return;
  }
  if (ticket.tries.reminder++ === 0) sendBack(draft, ticket, messages.reminder);
  else fail(draft, ticket, "The agent stopped twice with no report.", runNotices.noReport);
}

function onUsageLimit(draft: Draft, ticket: Ticket, error: string): void {
  const isFirst = ++ticket.tries.limit === 1;
  wait(draft, ticket, "limit", error, isFirst ? { kind: "delayed", text: runNotices.limited(error) } : undefined);
  retryAfter(draft, ticket, backOff(ticket.tries.limit, 5 * MINUTE, 60 * MINUTE));
}

function onModelUnavailable(draft: Draft, ticket: Ticket, error: string): void {
  const tries = ++ticket.tries.unavailable;
  if (tries > UNAVAILABLE_TRIES.most) {
    fail(draft, ticket, error, runNotices.stillUnavailable(error));
    return;
  }
  const isNews = tries === UNAVAILABLE_TRIES.quiet + 1;
  wait(draft, ticket, "model", error, isNews ? { kind: "delayed", text: runNotices.unavailable(error) } : undefined);
  retryAfter(draft, ticket, backOff(tries, 10_000, 10 * MINUTE));
}

function onConversationTooLong(draft: Draft, ticket: Ticket, error: string): void {
  messageAgent(draft, ticket, messages.newConversation);
  if (++ticket.tries.tooLong <= NEW_CONVERSATIONS) requestRun(draft, ticket);
  else fail(draft, ticket, error, runNotices.tooLong(error));
}

function onLoginRejected(draft: Draft, ticket: Ticket, error: string): void {
  holdWorkerLogin(draft, ticket, error);
  if (++ticket.tries.login === 1) postNotice(draft, ticket, "delayed", runNotices.login);
  // The next worker starts with whatever login there is by then.
  dismiss(draft, ticket, "now");
  requestRun(draft, ticket);
}

function fail(draft: Draft, ticket: Ticket, detail: string, text: string): void {
  wait(draft, ticket, "failed", detail, { kind: "failed", text });
}
