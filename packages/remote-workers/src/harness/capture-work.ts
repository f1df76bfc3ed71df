/** Reads a workspace's unpushed work into a checkpoint. The agent may be at work meanwhile, and notices nothing. */
import { accessSync, constants, createWriteStream, existsSync, lstatSync, rmSync } from "node:fs";
import { cp } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import { Readable } from "node:stream";
import type { Checkout } from "@superagent/engine";
import { type BlobRef, MAX_WORK_BYTES, publishedTips, type SavedWork, tipsOf } from "../checkpoint.ts";
import { type Git, linesOf, not } from "../git.ts";
import { filesUnder } from "./conversation-files.ts";
import { refOf, type Upload, uploadOf } from "./transfer.ts";

/** Past either, the packs are replaced by one that holds only what is still needed. */
const MAX_PACKS = 100;
const MAX_PACK_BYTES = 4 * MAX_WORK_BYTES;
/** With a fixed author and time, the same files on the same commit give the same snapshot. */
const SNAPSHOT_AUTHOR = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "superagent"],
    [`GIT_${role}_EMAIL`, "superagent@localhost"],
    [`GIT_${role}_DATE`, "2000-01-01T00:00:00Z"],
  ]),
);

export interface Clone {
  git: Git;
  path: string;
  checkout: Checkout;
  /** A directory for temporary files. */
  scratch: string;
}

type Refs = Pick<SavedWork, "branch" | "head" | "branches" | "stashes" | "reported">;

const megabytes = (bytes: number): string => `${Math.ceil(bytes / 1e6)} MB`;
const totalOf = (blobs: BlobRef[]): number => blobs.reduce((sum, { size }) => sum + size, 0);

async function sizeOnDisk(git: Git, revisions: string[]): Promise<number> {
  return Number(await git(["rev-list", "--objects", "--disk-usage", "--stdin"], { input: revisions }));
}

async function readRefs(git: Git): Promise<Refs> {
  const [branch, head, reported, branches, stashes] = await Promise.all([
    git(["symbolic-ref", "--quiet", "HEAD"]).catch(() => null),
    git(["rev-parse", "--verify", "HEAD"]).catch(() => null),
    git(["rev-parse", "--verify", "refs/superagent/reported"]).catch(() => null),
    git(["for-each-ref", "--format=%(refname) %(objectname)", "refs/heads"]),
    git(["stash", "list", "--format=%H %gs"]),
  ]);
  return {
    branch,
    head,
    reported,
    branches: Object.fromEntries(linesOf(branches).map((line) => line.split(" "))),
    stashes: linesOf(stashes).map((line) => ({ commit: line.slice(0, 40), message: line.slice(41) })),
  };
}

/** Sets refs back, or leaves them out, until their commits fit. HEAD has the first claim on the room. */
async function fitRefs({ git, checkout }: Clone, refs: Refs, omitted: string[]): Promise<Refs> {
  const published = not(publishedTips(checkout));
  const kept: string[] = [];
  const fits = async (...commits: string[]) =>
    (await sizeOnDisk(git, [...kept, ...commits, ...published])) <= MAX_WORK_BYTES;
  if (await fits(...tipsOf({ ...refs, uncommitted: null }))) return refs;

  async function newestThatFits(name: string, tip: string): Promise<string | null> {
    const commits = linesOf(await git(["rev-list", "--first-parent", tip, ...published, "--"]));
    let dropped = 0;
    for (let enough = commits.length; dropped < enough; ) {
      const middle = Math.floor((dropped + enough) / 2);
      if (await fits(commits[middle] ?? tip)) enough = middle;
      else dropped = middle + 1;
    }
    const newest = await git(["rev-parse", "--verify", `${tip}~${dropped}`]).catch(() => null);
    if (newest) kept.push(newest);
    if (dropped > 0)
      omitted.push(`the last ${dropped === 1 ? "commit" : `${dropped} commits`} of ${name} (past 100 MB)`);
    return newest;
  }

  const head = refs.head && (await newestThatFits("HEAD", refs.head));
  const fitted: Refs = { ...refs, head, branches: {}, stashes: [] };
  for (const [ref, tip] of Object.entries(refs.branches)) {
    const newest = ref === refs.branch ? head : await newestThatFits(ref, tip);
    if (newest) fitted.branches[ref] = newest;
  }
  for (const stash of refs.stashes) {
    if (await fits(stash.commit)) {
      kept.push(stash.commit);
      fitted.stashes.push(stash);
    } else omitted.push(`the stash "${stash.message}" (past 100 MB)`);
  }
  return fitted;
}

/** Takes the smallest first, so that one large file costs no small one its place. */
function fitFiles<T extends { size: number }>(files: T[], describe: (file: T) => string, omitted: string[]): T[] {
  let room = MAX_WORK_BYTES;
  return files
    .toSorted((a, b) => a.size - b.size)
    .filter((file) => {
      room -= file.size;
      if (room < 0) omitted.push(`${describe(file)} (${megabytes(file.size)})`);
      return room >= 0;
    });
}

