/** What a followed pull request's checks and conflicts lead to (S-29). */
import {
  type CheckReading,
  type CommitChecks,
  checkNamesSchema,
  checksHandledSchema,
  commitChecks,
  countChecks,
  STEADY_MS,
} from "../model/checks.ts";
import type { FactOf } from "../model/facts.ts";
import type { NoticeKind } from "../model/notice.ts";
import type { Ticket } from "../model/ticket.ts";
import { checkMessages, checkNotices, describeChecks } from "../texts/checks.ts";
import { paragraphs } from "../texts/quoting.ts";
import type { Draft } from "./draft.ts";
import { releaseReady } from "./ready.ts";
import { deliverMessages } from "./scheduling.ts";
import { end, messageAgent, setStatus, takeSummaries, wait } from "./tickets.ts";

const CHECK_ROUNDS = 3;
/** For this long after a push, a forge may still show the commit before it. */
const HEAD_LAG_MS = 2 * 60_000;
/** Stands among the names of failed checks. */
const CONFLICT = "(merge conflict)";
/** In `told`: the thread knows that the commit is red. */
const RED = "red";

export function onChecked(draft: Draft, fact: FactOf<"checked">): void {
  const ticket = draft.ticket(draft.thread(fact.thread.id).ticket);
  if (!ticket) return;
  const { push } = ticket.checksHandled;
  if (push?.over === fact.sha && draft.now - push.at < HEAD_LAG_MS) return;
  if (ticket.borrowsBranch && isResting(ticket) && ticket.checks?.sha !== fact.sha) {
    finish(draft, ticket, checkNotices.overtaken);
    return;
  }
  const checks = takeReading(draft, ticket, fact);
  if (isResting(ticket)) conclude(draft, ticket, checks, fact.all?.steadyMs ?? Infinity);
}

/** Nothing is going on but the checks and the review. */
function isResting({ status, waiting }: Ticket): boolean {
  return status === "review" || waiting?.reason === "checks";
}

/** What stands in the way of a merge and is the agent's to mend. */
function failuresToMend(checks: CommitChecks | null): string[] {
  return checks ? [...checks.names.failed, ...(checks.conflict ? [CONFLICT] : [])] : [];
}

/** The agent has had a failure of this commit, and it stands. */
export function isStillRed({ checks, checksHandled }: Ticket): boolean {
  return failuresToMend(checks).some((name) => checksHandled.given.includes(name));
}

/** How many checks the next commit will have. One that was replaced before its checks began says nothing of that. */
function expectedCount({ checks, checksHandled: { push, checksBefore } }: Ticket): number {
  return Math.max(countChecks(checks), push?.checks ?? checksBefore);
}

/** Stores a reading, and gives the agent the failures that are new in it. */
export function takeReading(draft: Draft, ticket: Ticket, reading: CheckReading): CommitChecks {
  const { sha, failures, all } = reading;
  const before = ticket.checks?.sha === sha ? ticket.checks : null;
  const conflict = all?.mayConflict ? (before?.conflict ?? false) : reading.conflict;
  const failed = failures.map(({ name }) => name);
  const names = all?.names ?? checkNamesSchema.parse({ failed, passed: failed.length > 0 || conflict ? [] : ["all"] });
  const checks = commitChecks(sha, names, conflict);
  if (!before) ticket.checksHandled = checksHandledSchema.parse({ checksBefore: expectedCount(ticket) });
  // A ticket from before checks were stored has told its thread already.
  if (!ticket.checks && ticket.waiting?.reason === "checks") ticket.checksHandled.told.push(RED);
  // A conflict with another base is another conflict.
  if (all && all.base !== ticket.checksHandled.base) {
    ticket.checksHandled.given = ticket.checksHandled.given.filter((name) => name !== CONFLICT);
    ticket.checksHandled.base = all.base;
  }
  ticket.checks = checks;
  ticket.checksHandled.digest = all?.digest ?? null;
  if (!before || describeChecks(before) !== describeChecks(checks)) {
    const red = checks.state === "failing" || conflict;
    draft.log("pull.checked", ticket, describeChecks(checks), { sha, red });
  }

  const { given } = ticket.checksHandled;
  const isMended = (name: string) =>
    name === CONFLICT ? !conflict : !names.failed.includes(name) && (!all || names.passed.includes(name));
  if (given.some(isMended)) {
    ticket.checksHandled.given = given.filter((name) => !isMended(name));
    // The failure may still lie unread, and must not be the last that the agent hears of it.
    if (!isResting(ticket)) messageAgent(draft, ticket, checkMessages.state(checks), { quiet: true });
  }
  // The candidate may be about to replace this commit. The source is asked again afterwards.
  if (ticket.status !== "publishing") giveFailures(draft, ticket, checks, reading);
  return checks;
}

