/** What the link carries to and from another machine: what it does locally, and the files that cannot be shared. */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { departureSchema, transcriptEntrySchema } from "@superagent/engine";
import { parseJson, TooLarge, type ToWorker } from "@superagent/worker";
import * as z from "zod";

export const LARGEST_BUNDLE = 100 * 1000 * 1000;

/** A git bundle and its LFS objects, in base64. */
const encodedBundleSchema = z.object({
  bundle: z.string(),
  lfs: z.record(z.string().regex(/^[0-9a-f]{64}$/), z.string()),
});
export type EncodedBundle = z.infer<typeof encodedBundleSchema>;

/** `files` are the conversation's, by their paths in the worker's home. */
export const checkpointSchema = z.object({
  work: encodedBundleSchema.nullable(),
  files: z.record(z.string(), z.string()),
});
export type Checkpoint = z.infer<typeof checkpointSchema>;

export const fromRemoteSchema = z.union([
  z.object({ departure: departureSchema }),
  z.object({ checkpoint: checkpointSchema }),
  z.object({ transcript: z.array(transcriptEntrySchema) }),
  z.object({ event: z.unknown(), parcel: encodedBundleSchema.optional() }),
]);
export type FromRemote = z.infer<typeof fromRemoteSchema>;

export interface ToRemote extends ToWorker {
  cloneToken?: string | null;
  checkpoint?: Checkpoint | null;
}

/** Base64 makes a part's size in a frame the same as its length. */
export function pack(message: FromRemote | ToRemote): string {
  return gzipSync(JSON.stringify(message), { level: 1 }).toString("base64");
}

export function unpack<T>(shape: z.ZodType<T>, text: string): T | null {
  try {
    return parseJson(
      shape,
      gunzipSync(Buffer.from(text, "base64"), { maxOutputLength: 3 * LARGEST_BUNDLE }).toString(),
    );
  } catch {
    return null;
  }
}

export function encodeBundle(file: string): EncodedBundle {
  let room = LARGEST_BUNDLE;
  const read = (path: string): string => {
    const bytes = readFileSync(path);
    room -= bytes.length;
    if (room < 0)
      throw new TooLarge(
        "The commits and their LFS objects are larger than 100 MB, which is more than a remote worker can send.",
      );
    return bytes.toString("base64");
  };
  const oids = existsSync(`${file}.lfs`) ? readdirSync(`${file}.lfs`) : [];
  return { bundle: read(file), lfs: Object.fromEntries(oids.map((oid) => [oid, read(join(`${file}.lfs`, oid))])) };
}

export function writeBundle(file: string, { bundle, lfs }: EncodedBundle): { bundle: string; lfs?: string } {
  writeFileSync(file, bundle, { encoding: "base64", flush: true });
  for (const [oid, content] of Object.entries(lfs)) {
    mkdirSync(`${file}.lfs`, { recursive: true });
    writeFileSync(join(`${file}.lfs`, oid), content, { encoding: "base64", flush: true });
  }
  return { bundle: file, lfs: Object.keys(lfs).length > 0 ? `${file}.lfs` : undefined };
}
