/** The hidden last line by which the router knows its own comments. */

import type { Forge } from "../repo.ts";

type BodyLimit = Pick<Forge, "name" | "maxBodyLength">;

/** Kept free for the line that closes a code block which the cut left open. */
const FENCE_ROOM = 100;
/** pi-superagent's markers have no id. */
const LAST_LINE = /(?:^|\n)<!-- superagent(?::(\w+))? -->$/;

/** The id in a comment's marker: empty for a marker with none, null with no marker. */
export function markerOf(body: string): string | null {
  const match = LAST_LINE.exec(body.trimEnd().slice(-200));
  return match && (match[1] ?? "");
}

/** The id in the marker of a step's issue. `parent` is the number of the plan's thread. */
export function stepMarker(parent: number, key: string): string {
  return `step_${parent}_${key}`;
}

export function stepOf(body: string): { parent: number; key: string } | null {
  const [, parent, key] = /^step_(\d+)_(\w+)$/.exec(markerOf(body) ?? "") ?? [];
  return key ? { parent: Number(parent), key } : null;
}

/** `text` and then `ending`, with no marker in the text, within the forge's limit. */
export function fitBody(text: string, ending: string, forge: BodyLimit): string {
  const cutNote = `\n\n_(Cut short here: ${forge.name} takes no longer text.)_`;
  // Removing one marker can form another, so what is left of any is broken up.
  const plain = text.replace(/<!--\s*superagent[^>]{0,100}-->/g, "").replace(/<!--(?=\s*superagent)/g, "&lt;!--");
  const room = forge.maxBodyLength - ending.length - cutNote.length - FENCE_ROOM;
  if (plain.length <= room) return `${closeCodeBlock(plain)}\n\n${ending}`;
  const longest = plain.slice(0, room);
  const lineEnd = longest.lastIndexOf("\n");
  const cut = lineEnd > longest.length - 2000 ? longest.slice(0, lineEnd) : longest.replace(/[\ud800-\udbff]$/, "");
  return `${closeCodeBlock(cut)}${cutNote}\n\n${ending}`;
}

/** An open code block would swallow what follows it. */
function closeCodeBlock(text: string): string {
  let open = "";
  for (const [, fence = "", rest] of text.matchAll(/^ {0,3}(`{3,90}|~{3,90})(.*)$/gm)) {
    if (!open) open = rest?.includes("`") ? "" : fence;
    else if (fence.startsWith(open) && !rest?.trim()) open = "";
  }
  return open ? `${text}\n${open}` : text;
}

export function noticeBody(
  id: string,
  text: string,
  sharedAccount: boolean,
  forge: BodyLimit,
  mention?: string,
): string {
  return fitBody(
    sharedAccount ? `🤖 **superagent** (the agent, on this account):\n\n${text}` : text,
    `${mention ? `@${mention}\n\n` : ""}<!-- superagent:${id} -->`,
    forge,
  );
}
