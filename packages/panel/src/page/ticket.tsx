import type { Happening, TranscriptEntry } from "@superagent/engine";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { TranscriptPage } from "../transcript.ts";
import type { TicketView } from "../views.ts";
import { api, pause, useLive } from "./api.ts";
import { Badge, dollars, Frame, Markdown, ThreadLinks, TicketActions, Time } from "./parts.tsx";

function Entry({ role, text }: TranscriptEntry): JSX.Element {
  if (role === "agent" || role === "person" || role === "note")
    return (
      <div class={`entry ${role}`}>
        <Markdown text={text} />
      </div>
    );
  const [first = "", ...rest] = text.trim().split("\n");
  const summary = role === "prompt" ? "Prompt" : first.slice(0, 200) || "(no output)";
  if (role !== "prompt" && rest.length === 0 && first.length <= 200)
    return <pre class={`entry ${role}`}>{summary}</pre>;
  return (
    <details class={`entry ${role}`}>
      <summary>{summary}</summary>
      <pre>{text}</pre>
    </details>
  );
}

function Transcript({ id }: { id: string }): JSX.Element {
  const [pages, setPages] = useState<TranscriptPage[]>([]);
  const box = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  useEffect(() => {
    void (async () => {
      for (let end: number | undefined; ; await pause(1000)) {
        const page = await api<TranscriptPage>(`transcript?id=${id}${end === undefined ? "" : `&after=${end}`}`).catch(
          () => null,
        );
        if (page?.entries.length) setPages((before) => [...before, page]);
        end = page?.end ?? end;
      }
    })();
  }, [id]);
  useLayoutEffect(() => {
    if (isAtEnd.current) box.current?.scrollTo(0, box.current.scrollHeight);
  }, [pages]);
  const start = pages[0]?.start;
  const earlier = async (): Promise<void> => {
    const page = await api<TranscriptPage>(`transcript?id=${id}&before=${start}`);
    setPages((after) => (after[0]?.start === start ? [page, ...after] : after));
  };
  const scrolled = ({
    currentTarget: { scrollHeight, scrollTop, clientHeight },
  }: {
    currentTarget: HTMLElement;
  }): void => {
    isAtEnd.current = scrollHeight - scrollTop - clientHeight < 40;
  };
  return (
    <section class="card" aria-label="Transcript">
      <h2>Transcript</h2>
      <div class="transcript" ref={box} onScroll={scrolled} role="log">
        {pages.length === 0 && <p class="faint">What the agent says and does shows here as it happens.</p>}
        {Boolean(start) && (
          <button type="button" onClick={earlier}>
            Show earlier
          </button>
        )}
        {pages.flatMap(({ entries, start }) =>
          entries.map((entry, index) => <Entry key={`${start}+${index}`} {...entry} />),
        )}
      </div>
    </section>
  );
}

export function TicketPage({ id }: { id: string }): JSX.Element {
  const { value: ticket, error } = useLive(() => api<TicketView & { timeline: Happening[] }>(`ticket?id=${id}`), [id]);
  if (!ticket) return <Frame error={error}>{null}</Frame>;
  const { thread, usage, waiting, timeline } = ticket;
  document.title = `#${thread.number} ${thread.title}`;
  return (
    <Frame error={error} tools={<a href="/">All tickets</a>}>
      <section class={ticket.needsPerson ? "card urgent" : "card"}>
        <div class="split">
          <h1>
            <bdi>{thread.title}</bdi>
          </h1>
          <Badge ticket={ticket} />
        </div>
        <p class="facts faint">
          <ThreadLinks ticket={ticket} />
          <span>asked by {ticket.author}</span>
          <span>cost {dollars(usage.cost)}</span>
          <span>{usage.tokens.toLocaleString()} tokens</span>
          <span>
            {usage.ms < 60_000 ? `${Math.round(usage.ms / 1000)} s` : `${Math.round(usage.ms / 60_000)} min`} of work
          </span>
        </p>
        {waiting && <Markdown text={waiting.detail} />}
        <TicketActions ticket={ticket} />
      </section>
      <div class="columns">
        <Transcript id={id} />
        <section class="card" aria-label="Timeline">
          <h2>Timeline</h2>
          <ol class="timeline">
            {timeline
              .filter(({ event }) => event !== "outbox.queued")
              .map(({ at, event, level, text }, index) => (
                <li key={index} class={level}>
                  <p class="faint">
                    <Time at={at} />
                    {event === "outbox.sent" && " · posted"}
                  </p>
                  <Markdown text={text.length > 600 ? `${text.slice(0, 600)}…` : text} />
                </li>
              ))}
          </ol>
        </section>
      </div>
    </Frame>
  );
}
