/** What becomes of people's words (S-6, S-11 to S-16, S-23). */
import type { Filtered, Thread, Trigger } from "../conversation.ts";
import type { Fact } from "../facts.ts";
import type { Decision, ThreadState, Ticket } from "../state.ts";
import { messages } from "../texts/messages.ts";
import { notices } from "../texts/notices.ts";
import { spend } from "./budget.ts";
import type { Draft } from "./draft.ts";
import { requestRun, resumeForPerson } from "./scheduling.ts";
import { answer, createTicket, end, tell } from "./tickets.ts";

const JUDGE_ATTEMPTS = 3;
const LOGIN_PROBE_DELAY_MS = 30_000;

function decide(draft: Draft, trigger: Trigger, kind: Decision["kind"], reason: string, ticket?: Ticket): void {
  const { id, repoName, number, url, title } = trigger.thread;
  const { author } = trigger;
  const thread = { id, repoName, number, url, title };
  draft.changes.decisions.push({
    trigger: trigger.id,
    at: draft.now,
    thread,
    author,
    kind,
    reason,
    ticket: ticket?.id ?? null,
  });
  draft.log(
    "eval.decided",
    ticket ?? id,
    `${author}'s ${trigger.kind === "opened" ? "issue" : trigger.kind}: ${kind}. ${reason}`,
    {
      kind,
      reason,
      trigger: trigger.id,
    },
  );
}

export function filtered(draft: Draft, { id, thread, author, reason }: Filtered & { id: string }): void {
  draft.router.filtered++;
  draft.changes.decisions.push({ trigger: id, at: draft.now, thread, author, kind: "filtered", reason, ticket: null });
  draft.log("intake.filtered", thread.id, `Not heard: ${reason}`, { author, reason });
}

export function bind(draft: Draft, ticket: Ticket, pull: Thread): void {
  if (ticket.pull) return;
  ticket.pull = pull;
  draft.thread(pull.id).ticket = ticket.id;
  draft.log("pull.bound", ticket, `Following ${pull.url}`, { url: pull.url });
}

export function heard(draft: Draft, trigger: Trigger): void {
  const thread = draft.thread(trigger.thread.id);
  // A person can write on a new pull request before the news of its opening is saved.
  const opener = thread.ticket || thread.closed ? undefined : draft.ticketOnBranch(trigger.thread);
  if (opener && !opener.borrowsBranch) bind(draft, opener, trigger.thread);

  if (trigger.kind === "comment" && trigger.text.trim().toLowerCase() === "/stop")
    stopByComment(draft, thread, trigger);
  else if (thread.pending.push(trigger) === 1) advance(draft, thread);
}

function predatesClose({ closed }: ThreadState, { kind, at }: Trigger): boolean {
  return kind !== "reopened" && closed !== null && at <= closed.at;
}

/** Settles the triggers that need no judge, and hands the next one to it. */
function advance(draft: Draft, thread: ThreadState): void {
  thread.attempts = 0;
  for (let trigger = thread.pending[0]; trigger; trigger = thread.pending[0]) {
    const ticket = draft.ticket(thread.ticket);
    if (ticket && ticket.status !== "review") followUp(draft, ticket, trigger, "The ticket is live.");
    else if (!ticket && predatesClose(thread, trigger)) {
      decide(draft, trigger, "withdrawn", "The thread was closed since.");
    } else if (!ticket && !trigger.mentioned && thread.lastEnding !== "closed") {
      decide(draft, trigger, "ignore", "It does not mention the agent.");
    } else {
      askJudge(draft, trigger);
      return;
    }
    thread.pending.shift();
  }
}

function askJudge(draft: Draft, { id, thread }: Trigger, delayMs = 0): void {
  draft.plan(`judge:${thread.id}`, { type: "judge", thread: thread.id, trigger: id }, delayMs);
}

function followUp(draft: Draft, ticket: Ticket, trigger: Trigger, reason: string): void {
  decide(draft, trigger, "followUp", reason, ticket);
  tell(draft, ticket, messages.followUp(trigger), { images: trigger.images });
  ticket.answerAt = { thread: trigger.thread, replyTo: trigger.replyTo };
  resumeForPerson(draft, ticket);
}

export function holdForLogin(draft: Draft, error: string): void {
  if (draft.router.loginError === null) draft.plan("login", { type: "probeLogin" }, LOGIN_PROBE_DELAY_MS);
  draft.router.loginError = error;
  draft.log("login.rejected", null, "The model rejected its login.", { error }, true);
}

