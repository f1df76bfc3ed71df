/** The agents' own settings folder. Agents write there too, so nothing in it is followed, run or trusted. */
import { randomUUID } from "node:crypto";
import {
  closeSync,
  constants,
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
import type { AgentSettings } from "./agent.ts";
import { presetFor } from "./presets.ts";

const LARGEST_LOGIN = 1024 * 1024;
const SHORTEST_TOKEN = 20;

type AgentHome = Pick<AgentSettings, "agent" | "home">;

export function settingsFolder({ agent, home }: AgentHome): string {
  return join(home, "logins", presetFor(agent).folder);
}

/** Where the agent keeps its conversations, if that is outside the ticket's own directory. */
export function conversationPaths(settings: AgentHome): string[] {
  return presetFor(settings.agent).conversations.map((name) => join(settingsFolder(settings), name));
}

function readUntrusted(file: string): object {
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
  return { ...pick((key) => /^(defaultProvider|defaultModel|security)$/.test(key)), ...operators };
}

/** Copies the operator's model settings and API keys in. What `superagent login` made there stays. */
export function installFiles(settings: AgentSettings): void {
  const folder = settingsFolder(settings);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const [name, content] of Object.entries(settings.files)) {
    const file = join(folder, name);
    const own = readUntrusted(file);
    const text =
      name === "auth.json" || name === "settings.json"
        ? JSON.stringify(merged(name, own, JSON.parse(content)))
        : content;
    // Rewriting a login that is being refreshed could lose the new token.
    if (name === "auth.json" && isDeepStrictEqual(JSON.parse(text), own)) continue;
    // A rename replaces a link that an agent planted. write-file-atomic would write through it.
    const temporary = join(settings.home, randomUUID());
    writeFileSync(temporary, text, { mode: 0o600 });
    try {
      renameSync(temporary, file);
    } catch {
      rmSync(file, { recursive: true });
      renameSync(temporary, file);
    }
  }
}

function tokensIn(value: unknown, depth = 0): string[] {
  if (typeof value === "string")
    return value.length >= SHORTEST_TOKEN && !/\s|^https?:|^user:/.test(value) ? [value] : [];
  return value && typeof value === "object" && depth < 5
    ? Object.values(value).flatMap((inner) => tokensIn(inner, depth + 1))
    : [];
}

/** Gives the agent's secrets as they are now: a subscription login changes whenever it refreshes. */
export function watchSecrets(settings: AgentSettings): () => string[] {
  const { loginFile } = presetFor(settings.agent);
  const known = new Set<string>();
  return () => {
    if (loginFile)
      for (const token of tokensIn(readUntrusted(join(settingsFolder(settings), loginFile))).slice(0, 50))
        known.add(token);
    return [...settings.secrets, ...[...known].slice(-200)];
  };
}
