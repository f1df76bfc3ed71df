import { createHash } from "node:crypto";
import { appendFileSync, closeSync, mkdirSync, openSync, readSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { type BlobRef, blobOf } from "../checkpoint.ts";
import { CHUNK_BYTES, type Reply, type Request } from "../messages.ts";
import type { Uplink } from "./uplink.ts";

/** Chunks grow while they are answered sooner than this, so that a slow network is not flooded with repeats. */
const QUICK_MS = 300;

/** A blob's content: in memory, or in a file that does not change. */
export interface Upload extends BlobRef {
  source: Buffer | string;
}

function readChunk(source: Buffer | string, offset: number, length: number): Buffer {
  if (typeof source !== "string") return source.subarray(offset, offset + length);
  const descriptor = openSync(source, "r");
  try {
    const data = Buffer.allocUnsafe(length);
    return data.subarray(0, readSync(descriptor, data, 0, length, offset));
  } finally {
    closeSync(descriptor);
  }
}

export function uploadOf(source: Buffer | string): Upload {
  if (typeof source !== "string") return { ...blobOf(source), source };
  const { size } = statSync(source);
  const hash = createHash("sha256");
  for (let offset = 0; offset < size; offset += CHUNK_BYTES.attached)
    hash.update(readChunk(source, offset, CHUNK_BYTES.attached));
  return { id: hash.digest("hex"), size, source };
}

export const refOf = ({ id, size }: BlobRef): BlobRef => ({ id, size });

/** Moves blobs to and from the router in chunks. After a break, or a restart of the router, it goes on where it was. */
export class Transfer {
  sentBytes = 0;
  private chunkBytes: number = CHUNK_BYTES.inline;

  constructor(
    private readonly uplink: Pick<Uplink, "request">,
    private readonly maxChunkBytes: number,
  ) {}

  /** Rejects with what the router refuses. */
  async call(request: Request, data?: Buffer): Promise<Reply> {
    const began = performance.now();
    const reply = await this.uplink.request(request, data);
    if (reply.error) throw new Error(`the router answers: ${reply.error}`);
    const elapsed = performance.now() - began;
    if (elapsed > 3 * QUICK_MS) this.chunkBytes = Math.max(CHUNK_BYTES.inline, Math.floor(this.chunkBytes / 2));
    else if (elapsed < QUICK_MS && (data ?? reply.data)?.length === this.chunkBytes)
      this.chunkBytes = Math.min(this.maxChunkBytes, this.chunkBytes * 2);
    return reply;
  }

  async upload({ source, ...blob }: Upload): Promise<void> {
    let offset = 0;
    let restarts = 0;
    do {
      const data = readChunk(source, offset, Math.min(this.chunkBytes, blob.size - offset));
      const { size = 0 } = await this.call({ op: "put", blob, offset }, data);
      this.sentBytes += data.length;
      // The router drops a blob whose hash is wrong.
      if (size < blob.size && size <= offset && ++restarts > 2) throw new Error("a file changed while it was sent");
      offset = size;
    } while (offset < blob.size);
  }

  /** Writes the blobs, one after another, to a file. */
  async download(blobs: BlobRef[], file: string): Promise<void> {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, "");
    for (const { id, size } of blobs) {
      for (let offset = 0; offset < size; ) {
        const { data } = await this.call({ op: "get", id, offset, length: this.chunkBytes });
        if (!data?.length) throw new Error("the router's copy of the checkpoint is cut short");
        appendFileSync(file, data);
        offset += data.length;
      }
    }
  }
}
