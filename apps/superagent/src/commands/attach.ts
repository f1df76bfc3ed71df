import { spawnSync } from "node:child_process";
import { tabTag } from "@superagent/herdr-workers";
import { findTicket, openHistory } from "../lookup.ts";
import { tabsFor } from "../router/hosts.ts";
import { loadConfiguration } from "../settings/load.ts";

export async function attach(reference: string): Promise<void> {
  const configuration = loadConfiguration(process.env);
  const { assignment, status } = findTicket(openHistory(configuration.state), reference);
  const hint = "Its transcript is in the panel: `superagent panel`.";
  if (!assignment?.place) throw new Error(`That ticket has no worker just now (its status is ${status}). ${hint}`);
  if (assignment.place !== "herdr" && assignment.place !== "tmux")
    throw new Error(`Its worker has no tab (${assignment.place}). ${hint}`);
  const tabs = await tabsFor(configuration, assignment.place);
  const tab = (await tabs.list()).find(({ tag }) => tag === tabTag(configuration.state.directory, assignment.id));
  if (!tab) throw new Error(`Its tab is not in this ${tabs.name}. ${hint}`);
  const [command, ...args] = (await tabs.focus(tab.id)) ?? [];
  if (!command) return;
  const { status: code, error } = spawnSync(command, args, { stdio: "inherit" });
  if (error) throw new Error(`${command} could not be started: ${error.message}`);
  process.exitCode = code ?? 1;
}
