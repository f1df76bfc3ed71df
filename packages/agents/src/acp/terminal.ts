/** A tab for an agent that has no screen of its own: its transcript, and a line to type into. */
import { clearLine, createInterface, cursorTo } from "node:readline";
import { stripVTControlCharacters, styleText } from "node:util";
import type { TranscriptEntry } from "@superagent/engine";

const RESULT_LINES = 8;
const STYLES = {
  prompt: ["cyan", "▌ "],
  person: ["bold", ""],
  agent: ["reset", ""],
  tool: ["yellow", "⏵ "],
  result: ["dim", "  "],
  note: ["magenta", "· "],
} as const;

export interface Terminal {
  show(entry: Pick<TranscriptEntry, "role" | "text">): void;
}

export function openTerminal(typed: (text: string) => void, interrupt: () => void): Terminal {
  const { stdin, stdout } = process;
  const input = createInterface({ input: stdin, output: stdout, prompt: "> " });
  // When the tab is closed, readline fails to reset the terminal. SIGHUP ends the worker, and gives the true reason.
  input.on("error", () => {});
  input.on("SIGINT", interrupt).on("line", (line) => {
    if (line.trim()) typed(line);
    input.prompt();
  });
  stdin.on("keypress", (_, key?: { name?: string }) => key?.name === "escape" && interrupt());
  const show: Terminal["show"] = ({ role, text }) => {
    const [style, mark] = STYLES[role];
    const lines = stripVTControlCharacters(text)
      .replace(/[^\P{Cc}\n\t]/gu, "")
      .trimEnd()
      .split("\n");
    if (role === "result" && lines.length > RESULT_LINES)
      lines.splice(RESULT_LINES, Infinity, `… ${lines.length - RESULT_LINES} more lines`);
    clearLine(stdout, 0);
    cursorTo(stdout, 0);
    stdout.write(`${lines.map((line) => styleText(style, mark + line)).join("\n")}\n${role === "tool" ? "" : "\n"}`);
    input.prompt(true);
  };
  show({ role: "note", text: "Type to talk to the agent. Esc interrupts it." });
  return { show };
}
