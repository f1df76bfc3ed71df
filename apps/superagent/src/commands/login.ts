import { spawnSync } from "node:child_process";
import { loginCommand } from "@superagent/agents";
import { buildAgent } from "../router/adapters.ts";
import { loadConfiguration } from "../settings/load.ts";
import { createState } from "../state.ts";
import { print } from "../terminal.ts";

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
