/** Unified diffs, from git or from an agent's edit. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";

interface Line {
  kind: "added" | "removed" | "kept" | "note";
  /** In the new file, or for a removed line in the old. */
  number?: number;
  text: string;
}

export interface FileDiff {
  name: string;
  /** Such as "new" or "binary". */
  marks: string[];
  lines: Line[];
}

const MARKS = { "new file": "new", "deleted file": "deleted", "new mode": "mode changed", "Binary files": "binary" };
const KINDS: Record<string, Line["kind"]> = { "+": "added", "-": "removed", " ": "kept" };
const LINES_AT_ONCE = 1000;

/** git quotes a name that is not plain ASCII, with its bytes in octal. */
function unquote(name: string): string {
  if (!name.startsWith('"')) return name.replace(/\t.*/, "");
  const bytes = [...name.slice(1, name.lastIndexOf('"')).matchAll(/\\([0-7]{3})|\\?(.)/gu)].flatMap(
    ([, octal, character]) => (octal ? Number.parseInt(octal, 8) : [...new TextEncoder().encode(character)]),
  );
  return new TextDecoder().decode(Uint8Array.from(bytes));
}

function nameIn(header: string): string {
  const [from, to] = ["from", "to"].map((side) => new RegExp(`^rename ${side} (.*)`, "m").exec(header)?.[1]);
  if (from && to) return `${unquote(from)} → ${unquote(to)}`;
  // Without a rename the first line has one name twice, and a name may hold spaces.
  const both = /^diff --git (.*)/.exec(header)?.[1];
  if (both) return unquote(both.slice((both.length + 1) / 2)).slice("b/".length);
  return unquote(/^\+\+\+ (.*)/m.exec(header)?.[1] ?? "");
}

function parseFile(text: string): FileDiff {
  const start = text.search(/^@@ /m);
  const header = start < 0 ? text : text.slice(0, start);
  const next = { old: 0, new: 0 };
  const body = text.slice(header.length).split("\n").filter(Boolean);
  const lines = body.map((line): Line => {
    const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    if (hunk) Object.assign(next, { old: Number(hunk[1]), new: Number(hunk[2]) });
    const kind = KINDS[line.charAt(0)];
    if (!kind) return { kind: "note", text: line };
    if (kind === "kept") next.old++;
    return { kind, number: kind === "removed" ? next.old++ : next.new++, text: line };
  });
  const marks = Object.entries(MARKS).flatMap(([words, mark]) => (header.includes(`\n${words}`) ? mark : []));
  return { name: nameIn(header), marks, lines };
}

export function parseDiff(text: string): FileDiff[] {
  return text
    .split(/(?<=\n)(?=diff --git )/)
    .filter((part) => part.trim())
    .map(parseFile);
}

/** Characters that hide or reorder text would let code read differently from how it runs. */
function revealHidden(text: string): string {
  const code = (character: string) => `⟨U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}⟩`;
  return text.replace(/\r$/, "").replace(/[^\P{Cc}\t]|[\u200b\u202a-\u202e\u2066-\u2069]/gu, code);
}

export function Counts({ files }: { files: FileDiff[] }): JSX.Element {
  const count = (kind: Line["kind"]) => files.flatMap(({ lines }) => lines).filter((line) => line.kind === kind).length;
  return (
    <span>
      <span class="completed">+{count("added").toLocaleString()}</span>{" "}
      <span class="failed">−{count("removed").toLocaleString()}</span>
    </span>
  );
}

/** An agent's edit may be of a part of a file, so its lines go without numbers. */
export function DiffLines({ lines, numbered = false }: { lines: Line[]; numbered?: boolean }): JSX.Element {
  const [shown, setShown] = useState(LINES_AT_ONCE);
  return (
    <div class={numbered ? "numbered" : ""}>
      {lines.slice(0, shown).map(({ kind, number, text }, index) => (
        <pre key={index} class={`line ${kind}`} data-number={number}>
          {revealHidden(numbered ? text : text.replace(/^@@ .*/, "⋯"))}
        </pre>
      ))}
      {lines.length > shown && (
        <button type="button" class="link" onClick={() => setShown(shown * 5)}>
          Show more of {lines.length.toLocaleString()} lines
        </button>
      )}
    </div>
  );
}
