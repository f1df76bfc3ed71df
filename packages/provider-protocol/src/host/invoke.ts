import { spawn } from "node:child_process";
import type { Readable } from "node:stream";

export const LIMITS = { stdout: 1_048_576, stderr: 65_536, infoMs: 10_000, deployMs: 600_000, lingerMs: 2000 };

export interface Invocation {
  env: Record<string, string | undefined>;
  cwd?: string;
  timeoutMs: number;
  signal?: AbortSignal;
}

export interface Outcome {
  /** Null after a signal. */
  code: number | null;
  timedOut: boolean;
  stdout: string;
  stderr: string;
}

function capture(stream: Readable, limit: number): () => string {
  const chunks: Buffer[] = [];
  let size = 0;
  stream.on("data", (chunk: Buffer) => {
    if (size < limit) chunks.push(chunk);
    size += chunk.length;
  });
  return () => {
    stream.destroy();
    const text = Buffer.concat(chunks).toString("utf8", 0, limit);
    // A secret that was cut in two would no longer be recognised.
    return size > limit ? text.slice(0, text.lastIndexOf("\n") + 1) : text;
  };
}

/** H-5 to H-7: one process for one request. Nothing is judged or redacted here. */
export function invoke(path: string, input: string, { env, cwd, timeoutMs, signal }: Invocation): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    const child = spawn(path, [], { env, cwd, signal, killSignal: "SIGKILL" });
    const [stdout, stderr] = [capture(child.stdout, LIMITS.stdout), capture(child.stderr, LIMITS.stderr)];
    let timedOut = false;
    let timer = setTimeout(() => {
      timedOut = child.kill("SIGKILL");
    }, timeoutMs);
    const finish = (): void => {
      clearTimeout(timer);
      const output = { stdout: stdout(), stderr: stderr() };
      resolve({ code: child.exitCode, timedOut, ...(timedOut ? { stdout: "", stderr: "" } : output) });
    };
    child.on("close", finish).on("exit", () => {
      clearTimeout(timer);
      // A grandchild may hold the pipes for ever.
      timer = setTimeout(finish, timedOut ? 0 : LIMITS.lingerMs);
    });
    child.on("error", (error) => {
      clearTimeout(timer);
      reject(error);
    });
    child.stdin.on("error", () => {}).end(input);
  });
}
