/**
 * The agent's settings. The login folder holds what `superagent login` made, and is out of every ticket's reach. Each
 * site has a settings folder of its own, filled from that and from the operator's model settings.
 */
import { randomUUID } from "node:crypto";
import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { AgentSettings, Site } from "./agent.ts";
import { presetFor } from "./presets.ts";

export const LARGEST_LOGIN = 1024 * 1024;
const SHORTEST_TOKEN = 20;
const MERGED_FILES = ["auth.json", "settings.json", ".claude.json"];

type AgentHome = Pick<AgentSettings, "agent" | "home">;

type SiteDirectory = Pick<Site, "directory">;

export function loginFolder({ agent, home }: AgentHome): string {
  return join(home, "logins", presetFor(agent).folder);
}

export function settingsFolder({ agent }: AgentHome, site: SiteDirectory): string {
  const { folder, folderVariable } = presetFor(agent);
  return folderVariable ? join(site.directory, "settings", folder) : join(site.directory, "home");
}

/** Where in its settings folder the agent keeps its conversations. */
export function conversationPaths(settings: AgentHome, site: SiteDirectory): string[] {
  return presetFor(settings.agent).conversations.map((name) => join(settingsFolder(settings, site), name));
}

/** Empty for anything but a small JSON file: an agent may have put a link or a pipe there. */
export function readUntrusted(file: string): object {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    return stats.isFile() && stats.size < LARGEST_LOGIN ? Object(JSON.parse(readFileSync(descriptor, "utf8"))) : {};
  } catch {
    return {};
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** The operator's values win, except over a subscription login. Of its own settings, the agent keeps its choice of model and sign-in. */
function merged(name: string, own: object, operators: object): object {
  const pick = (keep: (key: string, value: { type?: string } | null) => boolean) =>
    Object.fromEntries(Object.entries(own).filter(([key, value]) => keep(key, value)));
  if (name === "auth.json") return { ...own, ...operators, ...pick((_, value) => value?.type === "oauth") };
  return {
    ...pick((key) => /^(defaultProvider|defaultModel|security|oauthAccount|primaryApiKey)$/.test(key)),
    ...operators,
  };
}

/** `scratch` is a folder on the same disk that no agent can write. */
function replaceFile(file: string, text: string, scratch: string): void {
  // A rename replaces a link that an agent planted. write-file-atomic would write through it.
  const temporary = join(scratch, randomUUID());
  writeFileSync(temporary, text, { mode: 0o600 });
  try {
    renameSync(temporary, file);
  } catch {
    rmSync(file, { recursive: true });
    renameSync(temporary, file);
  }
}

/** What a file of the settings folder holds, given the login folder's file of that name. */
export function contentOf(settings: AgentSettings, name: string): string {
  const own = readUntrusted(join(loginFolder(settings), name));
  const operators = settings.files[name];
  if (MERGED_FILES.includes(name)) return JSON.stringify(merged(name, own, JSON.parse(operators ?? "{}")));
  return operators ?? JSON.stringify(own);
}

/** Copies the operator's model settings and API keys into the login folder. What `superagent login` made there stays. */
export function installFiles(settings: AgentSettings): void {
  const folder = loginFolder(settings);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const name of Object.keys(settings.files)) {
    const text = contentOf(settings, name);
    // Rewriting a login that is being refreshed could lose the new token.
    if (name === "auth.json" && isDeepStrictEqual(JSON.parse(text), readUntrusted(join(folder, name)))) continue;
    replaceFile(join(folder, name), text, settings.home);
  }
}

/** Fills a site's settings folder. Of the login folder's files, only those that a sign-in writes are taken. */
export function copySettings(settings: AgentSettings, site: SiteDirectory): void {
  const { name: agent, loginFile } = presetFor(settings.agent);
  const signIn = [loginFile, agent === "claude" && ".claude.json"].flatMap((name) =>
    name && existsSync(join(loginFolder(settings), name)) ? name : [],
  );
  for (const name of new Set([...Object.keys(settings.files), ...signIn]))
    replaceFile(join(settingsFolder(settings, site), name), contentOf(settings, name), site.directory);
}

function tokensIn(value: unknown, depth = 0): string[] {
  if (typeof value === "string")
    return value.length >= SHORTEST_TOKEN && !/\s|^https?:|^user:/.test(value) ? [value] : [];
  return value && typeof value === "object" && depth < 5
    ? Object.values(value).flatMap((inner) => tokensIn(inner, depth + 1))
    : [];
}

/** Gives the agent's secrets as they are now: a subscription login changes whenever it refreshes, first at a site. */
export function watchSecrets(
  settings: AgentSettings,
  site: () => SiteDirectory | undefined = () => undefined,
): () => string[] {
  const { loginFile } = presetFor(settings.agent);
  const known = new Set<string>();
  return () => {
    const at = site();
    const folders = [loginFolder(settings), ...(at ? [settingsFolder(settings, at)] : [])];
    const logins = loginFile ? folders.map((folder) => readUntrusted(join(folder, loginFile))) : [];
    for (const token of logins.flatMap((login) => tokensIn(login).slice(0, 50))) known.add(token);
    return [...settings.secrets, ...[...known].slice(-200)];
  };
}
