/** All that a replacement needs, since a Pod's disk dies with it. */
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { messageOf } from "@superagent/engine";
import { conversationPaths, type WorkerSetup, type Workspace } from "@superagent/worker";
import { type Checkpoint, encodeBundle, LARGEST_BUNDLE, writeBundle } from "../messages.ts";

const LARGEST_CONVERSATION = 30 * 1000 * 1000;

function filesUnder(path: string): string[] {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return readdirSync(path).flatMap((name) => filesUnder(join(path, name)));
  return stats?.isFile() ? [path] : [];
}

/** Rejects when the work is too large. A conversation that is too large is left out, and begins again. */
export async function takeCheckpoint(
  home: string,
  workspace: Workspace,
  agent: WorkerSetup["agent"],
): Promise<Checkpoint> {
  const bundle = join(home, "checkpoint.bundle");
  rmSync(`${bundle}.lfs`, { recursive: true, force: true });
  const work = (await workspace.save(bundle, LARGEST_BUNDLE)) ? encodeBundle(bundle) : null;
  const own = ["../read", "../images", "sessions", "acp-session.json"].map((name) =>
    join(workspace.site.directory, name),
  );
  const paths = [...own, ...conversationPaths(agent)].flatMap(filesUnder);
  const fits = paths.reduce((size, path) => size + lstatSync(path).size, 0) <= LARGEST_CONVERSATION;
  return {
    work,
    files: Object.fromEntries(fits ? paths.map((path) => [relative(home, path), readFileSync(path, "base64")]) : []),
  };
}

export function restoreConversation(home: string, { files }: Checkpoint): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(home, name);
    if (!path.startsWith(`${home}/`) || existsSync(path)) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, "base64");
  }
}

/** Returns news for the agent. */
export async function restoreWork(home: string, workspace: Workspace, { work }: Checkpoint): Promise<string> {
  const news = "You are on a new machine. Files that git ignores, such as installed dependencies, are gone.";
  try {
    if (work) await workspace.restore(writeBundle(join(home, "restored.bundle"), work).bundle);
    return news;
  } catch (error) {
    return `${news} Your unpublished work could not be restored (${messageOf(error)}), so it must be done again.`;
  }
}
