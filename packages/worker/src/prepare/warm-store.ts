/** The snapshots that all local workers share, each in a folder named by its key. */
import { randomUUID } from "node:crypto";
import { statfsSync } from "node:fs";
import { mkdir, readdir, rename, stat } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { removeFolder } from "@superagent/agents";
import { type Manifest, readManifest } from "./snapshot.ts";

const MAX_AGE_MS = 24 * 3600_000;
const MOST_SNAPSHOTS = 20;
const MOST_KILOBYTES = 10_000_000;
/** No run of `prepare` lasts this long, so a folder of this age was left by a worker that died. */
const ABANDONED_MS = 3 * 3600_000;
const LOCK_POLL_MS = 100;

export async function findSnapshot(snapshot: string): Promise<Manifest | null> {
  const manifest = await readManifest(snapshot);
  return manifest && Math.abs(Date.now() - manifest.madeAt) < MAX_AGE_MS ? manifest : null;
}

export class NoRoomError extends Error {}

export function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

/** A copy that filled the disk would stop the router and every other ticket too. */
export function checkRoom(directory: string, { kilobytes }: Manifest): void {
  const [needed, free] = [kilobytes * 1024, freeBytes(directory)];
  if (needed <= free) return;
  const megabytes = (bytes: number) => `${Math.round(bytes / 1e6)} MB`;
  throw new NoRoomError(
    `A copy of the prepared workspace takes ${megabytes(needed)}, and the disk has ${megabytes(free)} free. Free some space, or lower KEEP_WORKTREES.`,
  );
}

/** It goes in one step, so that a worker which is copying it notices. */
export async function removeSnapshot(snapshot: string): Promise<void> {
  const gone = `${snapshot}.${randomUUID()}`;
  await rename(snapshot, gone).catch(() => {});
  await removeFolder(gone);
}

/** Removes what is out of date, and then the oldest beyond the bounds. The newest always stays, unless `all` is set. */
export async function pruneSnapshots(store: string, { all = false } = {}): Promise<void> {
  const fresh: (Manifest & { path: string })[] = [];
  for (const name of await readdir(store).catch(() => [])) {
    const path = join(store, name);
    if (name.includes(".")) {
      const stats = await stat(path).catch(() => null);
      if (stats && Date.now() - stats.mtimeMs > ABANDONED_MS) await removeFolder(path);
      continue;
    }
    const manifest = all ? null : await findSnapshot(path);
    if (manifest) fresh.push({ ...manifest, path });
    else await removeSnapshot(path);
  }
  let total = 0;
  for (const [index, { path, kilobytes }] of fresh.sort((a, b) => b.madeAt - a.madeAt).entries()) {
    total += kilobytes;
    if (index > 0 && (index >= MOST_SNAPSHOTS || total > MOST_KILOBYTES)) await removeSnapshot(path);
  }
}

/** One worker at a time makes a snapshot. The lock of one that died lapses after ten seconds. */
export async function withLock<T>(store: string, key: string, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  const { default: lockfile } = await import("proper-lockfile");
  await mkdir(store, { recursive: true, mode: 0o700 });
  for (; ; await setTimeout(LOCK_POLL_MS, undefined, { signal })) {
    // A lock is lost when the machine sleeps. Two workers then make the same snapshot, each in a folder of its own.
    const release = await lockfile
      .lock(join(store, key), { realpath: false, onCompromised() {} })
      .catch((error: NodeJS.ErrnoException) => (error.code === "ELOCKED" ? null : Promise.reject(error)));
    if (release) return work().finally(() => release().catch(() => {}));
  }
}
