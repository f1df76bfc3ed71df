import { randomUUID } from "node:crypto";
import { removeFolder } from "@superagent/agents";
import type { Profile } from "@superagent/engine";
import { killMarkedProcesses } from "../processes.ts";
import { Workspace } from "./workspace.ts";

const COPY_ID_VARIABLE = "SUPERAGENT_COPY";

/**
 * Makes a new clone at the base's tip, with a home and caches of its own, for the time that `use` takes. It comes from
 * the mirror, and has nothing of the ticket's workspace. `ticket` is empty for one that tickets will share.
 */
export async function withCleanCopy<T>(
  { settings, checkout, signal }: Pick<Workspace, "settings" | "checkout" | "signal">,
  { directory, profile, ticket = checkout.ticket }: { directory: string; profile: Profile; ticket?: string },
  use: (copy: Workspace) => Promise<T>,
): Promise<T> {
  const id = randomUUID();
  const marked = { ...settings, env: { ...settings.env, [COPY_ID_VARIABLE]: id } };
  const atBase = { ...checkout, ticket, branchTip: null, byPeople: !profile.agentsWroteBase };
  await removeFolder(directory);
  try {
    const copy = new Workspace(directory, marked, atBase, signal);
    await copy.update(atBase);
    return await use(copy);
  } finally {
    if (!settings.sandbox) await killMarkedProcesses(id, COPY_ID_VARIABLE);
    await removeFolder(directory);
  }
}

/** The commit of the base from which `commit` branches off. Null if there is none. */
export async function forkPoint(workspace: Workspace, commit: string): Promise<string | null> {
  const script = 'git --no-replace-objects merge-base "$baseTip" "$1" 2>/dev/null || true';
  return (await workspace.script(script, [commit])).trim() || null;
}
