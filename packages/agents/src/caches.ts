/** Each site has caches of its own. They start as copies of trusted ones, which no agent has written (S-31). */
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { mkdir, rename, rm, utimes } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import type { AgentSettings, Site } from "./agent.ts";

/** A repository's trusted cache is then made anew, so that it follows the dependencies and does not only grow. */
const MAX_AGE_MS = 7 * 24 * 3600_000;
/** Clones files where the file system can. */
const COPY = process.platform === "darwin" ? ["-cRp"] : ["-a", "--reflink=auto"];

type AgentHome = Pick<AgentSettings, "home">;

const run = promisify(execFile);

export function cacheFolder(site: Pick<Site, "directory">): string {
  return join(site.directory, "cache");
}

export function cacheEnvironment(site: Site): Record<string, string> {
  const cache = cacheFolder(site);
  return {
    XDG_CACHE_HOME: cache,
    npm_config_cache: join(cache, "npm"),
    GOMODCACHE: join(cache, "go"),
    NODE_COMPILE_CACHE: join(cache, "node"),
  };
}

/** With no name, the one that holds the agent's own compiled code. */
function trustedFolder({ home }: AgentHome, name?: string): string {
  return join(home, "caches", name === undefined ? "agent" : `for-${encodeURIComponent(name)}`);
}

function isFresh(folder: string): boolean {
  return Date.now() - (statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0) < MAX_AGE_MS;
}

export async function removeFolder(folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true }).catch(async () => {
    // Some tools, Go among them, leave folders that even their owner may not write.
    await run("chmod", ["-R", "u+rwX", folder]);
    await rm(folder, { recursive: true, force: true });
  });
}

/** The copy appears whole or not at all. A failure, as on a full disk, only costs a cold start. */
async function copyTo(target: string, source: string): Promise<void> {
  const partial = `${target}.${randomUUID()}`;
  await mkdir(partial, { recursive: true });
  try {
    await run("cp", [...COPY, `${source}/.`, partial]);
    await utimes(partial, new Date(), new Date());
    await rename(partial, target);
  } catch {
    await removeFolder(partial);
  }
}

/** An agent starts while its workspace is being prepared, and the two share one copying. */
const seeding = new WeakMap<Site, Promise<void>>();

export function seedCache(settings: AgentHome, site: Site): Promise<void> {
  const seeded = seeding.get(site) ?? copyTrustedCache(settings, site).finally(() => seeding.delete(site));
  seeding.set(site, seeded);
  return seeded;
}

async function copyTrustedCache(settings: AgentHome, site: Site): Promise<void> {
  const cache = cacheFolder(site);
  if (existsSync(cache)) return;
  // A named cache began as a copy of the agent's, so one of the two is enough.
  const named = trustedFolder(settings, site.trustedCache);
  const source = isFresh(named) ? named : trustedFolder(settings);
  if (existsSync(source)) await copyTo(cache, source);
  await mkdir(cache, { recursive: true });
}

/** Makes the site's cache the trusted one that `site.trustedCache` names. No agent may have worked at the site. */
export async function trustCache(settings: AgentHome, site: Site): Promise<void> {
  const folder = trustedFolder(settings, site.trustedCache);
  if (site.trustedCache !== undefined && isFresh(folder)) return;
  await removeFolder(folder);
  await copyTo(folder, cacheFolder(site));
}

/** Frees disk space: removes the trusted caches, and those of these sites, where nothing may be running. */
export async function removeCaches({ home }: AgentHome, siteDirectories: string[]): Promise<void> {
  for (const folder of [join(home, "caches"), ...siteDirectories.map((directory) => cacheFolder({ directory }))])
    await removeFolder(folder);
}
