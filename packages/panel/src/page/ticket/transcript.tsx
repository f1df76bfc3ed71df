import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { TranscriptPage } from "../../transcript.ts";
import { get, sleep } from "../api.ts";
import { Section, type SectionProps } from "./section.tsx";
import { TranscriptRow, toRows } from "./transcript-rows.tsx";

const POLL_MS = 1000;

/** The last page and all that follows it, and a way to put an earlier page in front. */
function usePages(ticket: string): [TranscriptPage[], () => Promise<void>] {
  const [pages, setPages] = useState<TranscriptPage[]>([]);
  // A failure shows in the page's banner, and the next poll or click tries again.
  const load = (range: string) =>
    get<TranscriptPage>(`transcript?id=${encodeURIComponent(ticket)}${range}`).catch(() => null);
  useEffect(() => {
    let isWanted = true;
    void (async () => {
      for (let end: number | undefined; isWanted; await sleep(POLL_MS)) {
        const page = await load(end === undefined ? "" : `&after=${end}`);
        if (page?.entries.length) setPages((before) => [...before, page]);
        end = page?.end ?? end;
      }
    })();
    return () => {
      isWanted = false;
    };
  }, [ticket]);
  async function loadEarlier(): Promise<void> {
    const start = pages[0]?.start;
    const page = await load(`&before=${start}`);
    if (page) setPages((after) => (after[0]?.start === start ? [page, ...after] : after));
  }
  return [pages, loadEarlier];
}

export function Transcript({ ticket }: SectionProps): JSX.Element {
  const [pages, loadEarlier] = usePages(ticket.id);
  const [onlyFailures, setOnlyFailures] = useState(false);
  const rows = useMemo(
    () =>
      toRows(
        pages.flatMap(({ entries, start }) => entries.map((entry, index) => ({ ...entry, key: `${start}+${index}` }))),
      ),
    [pages],
  );

  const box = useRef<HTMLDivElement>(null);
  const start = pages[0]?.start;
  const shownStart = useRef(start);
  // Measured before the new rows are in: how far the bottom is from what the reader sees.
  const below = box.current ? box.current.scrollHeight - box.current.scrollTop - box.current.clientHeight : 0;
  useLayoutEffect(() => {
    const hasEarlier = start !== shownStart.current;
    shownStart.current = start;
    const element = box.current;
    if (element && (hasEarlier || below < 40))
      element.scrollTo(0, element.scrollHeight - element.clientHeight - (hasEarlier ? below : 0));
  }, [pages]);

  const failures = rows.filter(({ result }) => result?.failed);
  const note = failures.length > 0 && (
    <label class="bad">
      <input type="checkbox" checked={onlyFailures} onChange={() => setOnlyFailures(!onlyFailures)} /> only the{" "}
      {failures.length.toLocaleString()} that failed
    </label>
  );
  const isRunning = ticket.status === "running";
  return (
    <Section title="Transcript" note={note}>
      <div class="transcript" ref={box} role="log">
        {pages.length === 0 && (
          <p class="faint">
            {ticket.ended ? "There is no transcript." : "What the agent says and does shows here as it happens."}
          </p>
        )}
        {Boolean(start) && (
          <button type="button" onClick={loadEarlier}>
            Show earlier
          </button>
        )}
        {(onlyFailures ? failures : rows).map((row) => (
          <TranscriptRow
            key={row.entry.key}
            row={row}
            ticket={ticket}
            isLive={isRunning && row.entry.at >= ticket.changedAt}
          />
        ))}
      </div>
    </Section>
  );
}
