/** Runs the operator's `NOTIFY` command. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { finished } from "node:stream/promises";
import { messageOf, type RouterEvent } from "@superagent/engine";
import pLimit from "p-limit";
import type { Configuration } from "../settings/load.ts";
import { oneLine } from "../terminal.ts";

const TIMEOUT_MS = 30_000;
const COMMANDS_AT_ONCE = 8;

function concernsOperator({ event, ticket, fields }: RouterEvent): boolean {
  // Whoever interrupts an agent is at its tab already.
  if (event === "ticket.waiting") return ticket.needsPerson && fields.reason !== "interrupted";
  return event === "pull.ready" || event === "health.changed" || event === "budget.daily";
}

function summaryOf({ ticket, text }: RouterEvent): string {
  const subject = ticket
    ? `${ticket.thread.repoName}#${ticket.thread.number} ${oneLine(ticket.thread.title, 80)}`
    : "superagent";
  return `${subject}: ${oneLine(text, 300)}`;
}

/** Rejects, with the cause, unless the command exits 0 in time. People's text reaches it only as data. */
export async function runNotifyCommand(
  command: string,
  { env, state }: Configuration,
  event: RouterEvent,
  signal: AbortSignal,
): Promise<void> {
  const child = spawn("/bin/sh", ["-c", command], {
    env: { ...env, SUPERAGENT_SUMMARY: summaryOf(event) },
    cwd: state.directory,
    // A process group of its own lets a time-out end all that it started.
    detached: true,
    stdio: ["pipe", "ignore", "pipe"],
  });
  let output = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    output = (output + text).slice(-10_000);
  });
  // A command need not read its input.
  child.stdin.on("error", () => {}).end(`${JSON.stringify(event)}\n`);

  let killReason = "";
  const kill = (why: string): void => {
    killReason = why;
    try {
      if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      // It has just ended by itself.
    }
  };
  const timer = setTimeout(kill, TIMEOUT_MS, `did not end within ${TIMEOUT_MS / 1000} s`);
  const onAbort = () => kill("was ended with the router");
  signal.addEventListener("abort", onAbort);
  try {
    // What a finished command left in the background, a browser say, is not waited for and not ended.
    const [code, signalName] = await once(child, "exit");
    if (code === 0) return;
    await finished(child.stderr, { signal: AbortSignal.timeout(1000) }).catch(() => {});
    throw new Error(`NOTIFY ${killReason || `exited with ${code ?? signalName}`}. ${output}`.trim());
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", onAbort);
  }
}

/**
 * Gives a listener that runs the command for the events that concern the operator, and waits for none. `onResult` gets
 * each run's error, or null.
 */
export function createNotifier(
  configuration: Configuration,
  onResult: (error: string | null) => void,
  signal: AbortSignal,
): (event: RouterEvent) => void {
  const command = configuration.settings.NOTIFY;
  const limit = pLimit(COMMANDS_AT_ONCE);
  return (event) => {
    if (!command || !concernsOperator(event)) return;
    limit(() => (signal.aborted ? undefined : runNotifyCommand(command, configuration, event, signal))).then(
      () => onResult(null),
      (error: unknown) => onResult(messageOf(error)),
    );
  };
}
