/** Reads commands as people really send them (S-23). */
import type { Trigger } from "./model/conversation.ts";

const COMMANDS = ["stop", "publish", "approve"] as const;
export type Command = (typeof COMMANDS)[number];

const FENCE = /^(`{3,}|~{3,})\w*$/;
/** The line with which a mail program introduces what it quotes. */
const ATTRIBUTION = /^On .*wrote:$/;

/** The first line that is the writer's own: not blank, and not quoted. A code block counts if it is one line long. */
function firstOwnLine(text: string): string {
  const lines = text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith(">") && !ATTRIBUTION.test(line));
  const [first = "", second = "", third = "```"] = lines;
  return FENCE.test(first) && FENCE.test(third) ? second : first;
}

/**
 * The command that a text gives, if any. It is the whole of the writer's first own line, in any case, apart from code
 * marks, emphasis, a closing `.` or `!`, and one of the agent's `names` before or after it.
 */
export function parseCommand(text: string, names: string[] = []): Command | null {
  const wordsOf = (line: string) =>
    line
      .toLowerCase()
      .split(/[\s`*_,:!。！]|\.(?!\/)/)
      .filter(Boolean)
      .join(" ");
  const line = wordsOf(firstOwnLine(text));
  const forms = (command: string) => [
    command,
    ...names.map(wordsOf).flatMap((name) => [`${name} ${command}`, `${command} ${name}`]),
  ];
  return COMMANDS.find((command) => forms(`/${command}`).includes(line)) ?? null;
}

/** The command in a comment, a review's text or one of its inline comments. */
export function commandOf({ kind, text, inline = [], agentNames, edit }: Trigger): Command | null {
  if ((kind !== "comment" && kind !== "review") || edit?.addsCommand === false) return null;
  const texts = [text, ...inline.map((comment) => comment.text)];
  return texts.map((one) => parseCommand(one, agentNames)).find(Boolean) ?? null;
}
