/**
 * A subscription's refresh token works only once, so every ticket must see the newest. Each has its own copy of the login
 * file, and only new values for the tokens that it already holds pass between that and the shared one. Nothing else
 * may: pi, for one, runs a command that is written in place of a key.
 */
import { existsSync, readdirSync, unwatchFile, watchFile } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import type { AgentSettings, Site } from "./agent.ts";
import { runScript, WRITE_FILE } from "./confine.ts";
import { LARGEST_LOGIN, loginFolder, readUntrusted, settingsFolder } from "./login-files.ts";
import { presetFor } from "./presets.ts";

const POLL_MS = 250;
const TOKEN_KEY = /^((access|refresh|id)(_?token)?|last_refresh|(refresh_?token_?)?expir\w*)$/i;
const SEARCH_DEPTH = 4;

/** By their paths in the file. */
type Tokens = Map<string, string | number>;

function visitTokens(
  value: unknown,
  visit: (path: string, token: string | number) => string | number,
  path = "",
  depth = 0,
): void {
  if (!value || typeof value !== "object" || depth > SEARCH_DEPTH) return;
  const object = value as Record<string, unknown>;
  for (const [key, inner] of Object.entries(object)) {
    const isToken =
      TOKEN_KEY.test(key) && (typeof inner === "number" || (typeof inner === "string" && /^\w\S*$/.test(inner)));
    if (isToken) object[key] = visit(`${path}/${key}`, inner);
    else visitTokens(inner, visit, `${path}/${key}`, depth + 1);
  }
}

function tokensOf(login: object): Tokens {
  const tokens: Tokens = new Map();
  visitTokens(login, (path, token) => {
    tokens.set(path, token);
    return token;
  });
  return tokens;
}

/** Changes `login` in place. Returns whether anything differed. */
function update(login: object, tokens: Tokens): boolean {
  const differs = [...tokensOf(login)].some(([path, token]) => (tokens.get(path) ?? token) !== token);
  visitTokens(login, (path, token) => tokens.get(path) ?? token);
  return differs;
}

function jsonFilesIn(folder: string, prefix = "", depth = 1): string[] {
  return readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
    const name = join(prefix, entry.name);
    if (entry.isDirectory()) return depth < SEARCH_DEPTH ? jsonFilesIn(folder, name, depth + 1) : [];
    return name.endsWith(".json") ? name : [];
  });
}

/** The files of the login folder that hold a refresh token. */
export function refreshingLogins(settings: AgentSettings): string[] {
  const folder = loginFolder(settings);
  const { loginFile } = presetFor(settings.agent);
  if (!existsSync(folder)) return [];
  return (loginFile ? [loginFile] : jsonFilesIn(folder)).filter((name) =>
    [...tokensOf(readUntrusted(join(folder, name))).keys()].some((path) => /\/refresh(_?token)?$/i.test(path)),
  );
}

async function shareFile(settings: AgentSettings, site: Site, name: string): Promise<() => Promise<void>> {
  const folder = settingsFolder(settings, site);
  const sharedFile = join(loginFolder(settings), name);
  const ownFile = join(folder, name);
  const writeOwn = (login: object) =>
    runScript(settings, site, [WRITE_FILE, ownFile], { input: JSON.stringify(login), write: [folder] });
  const first = readUntrusted(sharedFile);
  let agreed = tokensOf(first);
  // A preset's file has just been copied. Another agent's home was copied only once.
  if (!presetFor(settings.agent).loginFile) await writeOwn(first);

  async function exchange(): Promise<void> {
    const read = `test -f "$1"; head -c ${LARGEST_LOGIN} "$1"`;
    const own = JSON.parse(await runScript(settings, site, [read, ownFile], { write: [folder] }));
    const shared = readUntrusted(sharedFile);
    const refreshed = new Map([...tokensOf(own)].filter(([path, token]) => agreed.get(path) !== token));
    if (update(shared, refreshed)) writeFileAtomic.sync(sharedFile, JSON.stringify(shared), { mode: 0o600 });
    if (update(own, tokensOf(shared))) await writeOwn(own);
    agreed = tokensOf(shared);
  }

  let queue = Promise.resolve();
  // A file that is half written fails to parse, and the rest of the write brings another exchange.
  const onChange = (): void => {
    queue = queue.then(exchange).catch(() => {});
  };
  for (const file of [ownFile, sharedFile]) watchFile(file, { interval: POLL_MS, persistent: false }, onChange);
  return () => {
    for (const file of [ownFile, sharedFile]) unwatchFile(file, onChange);
    onChange();
    return queue;
  };
}

/** Keeps the site's copy in step until `stop`, which makes a last exchange. */
export async function shareLogin(settings: AgentSettings, site: Site): Promise<{ stop(): Promise<unknown> }> {
  const stops = await Promise.all(refreshingLogins(settings).map((name) => shareFile(settings, site, name)));
  return { stop: () => Promise.all(stops.map((stop) => stop())) };
}
