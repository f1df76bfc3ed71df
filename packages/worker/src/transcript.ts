import { stripVTControlCharacters } from "node:util";
import { type RunOutcome, redact, type TranscriptEntry } from "@superagent/engine";

/** In characters. With all fields at their longest, an entry still fits one of the panel's pages. */
const LONGEST = { text: 20_000, diff: 15_000, name: 1000 };

/** Keeps the start and the end, since a command's verdict comes last. */
function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const start = text.slice(0, limit / 4);
  const end = text.slice(start.length - limit);
  return `${start}\n… ${text.length - limit} characters are left out …\n${end}`;
}

/** Secrets are removed before anything is cut, since half a secret would no longer be recognised. */
export function transcriptEntry(entry: Omit<TranscriptEntry, "at">, secrets: string[]): TranscriptEntry {
  const { role, text, call, failed, diff, title } = entry;
  const safe = (value: string, limit: number) => shorten(redact(stripVTControlCharacters(value), secrets), limit);
  return {
    at: Date.now(),
    role,
    text: safe(text, LONGEST.text),
    call: call && safe(call, LONGEST.name),
    failed,
    diff: diff && safe(diff, LONGEST.diff),
    title: title && safe(title, LONGEST.name),
  };
}

export function describeOutcome(outcome: RunOutcome): string {
  if (outcome.kind === "report") return `Reported ${outcome.report.status}: ${outcome.report.summary}`;
  return `The run ended: ${"error" in outcome ? outcome.error : outcome.kind}`;
}
