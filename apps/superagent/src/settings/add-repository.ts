import { copyFileSync } from "node:fs";
import { SetupError } from "@superagent/engine";
import { writePrivateFile } from "../private-file.ts";
import type { State } from "../state.ts";
import { parseConfig, withValue } from "./config-file.ts";
import { apiUrlFor } from "./github-host.ts";
import { type Configuration, configText } from "./load.ts";
import { isNetworkVariable } from "./network.ts";
import { PREFIX } from "./schema.ts";

const SETTING = `${PREFIX}GITHUB_REPO`;

/** False too for a config.env that so far names only a proxy or a certificate authority. */
export function hasSettings(state: State): boolean {
  return [...parseConfig(configText(state.config)).values.keys()].some((name) => !isNetworkVariable(name));
}

/** Throws unless a repository, given by `address`, can join those in the settings. */
export function checkCanAdd({ settings, state }: Configuration, repo: string, address: string): void {
  if (settings.GITHUB_REPO.some((listed) => listed.toLowerCase() === repo.toLowerCase()))
    throw new Error(`${state.config} exists, and lists ${repo}. Edit it, or pass --force to replace it.`);
  const named = apiUrlFor(address) ?? (/github\.com[:/]/i.test(address) ? "https://api.github.com" : undefined);
  const [theirs, ours] = [named ?? settings.GITHUB_API_URL, settings.GITHUB_API_URL].map((url) => new URL(url).host);
  if (theirs !== ours) {
    throw new SetupError(
      `${repo} is on ${theirs}, and these settings are for ${ours}.`,
      "One router serves one server. Give the other a directory of its own, in PI_SUPERAGENT_STATE.",
    );
  }
}

/** Adds a repository to `GITHUB_REPO`, and leaves the rest of config.env as it is. */
export function addToConfig({ state }: Configuration, repo: string): void {
  const text = configText(state.config);
  const listed = parseConfig(text).values.get(SETTING)?.value.trim();
  copyFileSync(state.config, `${state.config}.old`);
  writePrivateFile(state.config, withValue(text, SETTING, listed ? `${listed},${repo}` : repo));
}
