/**
 * A checkpoint is all that a replacement needs, since a Pod's disk dies with it. It is a small document that names blobs,
 * which are files known by their SHA-256. So a checkpoint sends only the blobs that the last one lacked.
 */
import { createHash } from "node:crypto";
import { type Checkout, checkoutSchema } from "@superagent/engine";
import * as z from "zod";

/** The limit for each of: unpushed commits, uncommitted files, and LFS objects. */
export const MAX_WORK_BYTES = 100 * 1000 * 1000;
/** A pack can hold commits and uncommitted files together. */
const MAX_BLOB_BYTES = 2.5 * MAX_WORK_BYTES;

export const blobIdSchema = z.string().regex(/^[0-9a-f]{64}$/);
export const blobSchema = z.object({ id: blobIdSchema, size: z.number().int().nonnegative().max(MAX_BLOB_BYTES) });
export type BlobRef = z.infer<typeof blobSchema>;

export function blobOf(content: Buffer): BlobRef {
  return { id: createHash("sha256").update(content).digest("hex"), size: content.length };
}

export const commitSchema = z.string().regex(/^[0-9a-f]{40}$/);
const branchSchema = z.string().regex(/^refs\/heads\/\S+$/);

const savedWorkSchema = z.object({
  /** Git packs, oldest first. Together they hold what the fields below need, less the history of `prerequisites`. */
  packs: z.array(blobSchema),
  prerequisites: z.array(commitSchema),
  /** The branch that is checked out; null with a detached HEAD. */
  branch: branchSchema.nullable(),
  head: commitSchema.nullable(),
  /** A commit of the working tree on top of `head`; null when the tree is clean. */
  uncommitted: commitSchema.nullable(),
  branches: z.record(branchSchema, commitSchema),
  /** Newest first. */
  stashes: z.array(z.object({ commit: commitSchema, message: z.string() })),
  lfs: z.array(blobSchema),
  /** The commit that it last reported, by which its own push is told from a person's. */
  reported: commitSchema.nullable(),
  /** What the workspace was last updated to. Null in a checkpoint of the first release, which also lacks `head`. */
  checkout: checkoutSchema.nullable(),
});
export type SavedWork = z.infer<typeof savedWorkSchema>;

export const checkpointSchema = z.object({
  version: z.literal(2),
  /** When the router stored it; null if that is not known. */
  savedAt: z.number().nullable(),
  work: savedWorkSchema.nullable(),
  /** The conversation, by path in the worker's home: a small file in base64, a larger one as the pieces that it grew by. */
  files: z.record(z.string(), z.union([z.string(), z.array(blobSchema)])),
  /** What did not fit, for people and the agent to read. */
  omitted: z.array(z.string().max(1000)).max(100),
});
export type Checkpoint = z.infer<typeof checkpointSchema>;

export function blobsOf({ work, files }: Checkpoint): BlobRef[] {
  const pieces = Object.values(files).flatMap((file) => (typeof file === "string" ? [] : file));
  return [...(work?.packs ?? []), ...(work?.lfs ?? []), ...pieces];
}

export function publishedTips({ baseTip, branchTip }: Checkout): string[] {
  return [baseTip, branchTip].filter((tip) => tip !== null);
}

/** Every commit that the work points at. */
export function tipsOf({
  head,
  uncommitted,
  branches,
  stashes,
}: Pick<SavedWork, "head" | "uncommitted" | "branches" | "stashes">): string[] {
  const all = [head, uncommitted, ...Object.values(branches), ...stashes.map(({ commit }) => commit)];
  return [...new Set(all.filter((commit) => commit !== null))];
}
