import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { type BlobRef, blobOf, MAX_WORK_BYTES } from "../checkpoint.ts";
import { writePrivateFile } from "./private-file.ts";

/** Room for the last checkpoint and the next. It bounds what one worker can put on the router's disk. */
const MAX_STORE_BYTES = 15 * MAX_WORK_BYTES;

const sizeOf = (file: string): number | undefined => statSync(file, { throwIfNoEntry: false })?.size;

/** One ticket's blobs, each in a file named by its SHA-256. One that is still arriving ends in `.part`. */
export class BlobStore {
  constructor(private readonly directory: string) {}

  file(id: string): string {
    return join(this.directory, id);
  }

  has({ id, size }: BlobRef): boolean {
    return sizeOf(this.file(id)) === size;
  }

  add(content: Buffer): BlobRef {
    const blob = blobOf(content);
    if (!this.has(blob)) writePrivateFile(this.file(blob.id), content);
    return blob;
  }

  /** Appends the data if it is what comes next. Returns how much of the blob is there. */
  append(blob: BlobRef, offset: number, data: Buffer): number {
    if (this.has(blob)) return blob.size;
    const part = `${this.file(blob.id)}.part`;
    const held = sizeOf(part) ?? 0;
    // A part that is whole was cut off before its rename, and is finished below.
    if (offset !== held && held < blob.size) return held;
    if (held === 0) this.makeRoom(blob.size);
    const size = held < blob.size ? held + data.length : held;
    writeFileSync(part, held < blob.size ? data : "", { flag: "a", mode: 0o600, flush: size >= blob.size });
    if (size < blob.size) return size;
    const isIntact = blobOf(readFileSync(part)).id === blob.id;
    if (isIntact) renameSync(part, this.file(blob.id));
    else rmSync(part);
    return isIntact ? blob.size : 0;
  }

  private makeRoom(size: number): void {
    mkdirSync(this.directory, { recursive: true, mode: 0o700 });
    const used = readdirSync(this.directory).reduce((sum, name) => sum + (sizeOf(this.file(name)) ?? 0), 0);
    if (used + size > MAX_STORE_BYTES) throw new Error("the ticket's checkpoints have reached their limit of 1.5 GB");
  }

  read(id: string, offset: number, length: number): Buffer {
    const descriptor = openSync(this.file(id), "r");
    try {
      const data = Buffer.alloc(length);
      return data.subarray(0, readSync(descriptor, data, 0, length, offset));
    } finally {
      closeSync(descriptor);
    }
  }

  keepOnly(ids: string[]): void {
    const kept = new Set(ids);
    for (const name of readdirSync(this.directory)) if (!kept.has(name)) rmSync(this.file(name));
  }
}
