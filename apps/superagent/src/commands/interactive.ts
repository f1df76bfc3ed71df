/** The commands that hand the terminal to another program. */
import { spawnSync } from "node:child_process";
import { loginCommand } from "@superagent/agents";
import { tabTag } from "@superagent/herdr-workers";
import { tabsFor } from "../router/hosts.ts";
import { buildAgent } from "../router/parts.ts";
import { loadConfiguration } from "../settings/load.ts";
import { createState } from "../state.ts";
import { print } from "../terminal.ts";
import { findTicket, openHistory } from "./lookup.ts";

const HINTS: Record<string, string> = {
  pi: "In pi, type /login and sign in, choose a model with /model, then type /quit.",
  gemini: "In Gemini CLI, sign in, then type /quit.",
  acp: "This is a shell with the agent's home. Run the agent's own sign-in, then exit.",
};

export function login(): void {
  // Signing in needs no repository.
  const configuration = loadConfiguration({ ...process.env, PI_SUPERAGENT_GITHUB_REPO: "any/any" });
  createState(configuration.state);
  const { command, args, env, cwd } = loginCommand(buildAgent(configuration));
  print(
    "This login is the agents' own, kept apart from yours. Open any address that it shows in your browser.",
    HINTS[configuration.settings.AGENT.replace(/:.*/s, "")] ?? "",
  );
  process.exitCode =
    spawnSync(command, args, { env: { ...env, TERM: process.env.TERM }, cwd, stdio: "inherit" }).status ?? 1;
}

export async function attach(reference: string): Promise<void> {
  const configuration = loadConfiguration(process.env);
  const { assignment, status } = findTicket(openHistory(configuration.state), reference);
  const elsewhere = "Its transcript is in the panel: `superagent panel`.";
  if (!assignment?.place) throw new Error(`That ticket has no worker just now (its status is ${status}). ${elsewhere}`);
  if (assignment.place !== "herdr" && assignment.place !== "tmux")
    throw new Error(`Its worker has no tab (${assignment.place}). ${elsewhere}`);
  const tabs = await tabsFor(configuration, assignment.place);
  const tab = (await tabs.list()).find(({ tag }) => tag === tabTag(configuration.state.directory, assignment.id));
  if (!tab) throw new Error(`Its tab is not in this ${tabs.name}. ${elsewhere}`);
  const [command, ...args] = (await tabs.focus(tab.id)) ?? [];
  if (!command) return;
  const { status: code, error } = spawnSync(command, args, { stdio: "inherit" });
  if (error) throw new Error(`${command} could not be started: ${error.message}`);
  process.exitCode = code ?? 1;
}
