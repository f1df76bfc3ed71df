/** A transcript's entries as rows. A tool's call and its result are one row. */
import type { TicketView, TranscriptEntry } from "@superagent/engine";
import type { JSX } from "preact";
import { Clamp, duration, Output, withoutTerminalCodes } from "../format.tsx";
import { Markdown } from "../markdown.tsx";
import { Counts, DiffLines, parseDiff } from "./diff.tsx";
import { Fold } from "./fold.tsx";

type Entry = TranscriptEntry & { key: string };
interface Row {
  entry: Entry;
  result?: Entry;
}

/** A result with no `call` belongs to the call just before it. */
export function toRows(entries: Entry[]): Row[] {
  const rows: Row[] = [];
  const unanswered = new Map<string | undefined, Row>();
  for (const entry of entries) {
    const call = entry.role === "result" ? unanswered.get(entry.call) : undefined;
    if (call) {
      call.result = entry;
      unanswered.delete(entry.call);
      continue;
    }
    const row = { entry, result: entry.role === "result" ? entry : undefined };
    if (entry.role === "tool") unanswered.set(entry.call, row);
    rows.push(row);
  }
  return rows;
}

function outcomeOf({ entry, result }: Row, isLive: boolean): [look: string, words: string] {
  if (!result) return isLive ? ["running", `running, ${duration(Date.now() - entry.at)}`] : ["", "no result"];
  const time = result === entry ? "" : duration(result.at - entry.at);
  if (result.failed) return ["failure", `failed${time && `, ${time}`}`];
  // The first release's transcripts do not say whether a call worked.
  return [result.failed === false ? "success" : "", time];
}

function Command({ row, isLive }: { row: Row; isLive: boolean }): JSX.Element {
  const { entry, result } = row;
  const [look, words] = outcomeOf(row, isLive);
  const title = result?.title ?? (entry === result ? "(an earlier command)" : entry.text);
  const command = withoutTerminalCodes(title).trim();
  const files = result?.diff ? parseDiff(result.diff) : [];
  const summary = (
    <>
      <span class="name">{command.slice(0, 300)}</span>
      {files.length > 0 && <Counts files={files} />}
      <span class="outcome">{words}</span>
    </>
  );
  const isShortEdit = files.length > 0 && files.flatMap(({ lines }) => lines).length <= 40;
  return (
    <Fold class={`command ${look}`} summary={summary} startsOpen={look === "failure" || isShortEdit}>
      {(command.length > 50 || command.includes("\n")) && <Output text={command} />}
      {files.map(({ name, lines }, index) => (
        <div key={index}>
          {files.length > 1 && <pre class="faint">{name}</pre>}
          <DiffLines lines={lines[0]?.kind === "note" ? lines.slice(1) : lines} />
        </div>
      ))}
      {result && files.length === 0 && <Output text={result.text.trim() ? result.text : "(no output)"} />}
    </Fold>
  );
}

/** `isLive`: the run that this row belongs to is under way. */
export function TranscriptRow({ row, isLive, ticket }: { row: Row; isLive: boolean; ticket: TicketView }): JSX.Element {
  const { role, text } = row.entry;
  if (role === "tool" || role === "result") return <Command row={row} isLive={isLive} />;
  if (role === "prompt")
    return (
      <Fold class="prompt" summary={<span class="name">Prompt</span>} startsOpen={false}>
        <pre class="output">{text}</pre>
      </Fold>
    );
  return (
    <div class={`entry ${role}`}>
      <Clamp>
        <Markdown text={text} ticket={ticket} />
      </Clamp>
    </div>
  );
}
