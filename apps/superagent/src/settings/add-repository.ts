import { copyFileSync } from "node:fs";
import { SetupError } from "@superagent/engine";
import { writePrivateFile } from "../private-file.ts";
import type { State } from "../state.ts";
import { parseConfig, withValue } from "./config-file.ts";
import { apiUrlFor } from "./github-host.ts";
import { type Configuration, configText } from "./load.ts";
import { isNetworkVariable } from "./network.ts";
import { PREFIX } from "./schema.ts";

/** False too for a config.env that so far names only a proxy or a certificate authority. */
export function hasSettings(state: State): boolean {
  return [...parseConfig(configText(state.config)).values.keys()].some((name) => !isNetworkVariable(name));
}

/** Throws unless a repository, given by `address`, can join those in the settings. `gitea` is its server, if it is on one. */
export function checkCanAdd({ settings, state }: Configuration, repo: string, address: string, gitea?: string): void {
  if (
    (gitea ? settings.GITEA_REPO : settings.GITHUB_REPO).some((listed) => listed.toLowerCase() === repo.toLowerCase())
  )
    throw new Error(`${state.config} exists, and lists ${repo}. Edit it, or pass --force to replace it.`);
  const named = apiUrlFor(address) ?? (/github\.com[:/]/i.test(address) ? "https://api.github.com" : undefined);
  const known = gitea ? (settings.GITEA_URL ?? gitea) : settings.GITHUB_API_URL;
  const [theirs, ours] = [gitea ?? named ?? known, known].map((url) => new URL(url).host);
  if (theirs !== ours) {
    throw new SetupError(
      `${repo} is on ${theirs}, and these settings are for ${ours}.`,
      "One router serves one GitHub and one Gitea, which is added with --token-file. Give any other server a directory of its own, in PI_SUPERAGENT_STATE.",
    );
  }
}

/** Adds a repository to a list, sets `more`, and leaves the rest of config.env as it is. */
export function addToConfig({ state }: Configuration, list: string, repo: string, more: Record<string, string>): void {
  const text = configText(state.config);
  const listed = parseConfig(text)
    .values.get(PREFIX + list)
    ?.value.trim();
  const changes = Object.entries({ ...more, [list]: listed ? `${listed},${repo}` : repo });
  copyFileSync(state.config, `${state.config}.old`);
  writePrivateFile(
    state.config,
    changes.reduce((result, [name, value]) => withValue(result, PREFIX + name, value), text),
  );
}
