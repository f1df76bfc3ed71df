/** Publishing, checks, merges and closes (S-23 to S-29). */
import type { SourceFact, Thread } from "../conversation.ts";
import type { Fact } from "../facts.ts";
import type { Ticket } from "../state.ts";
import { messages } from "../texts/messages.ts";
import { notices } from "../texts/notices.ts";
import type { Draft } from "./draft.ts";
import { attendTo, requestRun } from "./scheduling.ts";
import { answer, end, setStatus, tell, wait } from "./tickets.ts";
import { bind, stop, withdraw } from "./triggers.ts";

const CHECK_ROUNDS = 3;

export function published(
  draft: Draft,
  { ticket: id, report, publication }: Extract<Fact, { type: "published" }>,
): void {
  const ticket = draft.ticket(id);
  if (ticket?.status !== "publishing") return;
  const { closing } = ticket;
  ticket.closing = false;

  if (publication.kind === "refused") {
    if (publication.opened && !draft.thread(publication.opened.id).ticket) bind(draft, ticket, publication.opened);
    refused(draft, ticket, publication.reason);
  } else {
    const { pull, pushed } = publication;
    const follower = pull && draft.thread(pull.thread.id).ticket;
    if (follower && follower !== ticket.id) refused(draft, ticket, `Another ticket follows ${pull.thread.url}.`);
    else if (!closing || pull || ticket.pull || pushed) {
      if (pull) bind(draft, ticket, pull.thread);
      ticket.tries.push = 0;
      ready(draft, ticket, report.summary, pushed);
      if (pull && pull.state !== "open" && !ticket.ended)
        endWithThread(draft, ticket, pull.thread, pull.state, Infinity);
    }
  }
  // A close that came meanwhile counts now that it is known whether there is a pull request.
  const last = ticket.pull ?? ticket.thread;
  const close = draft.thread(last.id).closed;
  if (close && close.at >= ticket.askedAt && !ticket.ended) endWithThread(draft, ticket, last, close.how, close.at);
}

function ready(draft: Draft, ticket: Ticket, summary: string, pushed: boolean): void {
  const unread = ticket.messages.read < ticket.messages.due;
  const finished = !ticket.pull && !unread;
  answer(draft, ticket, finished ? "completed" : "ready", notices.ready(summary, ticket, pushed));
  if (finished) end(draft, ticket, "completed");
  else if (unread) requestRun(draft, ticket, true);
  else setStatus(draft, ticket, "review");
}

function refused(draft: Draft, ticket: Ticket, reason: string): void {
  draft.log("publish.refused", ticket, `Publishing was refused: ${reason}`, { reason }, true);
  const first = ticket.tries.push++ === 0;
  const unread = ticket.messages.read < ticket.messages.due;
  tell(draft, ticket, messages.refused(reason), { quiet: !first });
  if (first || unread) requestRun(draft, ticket, true);
  else {
    wait(draft, ticket, "push", reason);
    answer(draft, ticket, "pushRefused", notices.pushRefused(reason));
  }
}

function endWithThread(
  draft: Draft,
  ticket: Ticket,
  thread: Thread,
  how: "closed" | "merged" | "deleted",
  at: number,
): void {
  if (thread.kind === "issue") {
    ticket.answerAt = { thread };
    stop(draft, ticket, `because the issue was ${how}`, at);
    return;
  }
  const ending = how === "merged" ? "merged" : "closed";
  end(draft, ticket, ending);
  draft.post(ticket, { thread: ticket.thread }, ending, notices[ending](thread));
}

export function closed(draft: Draft, { thread, how, at }: Extract<SourceFact, { type: "closed" }>): void {
  const state = draft.thread(thread.id);
  if (at >= (state.closed?.at ?? 0) && state.closed?.how !== "merged") state.closed = { how, at };
  const ticket = draft.ticket(state.ticket);
  // A ticket with a pull request ends with that, and with nothing else.
  const ends = ticket && (ticket.pull ?? ticket.thread).id === thread.id && at >= ticket.askedAt;
  if (ticket && !ends) return;
  if (ticket?.status === "publishing") ticket.closing = true;
  else if (ticket) endWithThread(draft, ticket, thread, how, at);
  withdraw(draft, state, "The thread was closed since.", at);
}

export function checked(draft: Draft, fact: Extract<SourceFact, { type: "checked" }>): void {
  const ticket = draft.ticket(draft.thread(fact.thread.id).ticket);
  if (!ticket) return;
  const red = fact.conflict || fact.failures.length > 0;
  const trouble = [...fact.failures.map(({ name }) => name), ...(fact.conflict ? ["a merge conflict"] : [])].join(", ");
  draft.log("pull.checked", ticket, red ? `Failing: ${trouble}.` : "The checks pass.", { sha: fact.sha, red });
  if (!red) {
    ticket.tries.checks = 0;
    if (ticket.waiting?.reason === "checks") setStatus(draft, ticket, "review");
    return;
  }
  const round = ++ticket.tries.checks;
  const quiet = round > CHECK_ROUNDS || ticket.status === "waiting";
  tell(draft, ticket, messages.checks(fact), { quiet });
  ticket.answerAt = quiet || ticket.status !== "review" ? ticket.answerAt : { thread: fact.thread };
  if (!quiet) attendTo(draft, ticket, false);
  else if (round === CHECK_ROUNDS + 1 || ticket.status === "review") {
    if (ticket.status === "review") wait(draft, ticket, "checks", `Still failing: ${trouble}.`);
    draft.post(ticket, { thread: fact.thread }, "stillRed", notices.stillRed(trouble, CHECK_ROUNDS));
  }
}
