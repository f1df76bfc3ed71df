import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import { type Extras, runConfined } from "@superagent/agents";
import { redact } from "@superagent/engine";
import type { Workspace } from "./workspace.ts";

const LONGEST_LOG = 12_000;

export interface CommandResult {
  ok: boolean;
  /** "exited with code 1", for example. It holds none of the command's own words. */
  how: string;
  /** The end of all that it wrote. */
  log: string;
  ms: number;
}

interface CommandOptions extends Extras {
  minutes: number;
  /** Only for code that no agent wrote. */
  openNetwork?: boolean;
  /** Gets the command and then its output as it comes, as plain text. */
  show?(text: string): void;
}

/** Runs a repository's shell command in a workspace: in the sandbox, with no model key. */
export async function runCommand(
  workspace: Workspace,
  command: string,
  options: CommandOptions,
): Promise<CommandResult> {
  const { settings, site, checkout, signal } = workspace;
  const { minutes, show } = options;
  const showLine = (line: string) =>
    show?.(`${redact(stripVTControlCharacters(line), settings.secrets).replace(/[^\P{Cc}\n\t]/gu, "")}\n`);
  showLine(`$ ${command}`);
  const env = {
    PI_SUPERAGENT_REPO: checkout.repoName,
    PI_SUPERAGENT_TICKET: checkout.ticket ?? "",
    PI_SUPERAGENT_DIR: site.workspace,
    ...options.env,
  };
  const began = performance.now();
  // Without -e, only the last of several lines would decide the result.
  const argv = ["sh", "-c", `exec sh ${command.includes("\n") ? "-ec" : "-c"} "$0" 2>&1`, command];
  const { child, exited, end } = await runConfined(settings, site, argv, {
    ...options,
    env,
    stdio: ["ignore", "pipe", "pipe"],
    signal,
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (text: string) => {
      // More is kept than is shown, since half a secret would no longer be recognised.
      output = (output + text).slice(-3 * LONGEST_LOG);
    });
  }
  if (show && child.stdout) createInterface({ input: child.stdout }).on("line", showLine);
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    void end(0);
  }, minutes * 60_000);
  const { code } = await exited.finally(() => clearTimeout(timer));
  signal.throwIfAborted();

  const how = code === null || code === 137 ? "was killed, perhaps for want of memory" : `exited with code ${code}`;
  return {
    ok: code === 0 && !isLate,
    how: isLate ? `did not end within ${minutes} minutes` : how,
    log: redact(stripVTControlCharacters(output), settings.secrets).slice(-LONGEST_LOG).trim(),
    ms: Math.round(performance.now() - began),
  };
}
