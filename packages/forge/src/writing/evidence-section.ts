/**
 * The part of a description that only the router writes (S-78). It comes first, so that nothing which the agent leaves
 * open, such as an HTML comment, can hide it. `fitBody` takes its markers out of the agent's text.
 */
import type { Forge } from "../repo.ts";
import { checksumOf, matchesChecksum } from "../text/checksums.ts";
import { fitBody } from "../text/markers.ts";

const START = "<!-- superagent evidence -->";
const END = "<!-- superagent evidence ends -->";
const ENDING = "_The router wrote this section, and none of what follows it._\n\n---";
/** What the agent's text leaves free for it. */
export const EVIDENCE_ROOM = 12_000;
const LEAST_ROOM = 600;

/** A person may have written above it. A section that they have edited is their text, like the rest. */
function split(body: string): { before: string; after: string } {
  const start = body.indexOf(START);
  const end = body.indexOf(END, start);
  if (start < 0 || end < 0 || !matchesChecksum(body.slice(start + START.length, end)))
    return { before: "", after: body };
  return { before: body.slice(0, start), after: body.slice(end + END.length).replace(/^(\r?\n){1,2}/, "") };
}

export function withoutEvidence(body: string): string {
  const { before, after } = split(body);
  return before + after;
}

function frame(text: string): string {
  return `${START}\n\n${text}\n${checksumOf(text)}\n${END}\n\n`;
}

/** `body` with this evidence in place of any that it has. */
export function withEvidence(body: string, evidence: string, forge: Forge): string {
  const { before, after } = split(body);
  const room = forge.maxBodyLength - before.length - after.length - frame("").length;
  if (room < LEAST_ROOM) return before + after;
  return before + frame(fitBody(evidence, ENDING, { ...forge, maxBodyLength: room })) + after;
}

/** `current` with its evidence kept, and `body` in place of the rest. */
export function keepingEvidence(current: string, body: string): string {
  const { before, after } = split(current);
  return current.slice(before.length, current.length - after.length) + body;
}
