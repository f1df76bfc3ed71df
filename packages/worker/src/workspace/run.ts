/** What is done to the workspace before and after a run. */
import { type Checkout, messageOf, type Profile, type RunOutcome, type Work } from "@superagent/engine";
import { readChanges } from "../gates/changes.ts";
import type { WorkerOptions } from "../options.ts";
import { prepareOnce } from "../prepare/once.ts";
import type { Preparation } from "../prepare/prepare.ts";
import type { Workspace } from "./workspace.ts";

/** Gives the checkout as it is on this machine, and restores what a worker elsewhere saved. Returns news for the agent. */
export async function restoreWorkspace(
  workspace: Workspace,
  checkout: Checkout,
  { fetch, restore }: WorkerOptions,
): Promise<{ local: Checkout; news: string }> {
  const local = (await fetch?.(checkout, workspace.signal)) ?? checkout;
  return { local, news: restore && !workspace.exists ? await restore(workspace, local, workspace.signal) : "" };
}

/** Restores saved work, creates or updates the clone, and prepares it. Returns news for the agent. */
export async function fillWorkspace(
  workspace: Workspace,
  { checkout, isRetry = false }: { checkout: Checkout; isRetry?: boolean },
  preparation: Preparation,
  options: WorkerOptions,
): Promise<string[]> {
  const { local, news } = await restoreWorkspace(workspace, checkout, options);
  const updated = await workspace.update(local);
  const prepared = await prepareOnce(workspace, preparation, isRetry);
  if (prepared) void options.emit({ type: "prepared", error: prepared.error });
  return [news, updated, prepared?.news ?? ""];
}

async function collect(workspace: Workspace, profile: Profile, { exportCommits }: WorkerOptions): Promise<Work> {
  const work = await workspace.collect(exportCommits);
  if (!work.bundle || !work.head) return work;
  const { agent, model = null } = workspace.settings;
  // The rest of an `acp:` agent is a command line, which is the operator's own business.
  const madeBy = { agent: agent.split(":")[0] ?? agent, model };
  return { ...work, madeBy, changes: (await readChanges(workspace, work.head, profile)).notable };
}

/** Adds the workspace's commits to a report of `ready`. */
export async function attachWork(
  outcome: RunOutcome,
  workspace: Workspace | undefined,
  profile: Profile,
  options: WorkerOptions,
  signal: AbortSignal,
): Promise<RunOutcome> {
  if (outcome.kind !== "report" || outcome.report.status !== "ready") return outcome;
  try {
    return { ...outcome, work: workspace && (await collect(workspace, profile, options)) };
  } catch (error) {
    signal.throwIfAborted();
    return {
      kind: "error",
      error: `Its commits cannot be read: ${messageOf(error)}`,
    };
  }
}
