import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf, SetupError } from "@superagent/engine";
import { closest } from "fastest-levenshtein";
import { type Env, expandHome, type State, statePaths } from "../state.ts";
import { type ConfigFile, decode, parseConfig } from "./config-file.ts";
import { apiUrlFor } from "./github-host.ts";
import { PREFIX, type Settings, settingShapes } from "./schema.ts";

export interface Configuration {
  state: State;
  settings: Settings;
  /** The environment, over the file's other variables: a background job gets its API key that way. */
  env: Env;
  warnings: string[];
}

/** Several things to mend, so that they need not be found one restart at a time. */
export class SetupErrors extends SetupError {
  constructor(readonly all: SetupError[]) {
    super(all[0]?.message ?? "", all[0]?.fix ?? "");
  }
}

export function problemsIn(error: unknown): { problem: string; fix: string }[] {
  if (!(error instanceof SetupError)) return [];
  return (error instanceof SetupErrors ? error.all : [error]).map(({ message, fix }) => ({ problem: message, fix }));
}

const NEEDS: [given: keyof Settings, needed: keyof Settings][] = [
  ["GITHUB_APP_ID", "GITHUB_APP_KEY_FILE"],
  ["GITHUB_APP_KEY_FILE", "GITHUB_APP_ID"],
  ["GITEA_REPO", "GITEA_URL"],
  ["GITEA_REPO", "GITEA_TOKEN_FILE"],
  ["GITEA_URL", "GITEA_REPO"],
  ["WEBHOOK_PORT", "WEBHOOK_SECRET_FILE"],
];

export function readTextFile(file: string, what: string): string {
  try {
    return decode(readFileSync(file));
  } catch (error) {
    throw new SetupError(`${what} cannot be read: ${messageOf(error)}.`, "Correct its path or its permissions.");
  }
}

/** Empty while there is no config.env. */
export function configText(file: string): string {
  return existsSync(file) ? readTextFile(file, "config.env") : "";
}

/** Reads the environment, then `config.env` or `text` in its place. Throws every bad value at once, each with its line. */
export function loadConfiguration(given: Env, text?: string): Configuration {
  const state = statePaths(given);
  const file: ConfigFile = parseConfig(text ?? configText(state.config));
  const shapes = settingShapes(given, state.directory);
  const where = (name: string) =>
    given[name] ? "in the environment" : `${state.config}, line ${file.values.get(name)?.line}`;
  const env: Env = { ...Object.fromEntries([...file.values].map(([name, { value }]) => [name, value])), ...given };
  // Like every path in the file, it is read from the state directory.
  if (env.NODE_EXTRA_CA_CERTS)
    env.NODE_EXTRA_CA_CERTS = resolve(
      given.NODE_EXTRA_CA_CERTS ? "" : state.directory,
      expandHome(env.NODE_EXTRA_CA_CERTS, env),
    );
  const errors = file.mistakes.map(
    ({ line, problem, fix }) => new SetupError(`${state.config}, line ${line}: ${problem}`, fix),
  );

  const settings: Record<string, unknown> = {};
  const named = new Set<string>();
  for (const [name, shape] of Object.entries(shapes)) {
    const full = PREFIX + name;
    // Only BOTS has a default that someone may want to empty.
    const value =
      (given[full] || file.values.get(full)?.value)?.trim() ||
      (name === "BOTS" && env[full] !== undefined ? "" : undefined);
    // Gitea can live under a path, which in a repository's address would pass for its owner.
    const site = name === "GITEA_REPO" && settings.GITEA_URL;
    const { data, error } = shape.safeParse(site ? value?.replaceAll(`${site}/`, "https://gitea/") : value);
    settings[name] = data;
    if (value !== undefined) named.add(name);
    if (error)
      errors.push(
        new SetupError(
          `${full} (${where(full)}) cannot be ${JSON.stringify(value?.slice(0, 80))}.`,
          `Make it ${error.issues[0]?.message}.`,
        ),
      );
  }
  if (!named.has("GITHUB_REPO") && !named.has("GITEA_REPO") && !named.has("GITEA_URL")) {
    const fix = `Run \`superagent init\`, or set it or ${PREFIX}GITEA_REPO in ${state.config}.`;
    errors.push(new SetupError(`${PREFIX}GITHUB_REPO is not set.`, fix));
  }
  // A repository given by its web address names its server, and a token for that one must not go to github.com.
  const webAddress = /https?:\/\/[^\s,]+/.exec(env[`${PREFIX}GITHUB_REPO`] ?? "")?.[0];
  if (webAddress && !env[`${PREFIX}GITHUB_API_URL`] && !file.values.get(`${PREFIX}GITHUB_API_URL`)?.value)
    settings.GITHUB_API_URL = apiUrlFor(webAddress) ?? settings.GITHUB_API_URL;
  const needs: typeof NEEDS = String(settings.WORKERS).startsWith("provider:")
    ? [...NEEDS, ["WORKERS", "RELAY_URL"]]
    : NEEDS;
  // Agents would be given a token that is meant for Gitea as GitHub's.
  const gitHubOnly: typeof NEEDS = named.has("GITEA_REPO") ? [["WORKER_TOKEN_FILE", "GITHUB_REPO"]] : [];
  for (const [name, needed] of [...needs, ...gitHubOnly]) {
    if (!named.has(name) || named.has(needed)) continue;
    errors.push(
      new SetupError(
        `${PREFIX}${name} (${where(PREFIX + name)}) needs ${PREFIX}${needed}.`,
        `Set it in ${state.config}.`,
      ),
    );
  }
  if (settings.WEBHOOK_PORT && settings.WEBHOOK_PORT === settings.PANEL_PORT) {
    errors.push(
      new SetupError(
        `${PREFIX}WEBHOOK_PORT (${where(`${PREFIX}WEBHOOK_PORT`)}) is the panel's port.`,
        "Give webhooks a port of their own.",
      ),
    );
  }

  const known = Object.keys(shapes).map((name) => PREFIX + name);
  const warnings = Object.keys(env).flatMap((name) => {
    if (name === `${PREFIX}STATE`)
      return file.values.has(name) && !given[name]
        ? `${name} (${where(name)}) counts only in the environment. Set it there.`
        : [];
    const isMeant = name.toUpperCase().startsWith(PREFIX) || (file.values.has(name) && name in shapes);
    return isMeant && !known.includes(name)
      ? `${name} (${where(name)}) is no setting. Did you mean ${name in shapes ? PREFIX + name : closest(name.toUpperCase(), known)}?`
      : [];
  });
  if (errors.length > 0) throw new SetupErrors([...errors, ...warnings.map((warning) => new SetupError(warning, ""))]);
  return { state, settings: settings as Settings, env, warnings };
}
