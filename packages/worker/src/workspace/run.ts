/** What is done to the workspace before and after a run. */
import { type Checkout, messageOf, type RunOutcome } from "@superagent/engine";
import type { WorkerSetup } from "../link/messages.ts";
import type { WorkerOptions } from "../options.ts";
import type { Workspace } from "./workspace.ts";

/** Restores saved work, creates or updates the clone, and runs `PREPARE`. Returns news for the agent. */
export async function fillWorkspace(
  workspace: Workspace,
  checkout: Checkout,
  { prepare }: WorkerSetup,
  { fetch, restore }: WorkerOptions,
  signal: AbortSignal,
): Promise<string[]> {
  const local = (await fetch?.(checkout, signal)) ?? checkout;
  const news = restore && !workspace.exists ? [await restore(workspace, local, signal)] : [];
  news.push(await workspace.update(local));
  if (prepare) news.push(await workspace.prepare(prepare));
  return news;
}

/** Adds the workspace's commits to a report of `ready`. */
export async function attachWork(
  outcome: RunOutcome,
  workspace: Workspace | undefined,
  { exportCommits }: WorkerOptions,
  signal: AbortSignal,
): Promise<RunOutcome> {
  if (outcome.kind !== "report" || outcome.report.status !== "ready") return outcome;
  try {
    return { ...outcome, work: await workspace?.collect(exportCommits) };
  } catch (error) {
    signal.throwIfAborted();
    return {
      kind: "error",
      error: `Its commits cannot be read: ${messageOf(error)}`,
    };
  }
}
