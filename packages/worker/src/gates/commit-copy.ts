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
