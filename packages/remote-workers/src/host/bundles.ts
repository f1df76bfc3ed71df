/** Makes git bundles from a checkpoint's packs, so that no object has to be sent twice. It needs no clone of the repository. */
import { createReadStream, createWriteStream } from "node:fs";
import { copyFile, mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { SavedWork } from "../checkpoint.ts";
import { gitIn, linesOf } from "../git.ts";
import type { BlobStore } from "./blobs.ts";

export interface BundlePlan {
  refs: Record<string, string>;
  prerequisites: string[];
  /** The objects to take from the packs; all, by default. One that is in no pack is in the prerequisites' history. */
  objects?: string[];
  /** LFS objects, for the folder `<file>.lfs`. */
  lfs: string[];
}

/** All of a checkpoint's work. */
export function planForSavedWork(work: SavedWork): BundlePlan {
  const saved = work.uncommitted ?? work.head;
  const stashes = work.stashes.map(({ commit }, index) => [
    index ? `refs/superagent/stash-${index}` : "refs/stash",
    commit,
  ]);
  return {
    refs: { ...(saved && { "refs/superagent/saved": saved }), ...work.branches, ...Object.fromEntries(stashes) },
    prerequisites: work.prerequisites,
    lfs: work.lfs.map(({ id }) => id),
  };
}

/** The file appears only once it is whole. */
export async function writeBundle(
  file: string,
  { refs, prerequisites, objects, lfs }: BundlePlan,
  packs: SavedWork["packs"],
  blobs: BlobStore,
  PATH: string | undefined,
): Promise<void> {
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  const scratch = await mkdtemp(`${file}-`);
  try {
    const draft = join(scratch, "bundle");
    const lines = [
      ...prerequisites.map((commit) => `-${commit}`),
      ...Object.entries(refs).map(([ref, commit]) => `${commit} ${ref}`),
    ];
    await writeFile(draft, `# v2 git bundle\n${lines.join("\n")}\n\n`);
    const appendToDraft = () => createWriteStream(draft, { flags: "a", flush: true });
    const [only] = packs;
    // A migrated pack is thin, so git could not index it here. It is always the only one.
    if (only && packs.length === 1 && !objects) await pipeline(createReadStream(blobs.file(only.id)), appendToDraft());
    else {
      const git = gitIn(scratch, { PATH, GIT_DIR: "repository", GIT_CONFIG_NOSYSTEM: "1" });
      await git(["init", "--quiet", "--bare", "--template="]);
      for (const { id } of packs) await git(["index-pack", "--stdin"], { input: createReadStream(blobs.file(id)) });
      const held = new Set(linesOf(await git(["cat-file", "--batch-all-objects", "--batch-check=%(objectname)"])));
      const input = objects?.filter((id) => held.has(id)) ?? [...held];
      await git(["pack-objects", "--quiet", "--stdout", "--window=0"], { input, output: appendToDraft() });
    }
    if (lfs.length > 0) await mkdir(`${file}.lfs`, { recursive: true });
    for (const id of lfs) await copyFile(blobs.file(id), join(`${file}.lfs`, id));
    await rename(draft, file);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
