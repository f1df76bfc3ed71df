import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { matcher } from "../workspace/patterns.ts";
import type { Workspace } from "../workspace/workspace.ts";

const TOOLS = "node npm pnpm yarn bun python3 pip uv poetry cargo rustc go java mvn gradle ruby bundle cc".split(" ");
/** These differ from one worker or copy to the next, and no install depends on them. */
const IGNORED_VARIABLES = /^(SUPERAGENT_\w+|TERM|COLORTERM)$/;

/** A version manager changes the version behind a program that stays the same. These answer in milliseconds. */
const LIST = `
git --no-replace-objects ls-tree -r -z "$1"
for ask in 'node --version' 'python3 --version' 'rustc --version' 'go version' 'ruby --version'; do $ask 2>/dev/null & done | sort`;

function installedTools(path: string): unknown[] {
  return path.split(delimiter).flatMap((folder) =>
    TOOLS.flatMap((tool) => {
      try {
        const { size, ctimeMs } = statSync(join(folder, tool));
        return [folder, tool, size, ctimeMs];
      } catch {
        return [];
      }
    }),
  );
}

/** Names all on which the result of `prepare` at a commit depends. Null if no file matches `inputs`. */
export async function warmKey(
  workspace: Workspace,
  commit: string,
  command: string,
  inputs: string[],
): Promise<string | null> {
  const { env, homeFiles } = workspace.settings;
  const entries = (await workspace.script(LIST, [commit])).split("\0");
  const versions = entries.pop();
  const isInput = matcher(inputs);
  const files = entries.filter((entry) => isInput(entry.slice(entry.indexOf("\t") + 1)));
  if (files.length === 0) return null;
  const variables = Object.entries(env).filter(([name]) => !IGNORED_VARIABLES.test(name));
  const all = [
    workspace.checkout.repoName,
    command,
    files,
    versions,
    installedTools(env.PATH ?? ""),
    variables,
    homeFiles,
  ];
  return createHash("sha256").update(JSON.stringify(all)).digest("hex").slice(0, 32);
}