/** Null for what git cannot add: a file that cannot be read, or a repository of its own. A deleted file has size 0. */
function sizeToAdd(path: string): number | null {
  try {
    const stats = lstatSync(path);
    if (stats.isFile()) accessSync(path, constants.R_OK);
    return stats.isFile() ? stats.size : path.endsWith("/") ? null : 0;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EACCES" ? null : 0;
  }
}

/** Commits the working tree on top of `head`, through an index of its own. Null when nothing differs. */
async function snapshotFiles(
  { git, path, scratch }: Clone,
  head: string | null,
  omitted: string[],
): Promise<string | null> {
  const env = { GIT_INDEX_FILE: join(scratch, "index"), ...SNAPSHOT_AUTHOR };
  rmSync(env.GIT_INDEX_FILE, { force: true });
  // The agent's index knows which files are unchanged, which saves reading them all.
  const index = join(path, ".git/index");
  if (existsSync(index)) await cp(index, env.GIT_INDEX_FILE, { preserveTimestamps: true });
  await git(["read-tree", ...(head ? ["--reset", head] : ["--empty"])], { env });
  const clean = await git(["write-tree"], { env });
  const listed = await git(["ls-files", "-z", "--modified", "--others", "--exclude-standard"], { env });
  const changed = [...new Set(listed.split("\0").filter(Boolean))].flatMap((name) => {
    const size = sizeToAdd(join(path, name));
    if (size === null) omitted.push(`${name} (git cannot add it)`);
    return size === null ? [] : { name, size };
  });
  const names = fitFiles(changed, ({ name }) => name, omitted).map(({ name }) => `${name}\0`);
  const input = Readable.from([names.join("")]);
  await git(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], { env, input });
  const tree = await git(["write-tree"], { env });
  if (tree === clean) return null;
  return git(["commit-tree", "--no-gpg-sign", "-m", "Uncommitted work", ...(head ? ["-p", head] : []), tree], { env });
}

/** The LFS objects that were made here. Each is named by its SHA-256, as a blob is. */
function newLfsObjects({ path, checkout: { mirror } }: Clone, omitted: string[]): Upload[] {
  const directory = join(path, ".git");
  const made = filesUnder(join(directory, "lfs/objects"))
    .filter((file) => /\/[0-9a-f]{64}$/.test(file.path) && !existsSync(join(mirror, relative(directory, file.path))))
    .map((file) => ({ id: basename(file.path), size: file.size, source: file.path }));
  return fitFiles(made, ({ id }) => `the LFS object ${id.slice(0, 12)}`, omitted);
}

/** Whether a pack of the difference from the last checkpoint will do. */
async function canExtend({ git, checkout }: Clone, last: SavedWork): Promise<boolean> {
  // After a push, most of the packs' content is published, and need not be kept.
  if (!last.checkout || last.checkout.branchTip !== checkout.branchTip) return false;
  if (last.packs.length >= MAX_PACKS || totalOf(last.packs) > MAX_PACK_BYTES) return false;
  // The packs rest on the history that was published then, and the agent may have pruned the last snapshot.
  const published = [...publishedTips(last.checkout), ...not(publishedTips(checkout))];
  const checks = [
    git(["rev-list", "-1", ...published, "--"]),
    git(["rev-list", "--quiet", "--no-walk", "--stdin"], { input: tipsOf(last) }),
  ];
  return Promise.all(checks).then(
    ([dropped]) => dropped === "",
    () => false,
  );
}

/** `last` is the work of the checkpoint that the router has. */
export async function captureWork(
  clone: Clone,
  last: SavedWork | null,
): Promise<{ work: SavedWork; uploads: Upload[]; omitted: string[] }> {
  const { git, checkout, scratch } = clone;
  const omitted: string[] = [];
  const refs = await fitRefs(clone, await readRefs(git), omitted);
  const uncommitted = await snapshotFiles(clone, refs.head, omitted);
  const lfs = newLfsObjects(clone, omitted);
  const wanted = tipsOf({ ...refs, uncommitted });
  const range = [...wanted, ...not(publishedTips(checkout))];
  const commits = linesOf(await git(["rev-list", "--boundary", "--stdin"], { input: range }));
  const prerequisites = commits.filter((line) => line.startsWith("-")).map((line) => line.slice(1));

  const base = commits.length > 0 && last && (await canExtend(clone, last)) ? last : null;
  const sent = base ? tipsOf(base) : [];
  const uploads = lfs.filter(({ id }) => !last?.lfs.some((object) => object.id === id));
  const packs = [...(base?.packs ?? [])];
  if (commits.length > 0 && !wanted.every((commit) => sent.includes(commit))) {
    const file = join(scratch, "pack");
    // Naming the trees leaves out a file that was sent while uncommitted, although no commit descends from that snapshot.
    const input = [...range, ...not(sent), ...not(sent.map((commit) => `${commit}^{tree}`))];
    const args = ["pack-objects", "--revs", "--quiet", "--stdout", "--delta-base-offset", "--no-sparse"];
    await git(args, { input, output: createWriteStream(file) });
    const pack = uploadOf(file);
    uploads.push(pack);
    packs.push(refOf(pack));
  }
  return { work: { ...refs, uncommitted, packs, prerequisites, lfs: lfs.map(refOf), checkout }, uploads, omitted };
}