export function judged(draft: Draft, fact: Extract<Fact, { type: "judged" }>): void {
  const { judgement, usage } = fact;
  const thread = draft.thread(fact.thread);
  const [trigger] = thread.pending;
  if (trigger?.id !== fact.trigger) return;
  let ticket = draft.ticket(thread.ticket);
  const at = { thread: trigger.thread, replyTo: trigger.replyTo };
  const again = judgement.kind === "login" || (judgement.kind === "error" && ++thread.attempts < JUDGE_ATTEMPTS);

  if ("context" in judgement) draft.router.judgeError = null;
  if (judgement.kind === "login") holdForLogin(draft, judgement.error);
  else if (judgement.kind === "refused") decide(draft, trigger, "filtered", judgement.reason);
  else if (again) draft.log("judge.retry", thread.id, "The judge is asked again.", { error: judgement.error }, true);
  else if (ticket && ticket.status !== "review") followUp(draft, ticket, trigger, "The ticket is live.");
  else if (!ticket && predatesClose(thread, trigger))
    decide(draft, trigger, "withdrawn", "The thread was closed since.");
  else if (judgement.kind === "edited") {
    decide(draft, trigger, "askAgain", "A stranger's text changed after the request.");
    draft.post(null, at, "askAgain", notices.askAgain(trigger.author));
  } else if ("error" in judgement) {
    draft.router.judgeError = judgement.error;
    decide(draft, trigger, "failed", judgement.error, ticket);
    draft.post(ticket ?? null, at, "judgeFailed", notices.judgeFailed(judgement.error));
  } else if (judgement.kind === "ignore") {
    decide(draft, trigger, "ignore", judgement.reason, ticket);
    if (ticket) tell(draft, ticket, messages.aside(trigger), { images: trigger.images, quiet: true });
  } else if (ticket) followUp(draft, ticket, trigger, judgement.reason);
  else {
    ticket = createTicket(draft, trigger, judgement.context);
    decide(draft, trigger, "accept", judgement.reason, ticket);
    const images = [...new Set([...(trigger.images ?? []), ...judgement.context.images])];
    tell(draft, ticket, messages.request(trigger, judgement.context, ticket), { images });
    answer(draft, ticket, "acknowledged", notices.acknowledged);
    requestRun(draft, ticket);
  }

  if (usage) spend(draft, ticket, usage);
  if (again) askJudge(draft, trigger, thread.attempts * 1000);
  else {
    thread.pending.shift();
    advance(draft, thread);
  }
}

/** Takes back the triggers from before a moment that still await the judge. Returns how many there were. */
export function withdraw(draft: Draft, thread: ThreadState, reason: string, before = Infinity): number {
  const [judging] = thread.pending;
  const withdrawn = thread.pending.filter(({ at }) => at <= before);
  for (const trigger of withdrawn) decide(draft, trigger, "withdrawn", reason);
  thread.pending = thread.pending.filter(({ at }) => at > before);
  if (thread.pending[0] !== judging) {
    draft.cancel(`judge:${thread.id}`);
    advance(draft, thread);
  }
  return withdrawn.length;
}

/** `cause` completes "Stopped …". */
export function stop(draft: Draft, ticket: Ticket, cause: string, before = Infinity): void {
  end(draft, ticket, "stopped");
  answer(draft, ticket, "stopped", notices.stopped(cause));
  for (const { id } of ticket.pull ? [ticket.thread, ticket.pull] : [ticket.thread]) {
    withdraw(draft, draft.thread(id), "The ticket was stopped.", before);
  }
}

function stopByComment(draft: Draft, thread: ThreadState, trigger: Trigger): void {
  const ticket = draft.ticket(thread.ticket);
  const at = { thread: trigger.thread, replyTo: trigger.replyTo };
  if (ticket && trigger.at >= ticket.askedAt) {
    decide(draft, trigger, "stop", "It says /stop.", ticket);
    ticket.answerAt = at;
    stop(draft, ticket, `by ${trigger.author}`, trigger.at);
  } else if (withdraw(draft, thread, `${trigger.author} said /stop.`, trigger.at) > 0) {
    decide(draft, trigger, "stop", "It says /stop.");
    draft.post(null, at, "withdrawn", notices.withdrawn);
  } else decide(draft, trigger, "ignore", "There is nothing to stop.");
}
