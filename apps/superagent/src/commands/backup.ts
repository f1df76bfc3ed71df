import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { openHistory } from "../lookup.ts";
import { statePaths } from "../state.ts";
import { localTime, print, withProgress } from "../terminal.ts";

const COPY_TRIES = 5;

/** A running router replaces a checkpoint and removes its blobs. A copy during which that happened is made again. */
function copyWhole(from: string, to: string): void {
  const checkpoint = join(from, "checkpoint.json");
  // `from` may be a file, and below a file Node 20's `statSync` throws even with `throwIfNoEntry` off.
  const version = () => existsSync(checkpoint) && statSync(checkpoint).mtimeMs;
  for (let tries = 0; tries < COPY_TRIES; tries++) {
    const before = version();
    rmSync(to, { recursive: true, force: true });
    try {
      if (existsSync(from))
        cpSync(from, to, { recursive: true, preserveTimestamps: true, filter: (path) => !path.endsWith(".part") });
      if (version() === before) return;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    }
  }
  throw new Error(`${from} keeps changing. Try again, or stop the router first.`);
}

export async function backup(given: string | undefined): Promise<void> {
  const state = statePaths(process.env);
  const target = resolve(given ?? `superagent-backup-${localTime(Date.now()).replace(/\D/g, "")}`);
  if (!existsSync(state.database)) throw new Error(`There is nothing to back up yet in ${state.directory}.`);
  if (existsSync(target) && readdirSync(target).length > 0)
    throw new Error(`${target} is not empty. Name a new directory.`);
  mkdirSync(target, { recursive: true, mode: 0o700 });
  // These go first. A restored router notices a worker that is ahead of its record, but not a record ahead of the database.
  const remote = [state.relay, state.remote].filter((directory) => existsSync(directory));
  for (const directory of remote)
    for (const name of readdirSync(directory))
      copyWhole(join(directory, name), join(target, basename(directory), name));
  await withProgress("Copying", () => openHistory(state).backup(join(target, basename(state.database))));
  for (const settings of [state.config, state.repos].filter((path) => existsSync(path)))
    cpSync(settings, join(target, basename(settings)), { recursive: true, dereference: true });
  print(
    `Saved the database${remote.length > 0 ? ", the remote workers' keys and checkpoints," : ""} and the settings in ${target}.`,
    "To restore them, stop the router and use that directory as PI_SUPERAGENT_STATE.",
  );
}
