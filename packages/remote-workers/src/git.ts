import { spawn } from "node:child_process";
import { once } from "node:events";
import { Readable, type Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";

interface GitOptions {
  /** Lines, or a stream. */
  input?: string[] | Readable;
  /** Takes the output, which is then not returned. */
  output?: Writable;
  env?: Record<string, string>;
}

export type Git = (args: string[], options?: GitOptions) => Promise<string>;

/** Runs git in one repository, and returns its output without the last newline. */
export function gitIn(cwd: string, env: Record<string, string | undefined>): Git {
  return async (args, { input = [], output, env: more } = {}) => {
    const child = spawn("git", ["-c", "core.hooksPath=/dev/null", ...args], { cwd, env: { ...env, ...more } });
    const source = Array.isArray(input) ? Readable.from([input.map((line) => `${line}\n`).join("")]) : input;
    // If git stops reading, its exit code says why.
    pipeline(source, child.stdin).catch(() => {});
    const [stdout, stderr, [code]] = await Promise.all([
      output ? pipeline(child.stdout, output).then(() => "") : text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    if (code !== 0) throw new Error(`git ${args[0]} failed: ${stderr.trim().slice(-500)}`);
    return stdout.replace(/\n$/, "");
  };
}

export const linesOf = (output: string): string[] => output.split("\n").filter(Boolean);

/** Revisions to leave out, with their history. */
export const not = (revisions: string[]): string[] => revisions.map((revision) => `^${revision}`);