function giveFailures(draft: Draft, ticket: Ticket, checks: CommitChecks, reading: CheckReading): void {
  const { given } = ticket.checksHandled;
  const failures = reading.failures.filter(({ name }) => !given.includes(name));
  const conflict = reading.conflict && !given.includes(CONFLICT);
  if (failures.length === 0 && !conflict) return;

  // A failure that joins the run for an earlier one is part of that round, also if a person has pushed meanwhile.
  const isNewRound = isResting(ticket) || (given.length === 0 && !ticket.isInCheckRound);
  const isParked = ticket.status === "waiting" && !isResting(ticket);
  const quiet = isParked || (isNewRound && ticket.tries.checks >= CHECK_ROUNDS);
  given.push(...failures.map(({ name }) => name), ...(conflict ? [CONFLICT] : []));
  const text = checkMessages.failures({ sha: checks.sha, failures, conflict }, ticket.borrowsBranch);
  messageAgent(draft, ticket, text, { quiet, images: failures.flatMap(({ logFile }) => logFile ?? []) });
  if (isParked) tellOnce(draft, ticket, "whileWaiting", "checks", checkNotices.whileWaiting(checks));
  if (quiet) return;

  if (isNewRound) ticket.tries.checks++;
  ticket.isInCheckRound = true;
  if (isResting(ticket)) {
    ticket.answerAt = { thread: ticket.pull ?? ticket.thread };
    // An approval gate stands on every commit, so it is named in the first round only.
    const isEarly = checks.names.waiting.length + checks.names.running.length > 0;
    if (isEarly && ticket.tries.checks === 1) tellOnce(draft, ticket, "fixing", "checks", checkNotices.fixing(checks));
  }
  deliverMessages(draft, ticket, false);
}

function tellOnce(draft: Draft, ticket: Ticket, key: string, kind: NoticeKind, text: string): void {
  if (ticket.checksHandled.told.includes(key)) return;
  ticket.checksHandled.told.push(key);
  draft.post(ticket, { thread: ticket.pull ?? ticket.thread }, kind, text);
}

/** Brings a resting ticket's status, and what its thread knows, into line with its checks. */
function conclude(draft: Draft, ticket: Ticket, checks: CommitChecks, steadyMs: number): void {
  if (isStillRed(ticket)) {
    if (ticket.status === "review") wait(draft, ticket, "checks", describeChecks(checks));
    else ticket.waiting = { reason: "checks", detail: describeChecks(checks) };
    const rounds = ticket.tries.checks >= CHECK_ROUNDS ? CHECK_ROUNDS : null;
    const summaries = ticket.checksHandled.told.includes(RED) ? "" : takeSummaries(ticket);
    tellOnce(draft, ticket, RED, "stillRed", paragraphs(summaries, checkNotices.stillRed(checks, rounds)));
    return;
  }
  if (ticket.status === "waiting") setStatus(draft, ticket, "review");
  if (failuresToMend(checks).length > 0) return;

  const { passed, running, waiting, inconclusive, failedOnBase } = checks.names;
  const { push, told } = ticket.checksHandled;
  const expected = push?.checks ?? 0;
  // A commit can look green for a moment, before its slower checks have appeared.
  const isComplete = running.length === 0 && steadyMs >= STEADY_MS.complete;
  if (isComplete && (passed.length > 0 || expected === 0)) ticket.tries.checks = 0;

  if (checks.state === "passing") {
    const hasAll = isComplete || countChecks(checks) >= expected;
    if (ticket.borrowsBranch && hasAll) finish(draft, ticket, checkNotices.passing(checks));
    else if (ticket.heldReady) {
      if (!hasAll) return;
      ticket.checksHandled.told = [];
      releaseReady(draft, ticket, checks);
    } else if (told.some((key) => key !== "fixing")) {
      ticket.checksHandled.told = [];
      draft.post(ticket, { thread: ticket.pull ?? ticket.thread }, "checks", checkNotices.passing(checks));
    }
    return;
  }
  const open = [...running, ...waiting, ...inconclusive, ...failedOnBase];
  const limit = running.length > 0 ? STEADY_MS.stuck : open.length > 0 ? STEADY_MS.noResult : STEADY_MS.absent;
  if (steadyMs < limit) return;
  if (ticket.borrowsBranch) finish(draft, ticket, checkNotices.noResult(checks));
  else if (ticket.heldReady) {
    told.push(describeChecks(checks));
    releaseReady(draft, ticket, checks);
  }
  // Many repositories have no checks, and need not be told so.
  else if (open.length > 0 || expected > 0) {
    tellOnce(draft, ticket, describeChecks(checks), "checks", checkNotices.noResult(checks));
  }
}

function finish(draft: Draft, ticket: Ticket, text: string): void {
  draft.post(ticket, { thread: ticket.thread }, "completed", text);
  end(draft, ticket, "completed");
}

/** A candidate is published. `head` is the commit that was pushed, if one was; nothing is known of it yet. */
export function notePublished(draft: Draft, ticket: Ticket, head: string | null, expected = 0): void {
  ticket.checksHandled.digest = null;
  if (!head) return;
  const isRead = ticket.checks?.sha === head;
  const push = {
    at: draft.now,
    over: isRead ? null : (ticket.checks?.sha ?? null),
    checks: Math.max(expectedCount(ticket), expected),
  };
  ticket.checksHandled = checksHandledSchema.parse({ ...(isRead && ticket.checksHandled), push });
  if (!isRead) ticket.checks = commitChecks(head, checkNamesSchema.parse({}), false);
}

/** On a person's pull request that has checks, the ticket stays to see what they make of its commit. */
export function awaitsChecks({ borrowsBranch, checks, checksHandled: { push } }: Ticket): boolean {
  return borrowsBranch && push !== null && push.checks + countChecks(checks) > 0;
}

/** Parks a ticket whose agent reported ready and left the commit red. */
export function parkStillRed(draft: Draft, ticket: Ticket, checks: CommitChecks, summary: string): void {
  if (!ticket.checksHandled.told.includes(RED)) ticket.checksHandled.told.push(RED);
  const text = paragraphs(summary, checkNotices.noNewCommit(checks));
  wait(draft, ticket, "checks", describeChecks(checks), { kind: "stillRed", text });
}
