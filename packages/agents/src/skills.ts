/** The operator's own skills. Only those that a setting names reach an agent. */
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { SetupError } from "@superagent/engine";

/** How many folders may lie between a named folder and a skill. It also ends a loop of links. */
const DEEPEST = 4;

const isFolder = (path: string) => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

function skillsUnder(folder: string, depth: number): string[] {
  if (existsSync(join(folder, "SKILL.md"))) return [realpathSync(folder)];
  if (depth === DEEPEST) return [];
  return readdirSync(folder)
    .filter((name) => !name.startsWith(".") && name !== "node_modules" && isFolder(join(folder, name)))
    .flatMap((name) => skillsUnder(join(folder, name), depth + 1));
}

function skillsAt(path: string): string[] {
  if (isFolder(path)) return skillsUnder(path, 0);
  if (!existsSync(path) || !path.endsWith(".md")) return [];
  return basename(path) === "SKILL.md" ? skillsUnder(dirname(path), 0) : [realpathSync(path)];
}

/**
 * The real path of each skill at or under the named paths. The sandbox shows only these, so a skill that is linked
 * from elsewhere works, and whatever else lies in a named folder stays hidden.
 */
export function findSkills(named: string[]): string[] {
  const skills = named.flatMap((path) => {
    const found = skillsAt(path);
    if (found.length > 0) return found;
    throw new SetupError(
      `SKILLS names ${path}, which ${existsSync(path) ? "holds no skill" : "does not exist"}.`,
      "Name a folder with a SKILL.md, a folder of such folders, or a skill's Markdown file.",
    );
  });
  return [...new Set(skills)];
}
