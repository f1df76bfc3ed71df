/** What differs by repository: the operator's rules for profiles, and the agent that each profile gets. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { type AgentSettings, watchSecrets } from "@superagent/agents";
import { type Profile, type ProfileRules, parseSettingsFile, type SettingsFile } from "@superagent/engine";
import { type Configuration, readTextFile } from "../settings/load.ts";
import { buildAgent } from "./adapters.ts";

export interface Repositories {
  rules: ProfileRules;
  agentFor(repoName: string, profile: Profile): AgentSettings;
  /** Those of the operator's files and of the agents, as far as they have been used. */
  secrets(): string[];
}

/** Forges ignore the case of a repository's name, so its file may be written in any. */
function entryNamed(folder: string, name: string): string | undefined {
  return existsSync(folder) ? readdirSync(folder).find((one) => one.toLowerCase() === name.toLowerCase()) : undefined;
}

export function buildRepositories(configuration: Configuration): Repositories {
  const { settings, state } = configuration;
  const given = new Set<string>();
  const watchers = new Map<string, () => string[]>();

  /** Read each time, so that a change needs no restart. */
  function operatorFile(repoName: string): SettingsFile | null {
    const [owner = "", name] = repoName.split("/");
    const folder = entryNamed(state.repos, owner);
    const found = folder && entryNamed(join(state.repos, folder), `${name}.toml`);
    if (!folder || !found) return null;
    const label = `The operator's repos/${folder}/${found}`;
    const file = parseSettingsFile(readTextFile(join(state.repos, folder, found), label), label, {
      allowSecrets: true,
    });
    for (const secret of Object.values(file.secrets)) given.add(secret);
    return file;
  }
  // A ticket from before a restart may publish before anything else has read its repository's secrets.
  [...settings.GITHUB_REPO, ...settings.GITEA_REPO].forEach(operatorFile);

  return {
    rules: {
      defaults: {
        agent: settings.AGENT,
        model: settings.WORKER_MODEL,
        prepare: settings.PREPARE,
        verify: settings.VERIFY,
      },
      agents: settings.REPO_AGENTS,
      models: settings.REPO_MODELS,
      network: [...(settings.NETWORK ?? []), ...(settings.REPO_NETWORK ?? [])],
      verifyMinutes: settings.VERIFY_MINUTES,
      operatorFile,
    },
    agentFor(repoName, profile) {
      const chosen = {
        AGENT: profile.agent ?? settings.AGENT,
        WORKER_MODEL: profile.model ?? undefined,
        NETWORK: [...(settings.NETWORK ?? []), ...profile.network],
      };
      const agent = buildAgent({ ...configuration, settings: { ...settings, ...chosen } });
      if (!watchers.has(agent.agent)) watchers.set(agent.agent, watchSecrets(agent));
      const secrets = operatorFile(repoName)?.secrets ?? {};
      return { ...agent, env: { ...agent.env, ...secrets }, secrets: [...agent.secrets, ...Object.values(secrets)] };
    },
    secrets: () => [...given, ...[...watchers.values()].flatMap((watch) => watch())],
  };
}
