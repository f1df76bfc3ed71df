/** Offers a pull request's commits in a mirror, as `pull/NUMBER/head` (S-83). */
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { AGENT_FILES, type PullCommits } from "@superagent/engine";
import { fetchBranchesAndTags, fetchCommit, type Origin } from "./fetch.ts";
import { type GitContext, git } from "./run.ts";

const IDENTITY = { NAME: "superagent", EMAIL: "superagent@example.invalid", DATE: "2000-01-01T00:00:00Z" };

/** One commit on `start` with all of `head`'s changes, except those to agents' files. */
async function withoutAgentFiles(mirror: GitContext, start: string, head: string): Promise<string> {
  const index = join(mirror.directory, "pull-index");
  const identity = ["AUTHOR", "COMMITTER"].flatMap((role) =>
    Object.entries(IDENTITY).map(([field, value]) => [`GIT_${role}_${field}`, value]),
  );
  const scratch = { ...mirror, env: { ...mirror.env, ...Object.fromEntries(identity), GIT_INDEX_FILE: index } };
  const changes = await git(mirror, "diff-tree", "-r", "-z", "--no-renames", start, head);
  const input = [...changes.matchAll(/:\d+ (\d+) \w+ (\w+) \w\0([^\0]*)\0/g)]
    .flatMap(([, mode, id, path = ""]) => (AGENT_FILES.test(path) ? [] : `${mode} ${id}\t${path}\0`))
    .join("");
  try {
    await git(scratch, "read-tree", start);
    await git({ ...scratch, input }, "update-index", "-z", "--index-info");
    const message = "A fork's changes, without those to agents' files";
    return await git(scratch, "commit-tree", "-p", start, "-m", message, await git(scratch, "write-tree"));
  } finally {
    await rm(index, { force: true });
  }
}

/**
 * An agent may check these commits out, and would then load a fork's instructions. So where a fork touches any, it gets
 * a commit without them. Gives the files that were left out.
 */
export async function fetchPull(mirror: GitContext, origin: Origin, pull: PullCommits): Promise<string[]> {
  const { number, head, isFork } = pull;
  await fetchBranchesAndTags(mirror, origin);
  if (!(await fetchCommit(mirror, origin, head))) throw new Error(`The commit ${head} is gone.`);
  const base = `refs/heads/${pull.base}`;
  const log = ["log", "--format=", "--name-only", "-z", "-c", "--root", "--no-renames", head, "--not", base];
  const touched = isFork ? (await git(mirror, ...log)).split("\0").map((path) => path.replace(/^\n+/, "")) : [];
  const leftOut = [...new Set(touched.filter((path) => AGENT_FILES.test(path)))];
  const tip =
    leftOut.length > 0 ? await withoutAgentFiles(mirror, await git(mirror, "merge-base", base, head), head) : head;
  await git(mirror, "update-ref", `refs/pull/${number}/head`, tip);
  return leftOut;
}
