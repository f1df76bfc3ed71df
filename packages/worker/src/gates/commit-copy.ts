import { join } from "node:path";
import type { Profile } from "@superagent/engine";
import { withCleanCopy } from "../workspace/copies.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A clean copy that has the agent's commit, and nothing else of the agent's. Its files are those of `at`. */
export function withCommit<T>(
  workspace: Workspace,
  { profile, commit, at = commit }: { profile: Profile; commit: string; at?: string },
  use: (copy: Workspace) => Promise<T>,
): Promise<T> {
  return withCleanCopy(workspace, { directory: join(workspace.directory, "copy"), profile }, async (copy) => {
    await copy.takeCommit(workspace, commit);
    await copy.moveTo(at);
    return use(copy);
  });
}

/** Makes these files of a copy as they are in `commit`. Those that it lacks are removed. */
export async function restoreFiles(copy: Workspace, commit: string, paths: string[]): Promise<void> {
  const script =
    'git --literal-pathspecs restore --source="$1" --staged --worktree --pathspec-from-file=- --pathspec-file-nul';
  if (paths.length > 0) await copy.script(script, [commit], paths.join("\0"));
}
