/** What a commit changes, as far as that bears on its tests. */
import { basename } from "node:path";
import { type NotableChanges, type Profile, SETTINGS_FILE } from "@superagent/engine";
import * as z from "zod";
import { parseJson } from "../link/messages.ts";
import { forkPoint } from "../workspace/copies.ts";
import { matcher } from "../workspace/patterns.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** One more than the evidence lists, so that it can say that there are more. */
const MOST_LISTED = 11;
/** Files that tell the usual test runners what to run. */
const RUNNER_SETTINGS =
  /^((GNU)?makefile|justfile|taskfile\.ya?ml|(tox|pytest)\.ini|(noxfile|conftest)\.py|(vitest|vite|jest|playwright|karma|ava)\.(config|conf|workspace)\.\w+|\.mocharc.*|\.npmrc|\.rspec|phpunit\.xml.*|pom\.xml|build\.gradle.*|pyproject\.toml|setup\.cfg|Cargo\.toml)$/i;

const packageSchema = z.looseObject({ scripts: z.record(z.string(), z.string()).default({}) });

export interface Changes {
  /** The commit of the base with which it is compared. */
  base: string | null;
  /** A renamed file is in both lists. */
  written: string[];
  removed: string[];
  notable: NotableChanges;
}

function wordsOf(command: string): string[] {
  return command.split(/[\s;&|()<>"'=]+/).map((word) => word.replace(/^\.\//, ""));
}

async function readPackage(workspace: Workspace, commit: string, path: string) {
  const text = await workspace.script('git --no-replace-objects cat-file blob "$1" 2>/dev/null || true', [
    `${commit}:${path}`,
  ]);
  return parseJson(packageSchema, text.replace(/^\uFEFF/, "")) ?? packageSchema.parse({});
}

/** These words, and those of the package scripts that they lead to. `test:*` names several scripts, as in npm-run-all. */
function reachedBy(start: Iterable<string>, scripts: Record<string, string>): Set<string> {
  const words = new Set(start);
  for (const word of words) {
    const isNamed = (name: string) =>
      [word, `pre${word}`, `post${word}`].includes(name) ||
      (/:\*+$/.test(word) && name.startsWith(word.replace(/\*+$/, "")));
    for (const [name, script] of Object.entries(scripts)) {
      if (isNamed(name)) for (const next of [name, ...wordsOf(script)]) words.add(next);
    }
  }
  return words;
}

/** All in a package.json that bears on a command with these words. */
function whatRuns(words: Set<string>, { scripts, jest, mocha, ava }: z.infer<typeof packageSchema>): string {
  const reached = reachedBy([...words, "install", "prepare"], scripts);
  const run = Object.entries(scripts).filter(([name]) => reached.has(name));
  return JSON.stringify([run.sort(), jest, mocha, ava]);
}

/** A guess at the changed files that decide what `verify` runs. */
async function setupAmong(
  workspace: Workspace,
  paths: string[],
  base: string,
  commit: string,
  command: string,
): Promise<string[]> {
  const named = wordsOf(command).map((word) => (word === "t" ? "test" : word));
  const words = reachedBy(named, (await readPackage(workspace, base, "package.json")).scripts);
  const found = paths.filter((path) => words.has(path) || RUNNER_SETTINGS.test(basename(path)));
  for (const path of paths.filter((one) => basename(one) === "package.json").slice(0, 50)) {
    const [before, after] = await Promise.all(
      [base, commit].map(async (at) => whatRuns(words, await readPackage(workspace, at, path))),
    );
    if (before !== after) found.push(path);
  }
  return [...new Set(found)];
}

export async function readChanges(workspace: Workspace, commit: string, { tests, verify }: Profile): Promise<Changes> {
  const base = await forkPoint(workspace, commit);
  const listing = base
    ? await workspace.script('git --no-replace-objects diff-tree -r -z -M --name-status "$@"', [base, commit])
    : "";
  const isTest = matcher(tests);
  const written: string[] = [];
  const removed: string[] = [];
  const deletedTests: string[] = [];
  for (const [, from, to, status, path = ""] of listing.matchAll(/R\d+\0([^\0]*)\0([^\0]*)\0|([A-Z])\0([^\0]*)\0/g)) {
    const gone = from ?? (status === "D" ? path : null);
    if (status !== "D") written.push(to ?? path);
    if (gone === null) continue;
    removed.push(gone);
    if (isTest(gone) && !(to && isTest(to))) deletedTests.push(gone);
  }
  const paths = [...written, ...removed];
  const runs = base && verify ? await setupAmong(workspace, paths, base, commit, verify) : [];
  const setup = [...paths.filter((path) => path === SETTINGS_FILE), ...runs];
  return {
    base,
    written,
    removed,
    notable: { deletedTests: deletedTests.slice(0, MOST_LISTED), setup: setup.slice(0, MOST_LISTED) },
  };
}
