import { copyFileSync, existsSync, mkdirSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { openHistory } from "../lookup.ts";
import { statePaths } from "../state.ts";
import { localTime, print, withProgress } from "../terminal.ts";

export async function backup(given: string | undefined): Promise<void> {
  const state = statePaths(process.env);
  const target = resolve(given ?? `superagent-backup-${localTime(Date.now()).replace(/\D/g, "")}`);
  if (!existsSync(state.database)) throw new Error(`There is nothing to back up yet in ${state.directory}.`);
  if (existsSync(target) && readdirSync(target).length > 0)
    throw new Error(`${target} is not empty. Name a new directory.`);
  mkdirSync(target, { recursive: true, mode: 0o700 });
  await withProgress("Copying", () => openHistory(state).backup(join(target, basename(state.database))));
  if (existsSync(state.config)) copyFileSync(state.config, join(target, basename(state.config)));
  print(
    `Saved the database and the settings in ${target}.`,
    "To restore them, stop the router and use that directory as PI_SUPERAGENT_STATE.",
  );
}
