import { createReadStream, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { publishedTips, type SavedWork, tipsOf } from "../checkpoint.ts";
import { not } from "../git.ts";
import type { Clone } from "./capture-work.ts";

/** Puts saved work into a fresh clone. Its blobs are in `downloads`. If any history is missing, no ref or file changes. */
export async function restoreWork({ git, path, checkout }: Clone, work: SavedWork, downloads: string): Promise<void> {
  for (const { id } of work.packs) {
    await git(["index-pack", "--stdin", "--fix-thin"], { input: createReadStream(join(downloads, id)) });
    rmSync(join(downloads, id), { force: true });
  }
  await git(["rev-list", "--objects", "--quiet", "--stdin"], {
    input: [...tipsOf(work), ...not(publishedTips(checkout))],
  });
  for (const { id } of work.lfs) {
    const file = join(path, ".git/lfs/objects", id.slice(0, 2), id.slice(2, 4), id);
    mkdirSync(dirname(file), { recursive: true });
    renameSync(join(downloads, id), file);
  }

  // The first release saved neither HEAD nor its branch. Its snapshot's parent is HEAD, on the ticket's branch.
  const isFirstFormat = work.checkout === null;
  const head = isFirstFormat
    ? await git(["rev-parse", "--verify", `${work.uncommitted}^`]).catch(() => null)
    : work.head;
  const branch = isFirstFormat ? await git(["symbolic-ref", "HEAD"]) : work.branch;
  const branches = { ...work.branches, ...(branch && head && { [branch]: head }) };
  const input = Object.entries(branches).map(([ref, commit]) => `update ${ref} ${commit}`);
  await git(["update-ref", "--stdin"], { input });
  // It may have been amended away, and is then no longer needed.
  if (work.reported) await git(["update-ref", "refs/superagent/reported", work.reported]).catch(() => {});
  if (branch) await git(["symbolic-ref", "HEAD", branch]);
  else if (head) await git(["update-ref", "--no-deref", "HEAD", head]);
  const files = work.uncommitted ?? head;
  if (files) await git(["read-tree", "--reset", "-u", files]);
  await git(["read-tree", ...(head ? ["--reset", head] : ["--empty"])]);
  for (const { commit, message } of work.stashes.toReversed())
    await git(["stash", "store", "--message", message, commit]);
}
