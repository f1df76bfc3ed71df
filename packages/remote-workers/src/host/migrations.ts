/** From the first release's formats, which carry no version. */
import type * as z from "zod";
import type { Checkpoint, SavedWork } from "../checkpoint.ts";
import type { EncodedBundle, firstCheckpointSchema } from "../messages.ts";
import type { BlobStore } from "./blobs.ts";

/** A bundle is a header of prerequisites and refs, an empty line, and a pack. */
function workFromBundle({ bundle, lfs }: EncodedBundle, blobs: BlobStore): SavedWork {
  const content = Buffer.from(bundle, "base64");
  const headerEnd = content.indexOf("\n\n");
  if (headerEnd < 0) throw new Error("its bundle has no header");
  const header = content.toString("utf8", 0, headerEnd);
  const refs = new Map([...header.matchAll(/^(\w{40}) (\S+)$/gm)].map(([, commit = "", ref = ""]) => [ref, commit]));
  const stash = refs.get("refs/stash");
  return {
    packs: [blobs.add(content.subarray(headerEnd + 2))],
    prerequisites: header.match(/(?<=^-)\w{40}/gm) ?? [],
    branch: null,
    head: null,
    uncommitted: refs.get("refs/superagent/saved") ?? null,
    branches: Object.fromEntries([...refs].filter(([ref]) => ref.startsWith("refs/heads/"))),
    stashes: stash ? [{ commit: stash, message: "Restored" }] : [],
    lfs: Object.values(lfs).map((object) => blobs.add(Buffer.from(object, "base64"))),
    reported: null,
    checkout: null,
  };
}

export function migrateCheckpoint(
  { work, files }: z.infer<typeof firstCheckpointSchema>,
  blobs: BlobStore,
): Checkpoint {
  return { version: 2, savedAt: null, work: work && workFromBundle(work, blobs), files, omitted: [] };
}
