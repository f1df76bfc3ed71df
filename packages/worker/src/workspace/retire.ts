import { mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type AgentSettings, removeFolder } from "@superagent/agents";
import { Workspace } from "./workspace.ts";

/** Removes a ticket's directory, having saved to `bundle` whatever was never pushed. If that fails, it stays (S-36). */
export async function retireWorkspace(
  directory: string,
  settings: AgentSettings,
  bundle: string,
  signal: AbortSignal,
  onSaved: () => void = () => {},
): Promise<void> {
  await mkdir(dirname(bundle), { recursive: true });
  const workspace = await Workspace.reopen(directory, settings, signal);
  await workspace?.repair();
  if (await workspace?.save(bundle)) onSaved();
  await removeWorkspace(directory);
}

export async function removeWorkspace(directory: string): Promise<void> {
  // This goes first, so that after a crash a half-removed workspace is not saved over the complete bundle.
  await rm(join(directory, "checkout.json"), { force: true });
  await removeFolder(directory);
}
