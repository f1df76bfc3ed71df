import { messageOf } from "@superagent/engine";
import { stripControls } from "./terminal.ts";

/** Runs a command. If it fails, that is printed, and sets the exit code. */
export async function reportFailure(command: () => Promise<unknown>): Promise<void> {
  // A reader such as `head` may leave early.
  process.stdout.on("error", () => process.exit(0));
  try {
    await command();
  } catch (error) {
    const { all = [error], fix, exitCode } = error as { all?: unknown[]; fix?: string; exitCode?: number };
    for (const one of all) process.stderr.write(`${stripControls(messageOf(one))}\n`);
    process.exitCode = fix === undefined ? (exitCode ?? 1) : 3;
  }
}
