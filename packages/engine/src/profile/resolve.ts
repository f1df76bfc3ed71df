/** Works out a ticket's profile from the operator's rules and the repository's file (S-70, S-71). */
import type { Policy } from "../model/policy.ts";
import { type Profile, profileSchema } from "../model/profile.ts";
import { parseSettingsFile, type RepoSettings, SETTINGS_FILE, type SettingsFile } from "./settings-file.ts";

/** What the operator has said about repositories' settings. */
export interface ProfileRules {
  /** For the keys that no file sets. Its `model` goes with its `agent`. */
  defaults?: RepoSettings;
  /** What a repository's own file may choose, besides the defaults. In `network`, `*.name` covers that domain and `*` all. */
  agents?: string[];
  models?: string[];
  network?: string[];
  /** How long one run of `verify` may take; 30 by default. */
  verifyMinutes?: number;
  /** The operator's own file for a repository. It wins, key by key, and has no bounds. */
  operatorFile?(repoName: string): SettingsFile | null;
}

/** The text of `.superagent.toml` at the tip of the default branch, and of the ticket's base where that is another. */
export interface SettingsTexts {
  text: string | null;
  base?: { name: string; text: string | null };
}

/** What a branch other than the default one may set for the tickets that go into it. */
const COMMAND_KEYS = ["prepare", "prepare_inputs", "verify", "tests"] as const;

function commandsOf({ settings }: SettingsFile, onDefault: RepoSettings): RepoSettings {
  const commands = Object.fromEntries(COMMAND_KEYS.flatMap((key) => (key in settings ? [[key, settings[key]]] : [])));
  // One command's inputs say nothing about another's.
  const isOtherPrepare = "prepare" in settings && settings.prepare !== onDefault.prepare;
  return isOtherPrepare ? { prepare_inputs: [], ...commands } : commands;
}

function allowsHost(allowed: string[], host: string): boolean {
  const name = host.toLowerCase();
  return allowed.some((entry) => {
    if (entry.toLowerCase() === name) return true;
    // A wildcard never reaches this machine or its network: those take an entry of their own.
    const isDomain = /^(\*\.)?([a-z0-9-]+\.)+[a-z]{2,}$/.test(name);
    return isDomain && entry.startsWith("*") && name.endsWith(entry.slice(1).toLowerCase());
  });
}

/** The repository's settings without what the operator has not allowed, and a sentence for each such thing. */
function withinBounds(file: SettingsFile, overridden: RepoSettings, rules: ProfileRules, policy: Policy) {
  const { defaults = {}, agents = [], models = [], network = [] } = rules;
  const settings = { ...file.settings };
  const mistakes: string[] = [];
  const refuse = (key: keyof RepoSettings, what: string, setting: string) => {
    if (key in overridden) return;
    const quoted = what.replace(/[`\n]/g, " ").slice(0, 200);
    mistakes.push(`${file.placeOf(key)}: \`${quoted}\` does not count until the operator adds it to ${setting}.`);
  };
  if (settings.agent && ![defaults.agent, ...agents].includes(settings.agent)) {
    refuse("agent", settings.agent, "REPO_AGENTS");
    delete settings.agent;
    // The model was named for that agent.
    delete settings.model;
  }
  if (overridden.agent && overridden.agent !== (settings.agent ?? defaults.agent)) delete settings.model;
  if (settings.model && ![defaults.model, ...models].includes(settings.model)) {
    refuse("model", settings.model, "REPO_MODELS");
    delete settings.model;
  }
  const refused = settings.network?.filter((host) => !allowsHost(network, host)) ?? [];
  if (refused.length > 0) {
    refuse("network", refused.join(", "), "REPO_NETWORK");
    settings.network = settings.network?.filter((host) => allowsHost(network, host));
  }
  if (settings.max_cost && settings.max_cost >= policy.maxCost) delete settings.max_cost;
  if (settings.max_minutes && settings.max_minutes >= policy.maxMinutes) delete settings.max_minutes;
  return { settings, mistakes };
}

/** `fixedAgent` is that of a ticket which has one already; null stands for the default agent. */
export function resolveProfile(
  repoName: string,
  { text, base }: SettingsTexts,
  rules: ProfileRules,
  policy: Policy,
  fixedAgent?: string | null,
): Profile {
  const { defaults = {} } = rules;
  const operators = rules.operatorFile?.(repoName);
  const file = parseSettingsFile(text ?? "", SETTINGS_FILE);
  const own = withinBounds(file, operators?.settings ?? {}, rules, policy);
  const agentsWroteBase = base?.name.startsWith(policy.branchPrefix) ?? false;
  const onBase =
    base?.text && base.text !== text && !agentsWroteBase
      ? parseSettingsFile(base.text, `${SETTINGS_FILE} on ${base.name}`)
      : null;
  const chosen = { ...own.settings, ...(onBase && commandsOf(onBase, own.settings)), ...operators?.settings };
  const all = { ...defaults, ...chosen };

  const wantedAgent = chosen.agent === defaults.agent ? null : (chosen.agent ?? null);
  const agent = fixedAgent === undefined ? wantedAgent : fixedAgent;
  // A model's name means nothing to another agent.
  const model = (agent === wantedAgent ? chosen.model : undefined) ?? (agent === null ? defaults.model : undefined);
  return profileSchema.parse({
    prepare: all.prepare,
    prepareInputs: all.prepare_inputs,
    verify: all.verify || null,
    verifyMinutes: rules.verifyMinutes,
    tests: all.tests,
    selfReview: all.self_review,
    instructions: all.instructions || null,
    network: all.network,
    agent,
    model,
    base: all.base,
    draft: all.draft,
    reviewers: all.reviewers?.map((login) => login.replace(/^@/, "")),
    maxCost: all.max_cost,
    maxMinutes: all.max_minutes,
    agentsWroteBase,
    mistakes: [...file.mistakes, ...own.mistakes, ...(onBase?.mistakes ?? []), ...(operators?.mistakes ?? [])],
  });
}
