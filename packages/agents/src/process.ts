import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import type { Command } from "./agent.ts";

const KEPT_OUTPUT = 3000;

export interface Running {
  child: ChildProcess;
  /** How it ended, with the end of what it wrote to stderr. */
  exited: Promise<{ code: number | null; reason: string }>;
  /** Waits this long for it to end by itself, then kills it. */
  end(graceMs: number): Promise<void>;
}

export function launch({ command, args, env, cwd }: Command, stdio: StdioOptions, signal?: AbortSignal): Running {
  const child = spawn(command, args, { env, cwd, stdio, signal, killSignal: "SIGKILL" });
  let output = "";
  child.stderr?.setEncoding("utf8").on("data", (text: string) => {
    output = (output + text).slice(-KEPT_OUTPUT);
  });
  for (const stream of child.stdio) stream?.on("error", () => {});
  const exited: Running["exited"] = new Promise((resolve) => {
    child.on("error", (error) => child.pid === undefined && resolve({ code: null, reason: error.message }));
    child.on("exit", (code, signalName) => {
      const settle = () => {
        clearTimeout(timer);
        // The fence passes a signal on as 128 plus its number.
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
      const timer = setTimeout(() => child.kill("SIGKILL"), graceMs);
      await exited;
      clearTimeout(timer);
    },
  };
}
