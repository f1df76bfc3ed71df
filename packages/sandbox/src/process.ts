import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";

const STDERR_TAIL_LENGTH = 3000;

/** A program to spawn as it is, with no shell and no other environment. */
export interface Command {
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd: string;
}

export type Stdio = Exclude<StdioOptions, string>;

export interface RunningProcess {
  child: ChildProcess;
  /** How it ended, with the end of what it wrote to stderr. */
  exited: Promise<{ code: number | null; reason: string }>;
  /** In a sandbox with a network: the variables that lead to its proxy. */
  proxyEnv?: Record<string, string>;
  /** Waits this long for it to end by itself, then kills it. */
  end(graceMs: number): Promise<void>;
}

/** bubblewrap's child dies with it only once it has set the sandbox up, so an early kill must reach both. */
function killWithChildren(child: ChildProcess): void {
  // Stopped, it cannot start another meanwhile.
  if (!child.pid || !child.kill("SIGSTOP")) return;
  try {
    const children = readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, "utf8");
    for (const pid of children.match(/\d+/g) ?? []) process.kill(Number(pid), "SIGKILL");
  } catch {
    // Only Linux lists them, and one may have ended.
  }
  child.kill("SIGKILL");
}

export function launch(
  { command, args, env, cwd }: Command,
  stdio: StdioOptions,
  signal?: AbortSignal,
): RunningProcess {
  const child = spawn(command, args, { env, cwd, stdio });
  const kill = () => killWithChildren(child);
  if (signal?.aborted) kill();
  signal?.addEventListener("abort", kill, { once: true });
  child.on("exit", () => signal?.removeEventListener("abort", kill));
  let output = "";
  child.stderr?.setEncoding("utf8").on("data", (text: string) => {
    output = (output + text).slice(-STDERR_TAIL_LENGTH);
  });
  for (const stream of child.stdio) stream?.on("error", () => {});
  const exited: RunningProcess["exited"] = new Promise((resolve) => {
    child.on("error", (error) => child.pid === undefined && resolve({ code: null, reason: error.message }));
    child.on("exit", (code, signalName) => {
      const settle = () => {
        clearTimeout(timer);
        // Whatever outlived the kill may hold the pipes, and their readers would never end.
        if (signalName) for (const stream of child.stdio) stream?.destroy();
        // bubblewrap reports a signal as the exit code 128 plus its number.
        const how = signalName || code === 137 ? `was killed (${signalName ?? "SIGKILL"})` : `exited with code ${code}`;
        resolve({ code, reason: `${how}. ${stripVTControlCharacters(output).trim()}`.trim() });
      };
      // A child that it left behind may hold the pipes open for ever.
      const timer = setTimeout(settle, 1000);
      child.on("close", settle);
    });
  });
  return {
    child,
    exited,
    async end(graceMs) {
      const timer = setTimeout(kill, graceMs);
      await exited;
      clearTimeout(timer);
    },
  };
}
