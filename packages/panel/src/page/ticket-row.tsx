/** A ticket in a list, and the pieces that its own page shares. */
import { dollars, WAITS, type WaitReason } from "@superagent/engine";
import type { JSX } from "preact";
import type { ListedTicket } from "../views.ts";
import { Action } from "./action.tsx";
import { Clamp, duration, ExternalLink, Output, Time } from "./format.tsx";
import { Markdown } from "./markdown.tsx";

type Props = { ticket: ListedTicket };

/** The detail of these is a program's output, which Markdown would garble. */
const RAW_DETAIL: WaitReason[] = ["crashed", "launch", "limit", "push"];

function badgeOf({ ended, waiting, status, silent, held, why }: ListedTicket): [tone: string, text: string] {
  if (ended) return [ended, ended];
  if (waiting) return ["waiting", WAITS[waiting.reason].label];
  if (silent) return ["waiting", "silent for 15 min"];
  if (held) return ["waiting", "held"];
  if (why && status !== "queued") return ["waiting", "stuck"];
  return [status, status === "review" ? "in review" : status];
}

export function Badge({ ticket }: Props): JSX.Element {
  const [tone, text] = badgeOf(ticket);
  return <span class={`badge ${tone}`}>{text}</span>;
}

export function Facts({ ticket: { thread, pull, author, usage, run, workedMs } }: Props): JSX.Element {
  return (
    <>
      <ExternalLink href={thread.url}>
        {thread.repoName}#{thread.number}
      </ExternalLink>
      {pull && <ExternalLink href={pull.url}>pull request #{pull.number}</ExternalLink>}
      <span>by {author}</span>
      {(run.number > 0 || usage.cost !== null) && <span>cost {dollars(usage.cost)}</span>}
      {workedMs > 0 && <span>{duration(workedMs)} of work</span>}
    </>
  );
}

/** Why it is not moving. */
export function Reason({ ticket }: Props): JSX.Element | null {
  const { waiting, why, needsPerson } = ticket;
  const text = waiting?.detail ?? why;
  if (!text) return null;
  const isRaw = waiting && RAW_DETAIL.includes(waiting.reason);
  return (
    <>
      <Clamp>{isRaw ? <Output text={text} brief /> : <Markdown text={text} ticket={ticket} />}</Clamp>
      {waiting && !needsPerson && <p class="faint">It is tried again by itself.</p>}
    </>
  );
}

export function TicketActions({ ticket }: Props): JSX.Element | null {
  const { id, ended, waiting, needsPerson, answerAt } = ticket;
  if (ended) return null;
  const isQuestion = waiting?.reason === "question" || waiting?.reason === "plan";
  // A retry does nothing for a ticket that waits for other work, or for a plan's parent.
  const canRetry = waiting && !isQuestion && WAITS[waiting.reason].waitsFor !== "work" && !ticket.approvedPlan;
  return (
    <div class="actions">
      {needsPerson && waiting?.reason !== "lastBudget" && (
        <ExternalLink class="button primary" href={answerAt.thread.url}>
          {`${isQuestion ? "Answer" : "Comment"} on ${answerAt.thread.forge ?? "GitHub"}`}
        </ExternalLink>
      )}
      {canRetry && <Action path={`tickets/${id}/retry`}>Retry</Action>}
      <Action path={`tickets/${id}/stop`} confirm="Stop for good?">
        Stop
      </Action>
    </div>
  );
}

export function TicketRow({ ticket }: Props): JSX.Element {
  return (
    <li>
      <div class="split">
        <a class="title" href={`/ticket?id=${encodeURIComponent(ticket.id)}`}>
          <bdi>{ticket.thread.title}</bdi>
        </a>
        <Badge ticket={ticket} />
      </div>
      <p class="facts faint">
        <Facts ticket={ticket} />
        <Time at={ticket.changedAt} />
      </p>
      <Reason ticket={ticket} />
      {ticket.waiting && <TicketActions ticket={ticket} />}
    </li>
  );
}
