import { type RunOutcome, redact, type TranscriptEntry } from "@superagent/engine";

const MAX_ENTRY_LENGTH = 20_000;

/** Secrets are removed before the text is cut, since half a secret would no longer be recognised. */
export function transcriptEntry(role: TranscriptEntry["role"], text: string, secrets: string[]): TranscriptEntry {
  const safe = redact(text, secrets);
  return { at: Date.now(), role, text: safe.length > MAX_ENTRY_LENGTH ? `${safe.slice(0, MAX_ENTRY_LENGTH)}…` : safe };
}

export function describeOutcome(outcome: RunOutcome): string {
  if (outcome.kind === "report") return `Reported ${outcome.report.status}: ${outcome.report.summary}`;
  return `The run ended: ${"error" in outcome ? outcome.error : outcome.kind}`;
}
