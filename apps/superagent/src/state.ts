import { mkdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

export type Env = Record<string, string | undefined>;

export function expandHome(text: string, env: Env): string {
  return text.replace(/^(~|\$HOME|\$\{HOME\})(?=\/|$)/, () => env.HOME ?? homedir());
}

/** The state directory, and what is in it (S-37). */
export function statePaths(env: Env) {
  const directory = resolve(expandHome(env.PI_SUPERAGENT_STATE?.trim() || "~/.pi/superagent", env));
  const at = (name: string) => join(directory, name);
  return {
    directory,
    config: at("config.env"),
    database: at("router-state.sqlite"),
    lock: at("router-state.lock"),
    health: at("health.json"),
    setup: at("setup.json"),
    log: at("engine.log"),
    /** What a background router's process wrote outside the log. */
    output: at("router.out"),
    stopped: at("stopped"),
    panelKey: at("panel.key"),
    agents: at("agents"),
    mirrors: at("mirrors"),
    /** The operator's settings for single repositories. */
    repos: at("repos"),
    relay: at("relay"),
    remote: at("remote"),
    transcripts: at("transcripts"),
  };
}
export type State = ReturnType<typeof statePaths>;

export function createState({ directory }: State): void {
  mkdirSync(directory, { recursive: true, mode: 0o700 });
}

export function readJson<T>(file: string): T | null {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return null;
  }
}

/** In the file `stopped`, it has a router that is stopping park its workers first. */
export const PARK_REQUEST = "park";
