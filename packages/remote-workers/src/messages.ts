/** What travels to and from another machine: the link's messages, and beside the link the requests that move blobs. */
import { gunzipSync, gzipSync } from "node:zlib";
import { departureSchema, transcriptEntrySchema } from "@superagent/engine";
import { parseJson, toWorkerSchema } from "@superagent/worker";
import * as z from "zod";
import { blobIdSchema, blobSchema, commitSchema, MAX_WORK_BYTES } from "./checkpoint.ts";

/** Link version 1 sends commits and checkpoints inside messages, in base64. Its workers are heard until they leave. */
const encodedBundleSchema = z.object({ bundle: z.string(), lfs: z.record(blobIdSchema, z.string()) });
export type EncodedBundle = z.infer<typeof encodedBundleSchema>;
export const firstCheckpointSchema = z.strictObject({
  work: encodedBundleSchema.nullable(),
  files: z.record(z.string(), z.string()),
});

/** The engine checks each event itself. */
export const fromRemoteSchema = z.union([
  z.object({ departure: departureSchema }),
  z.object({ transcript: z.array(transcriptEntrySchema) }),
  z.object({ checkpoint: firstCheckpointSchema }),
  z.object({ event: z.unknown(), parcel: encodedBundleSchema.optional() }),
]);
export type FromRemote = z.infer<typeof fromRemoteSchema>;

export const toRemoteSchema = toWorkerSchema.extend({
  cloneToken: z.string().nullish(),
  /** With the first command: the blob that holds the ticket's checkpoint. */
  checkpoint: blobSchema.nullish(),
});
export type ToRemote = z.infer<typeof toRemoteSchema>;

/** In base64, a part is as large in a frame as it is long. */
export function pack(message: FromRemote | ToRemote): string {
  return gzipSync(JSON.stringify(message), { level: 1 }).toString("base64");
}

/** Undefined for what is not packed JSON. */
export function unpack(text: string): unknown {
  try {
    const json = gunzipSync(Buffer.from(text, "base64"), { maxOutputLength: 3 * MAX_WORK_BYTES }).toString();
    return parseJson(z.unknown(), json);
  } catch {
    return undefined;
  }
}

/** The most data in one request or reply: what fits in an encrypted event, and what the built-in relay carries beside one. */
export const CHUNK_BYTES = { inline: 30_000, attached: 2_000_000 };

const offset = z.number().int().nonnegative();

/** The worker asks, and repeats until it is answered. Each request is idempotent, so the router keeps no session. */
export const requestSchema = z.discriminatedUnion("op", [
  /** Carries data. The reply's `size` is how much of the blob the router has, which is where to go on. */
  z.object({ op: z.literal("put"), blob: blobSchema, offset }),
  z.object({ op: z.literal("get"), id: blobIdSchema, offset, length: offset.max(CHUNK_BYTES.attached) }),
  /** Makes a blob the ticket's checkpoint. With `keepLast`, the last one's work is set aside, as it was not restored. */
  z.object({ op: z.literal("commit"), id: blobIdSchema, keepLast: z.boolean() }),
  /** Makes a result's bundle from the checkpoint's packs. `id` holds the output of `git rev-list --objects --boundary`. */
  z.object({ op: z.literal("bundle"), id: blobIdSchema, head: commitSchema, lfs: z.array(blobIdSchema) }),
]);
export type Request = z.infer<typeof requestSchema>;

export const replySchema = z.object({ size: offset.optional(), error: z.string().optional() });
export type Reply = z.infer<typeof replySchema> & { data?: Buffer };

/** Such a command comes with a fresh token for cloning, since an App's lasts only an hour. */
export function mayFetch(command: ToRemote["command"]): boolean {
  return "checkout" in command || (command.type === "answer" && command.answer.commits !== undefined);
}
