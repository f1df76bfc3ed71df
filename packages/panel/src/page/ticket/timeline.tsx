import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Clamp, Time } from "../format.tsx";
import { Markdown } from "../markdown.tsx";
import { Section, type SectionProps } from "./section.tsx";

const NEWEST_SHOWN = 30;

/** Counts the notices that the thread is still owed, so that a stop, say, does not look delivered. */
export function Unposted({ ticket: { timeline } }: SectionProps): JSX.Element | null {
  const lastOfEach = new Map(timeline.map((happening) => [happening.fields.notice, happening]));
  const owed = [...lastOfEach.values()].filter(({ event }) => event === "outbox.queued");
  if (owed.length === 0) return null;
  return (
    <p class="unposted">
      The thread has not been told yet: {owed.length === 1 ? "a comment waits" : `${owed.length} comments wait`} to be
      posted.
    </p>
  );
}

export function Timeline({ ticket }: SectionProps): JSX.Element {
  const entries = ticket.timeline.filter(({ event }) => event !== "outbox.queued");
  const [hidden, setHidden] = useState(Math.max(0, entries.length - NEWEST_SHOWN));
  return (
    <Section title="Timeline">
      {hidden > 0 && (
        <button type="button" class="link" onClick={() => setHidden(0)}>
          Show the first {hidden.toLocaleString()} too
        </button>
      )}
      <ol class="timeline">
        {entries.slice(hidden).map(({ at, event, level, text }, index) => (
          <li key={hidden + index} class={level}>
            <p class="faint">
              <Time at={at} />
              {event === "outbox.sent" && " · posted"}
            </p>
            <Clamp>
              <Markdown text={text} ticket={ticket} />
            </Clamp>
          </li>
        ))}
      </ol>
    </Section>
  );
}
