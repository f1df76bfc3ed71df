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
  return parseJson(packageSchema, text) ?? { scripts: {} as Record<string, string> };
}

/** The words of a command, and of the package scripts that it leads to. */
function reachedBy(command: string, scripts: Record<string, string>): Set<string> {
  const words = new Set(wordsOf(command).map((word) => (word === "t" ? "test" : word)));
  const byName = new Map(Object.entries(scripts));
  for (const word of words) {
    for (const name of [word, `pre${word}`, `post${word}`]) {
      const script = byName.get(name);
      if (script !== undefined) for (const next of [name, ...wordsOf(script)]) words.add(next);
    }
  }
  return words;
}

/** A guess at the changed files that decide what `verify` runs. */
async function setupAmong(
  workspace: Workspace,
  paths: string[],
  base: string,
  commit: string,
  command: string,
): Promise<string[]> {
  const words = reachedBy(command, (await readPackage(workspace, base, "package.json")).scripts);
  const found = paths.filter((path) => words.has(path) || RUNNER_SETTINGS.test(basename(path)));
  for (const path of paths.filter((one) => basename(one) === "package.json").slice(0, 50)) {
    const [before, after] = await Promise.all(
      [base, commit].map(async (at) => {
        const { scripts, jest, mocha, ava } = {
          jest: null,
          mocha: null,
          ava: null,
          ...(await readPackage(workspace, at, path)),
        };
        const isRun = (name: string) =>
          words.has(name.replace(/^(pre|post)/, "")) || words.has(name) || /^(pre|post)?(install|prepare)$/.test(name);
        return JSON.stringify([
          Object.entries(scripts)
            .filter(([name]) => isRun(name))
            .sort(),
          jest,
          mocha,
          ava,
        ]);
      }),
    );
    if (before !== after) found.push(path);
  }
  return found;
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
  const candidates = paths.filter((path) => !isTest(path) || RUNNER_SETTINGS.test(basename(path)));
  const runs = base && verify ? await setupAmong(workspace, candidates, base, commit, verify) : [];
  const setup = [...paths.filter((path) => path === SETTINGS_FILE), ...runs];
  return {
    base,
    written,
    removed,
    notable: { deletedTests: deletedTests.slice(0, MOST_LISTED), setup: setup.slice(0, MOST_LISTED) },
  };
}
