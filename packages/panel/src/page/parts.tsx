import { WAITS } from "@superagent/engine";
import DOMPurify from "dompurify";
import MarkdownIt from "markdown-it";
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { TicketView } from "../views.ts";
import { api, Refused } from "./api.ts";

const markdown = new MarkdownIt({ linkify: true, breaks: true }).disable("image");

/** People's and agents' Markdown. Their HTML shows as text, and their images as links. */
export function Markdown({ text }: { text: string }): JSX.Element {
  const html = useMemo(() => DOMPurify.sanitize(markdown.render(text), { FORBID_ATTR: ["style"] }), [text]);
  return <div class="markdown" dangerouslySetInnerHTML={{ __html: html }} />;
}

export function Time({ at }: { at: number }): JSX.Element {
  const minutes = Math.floor((Date.now() - at) / 60_000);
  const date = new Date(at);
  const text =
    minutes < 1
      ? "just now"
      : minutes < 60
        ? `${minutes} min ago`
        : minutes < 1440
          ? `${Math.floor(minutes / 60)} h ago`
          : date.toLocaleDateString();
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString()}>
      {text}
    </time>
  );
}

export function dollars(cost: number | null): string {
  if (cost === null) return "unknown";
  return cost > 0 && cost < 0.005 ? "<$0.01" : `$${cost.toFixed(2)}`;
}

export function Outside({
  href,
  kind,
  children,
}: {
  href: string;
  kind?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <a class={kind} href={/^https?:/.test(href) ? href : undefined} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

export function ThreadLinks({ ticket: { thread, pull } }: { ticket: TicketView }): JSX.Element {
  return (
    <>
      <Outside href={thread.url}>
        {thread.repoName}#{thread.number}
      </Outside>
      {pull && <Outside href={pull.url}>pull request #{pull.number}</Outside>}
    </>
  );
}

export function Badge({ ticket }: { ticket: TicketView }): JSX.Element {
  const { ended, waiting, status, silent } = ticket;
  const text =
    ended ??
    (waiting ? WAITS[waiting.reason].label : silent ? "silent for 15 min" : status === "review" ? "in review" : status);
  return <span class={`badge ${ended ?? (silent ? "waiting" : status)}`}>{text}</span>;
}

/** A button that posts to the API. With `confirm`, it must be pressed twice. */
export function Action({
  path,
  body = {},
  confirm,
  children,
}: {
  path: string;
  body?: object;
  confirm?: string;
  children: ComponentChildren;
}): JSX.Element {
  const [asking, setAsking] = useState(false);
  const [error, setError] = useState("");
  const press = (): void => {
    setAsking(Boolean(confirm) && !asking);
    if (!confirm || asking)
      api(path, body).then(
        () => setError(""),
        (failure: Error) => setError(failure.message),
      );
  };
  return (
    <>
      <button type="button" class={asking ? "danger" : ""} onClick={press} onBlur={() => setAsking(false)}>
        {asking ? confirm : children}
      </button>
      {error && <span role="alert">{error}</span>}
    </>
  );
}

export function TicketActions({ ticket }: { ticket: TicketView }): JSX.Element | null {
  if (ticket.ended) return null;
  const isQuestion = ticket.waiting?.reason === "question";
  return (
    <div class="actions">
      {ticket.needsPerson && (
        <Outside kind="button primary" href={ticket.answerAt.thread.url}>
          {isQuestion ? "Answer on GitHub" : "Comment on GitHub"}
        </Outside>
      )}
      {ticket.waiting && !isQuestion && <Action path={`tickets/${ticket.id}/retry`}>Retry</Action>}
      <Action path={`tickets/${ticket.id}/stop`} confirm="Stop for good?">
        Stop
      </Action>
    </div>
  );
}

export function Frame({
  error,
  tools,
  children,
}: {
  error?: Error;
  tools?: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  const problem =
    error instanceof Refused
      ? error.message
      : "The router does not answer. This page reconnects by itself; see `superagent status`.";
  return (
    <>
      <header>
        <a class="brand" href="/">
          <img src="/icon.svg" alt="" width="22" height="22" />
          superagent
        </a>
        {tools}
      </header>
      <main>
        {error && (
          <div class="banner" role="alert">
            <Markdown text={problem} />
          </div>
        )}
        {children}
      </main>
    </>
  );
}
