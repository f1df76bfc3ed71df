import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Logger, messageOf, type Work } from "@superagent/engine";
import pLimit from "p-limit";
import {
  type BlobRef,
  blobIdSchema,
  blobsOf,
  type Checkpoint,
  checkpointSchema,
  type SavedWork,
  tipsOf,
} from "../checkpoint.ts";
import { gitIn } from "../git.ts";
import type { EncodedBundle, FromRemote, Reply, Request } from "../messages.ts";
import type { BlobStore } from "./blobs.ts";
import { planForSavedWork, writeBundle } from "./bundles.ts";
import { migrateCheckpoint } from "./migrations.ts";
import { writePrivateFile } from "./private-file.ts";
import type { Records } from "./records.ts";

export interface CheckpointDeps {
  records: Records;
  /** Where work is kept as bundles once no checkpoint holds it. */
  savedDirectory: string;
  /** For git. */
  PATH: string | undefined;
  logger: Logger;
}

/** The router's side of one ticket's checkpoints and results. */
export class CheckpointStore {
  private readonly blobs: BlobStore;
  /** A repeated request waits for the first, and then finds its work done. */
  private readonly oneAtATime = pLimit(1);

  constructor(
    private readonly ticket: string,
    private readonly deps: CheckpointDeps,
  ) {
    this.blobs = deps.records.blobs(ticket);
  }

  current(): Checkpoint | null {
    return this.deps.records.checkpoint(this.ticket);
  }

  /** The checkpoint as a blob, for a new worker to fetch. */
  offer(): BlobRef | null {
    const checkpoint = this.current();
    return checkpoint && this.blobs.add(Buffer.from(JSON.stringify(checkpoint)));
  }

  /** What a replacement will and will not have, for the reason of a crash. */
  describe(): string {
    let checkpoint: Checkpoint | null;
    try {
      checkpoint = this.current();
    } catch (error) {
      return messageOf(error);
    }
    if (!checkpoint) return "None of its work had been saved.";
    const { savedAt, omitted } = checkpoint;
    const time = savedAt === null ? "an earlier time" : `${new Date(savedAt).toISOString().slice(0, 19)}Z`;
    return `Its work is kept as it was saved at ${time}${omitted.length > 0 ? `, without: ${omitted.join("; ")}` : ""}.`;
  }

  /** `isWanted` is asked again before a checkpoint is stored, since the worker may have been replaced meanwhile. */
  serve(request: Request, data: Buffer | undefined, isWanted: () => boolean): Promise<Reply> {
    return this.oneAtATime(() => this.carryOut(request, data ?? Buffer.alloc(0), isWanted)).catch((error: unknown) => {
      this.deps.logger.warn("checkpoint.failed", { ticket: this.ticket, op: request.op, error: messageOf(error) });
      // A system error's message names a path on this machine.
      return { error: (error as NodeJS.ErrnoException).code ?? messageOf(error) };
    });
  }

  private async carryOut(request: Request, data: Buffer, isWanted: () => boolean): Promise<Reply> {
    switch (request.op) {
      case "put":
        return { size: this.blobs.append(request.blob, request.offset, data) };
      case "get":
        return { data: this.blobs.read(request.id, request.offset, request.length) };
      case "commit":
        await this.commit(request, isWanted);
        return {};
      case "bundle":
        await this.bundle(request);
        return {};
    }
  }

  private async commit({ id, keepLast }: Extract<Request, { op: "commit" }>, isWanted: () => boolean): Promise<void> {
    const checkpoint = checkpointSchema.parse(JSON.parse(readFileSync(this.blobs.file(id), "utf8")));
    const needed = blobsOf(checkpoint);
    if (!needed.every((blob) => this.blobs.has(blob))) throw new Error("the router lacks a part of the checkpoint");
    if (keepLast) await this.saveAsBundle(`${this.ticket}-${this.current()?.savedAt ?? 0}`);
    if (!isWanted()) return;
    this.deps.records.saveCheckpoint(this.ticket, { ...checkpoint, savedAt: Date.now() });
    // A worker sends nothing of its next checkpoint before this one is answered, so no upload is cut off here.
    this.blobs.keepOnly([id, ...needed.map((blob) => blob.id)]);
    if (checkpoint.omitted.length > 0)
      this.deps.logger.warn("checkpoint.partial", { ticket: this.ticket, omitted: checkpoint.omitted.join("; ") });
  }

  private bundleFile(id: string): string {
    return join(this.deps.records.folder(this.ticket), `${id}.bundle`);
  }

  private async bundle({ id, head, lfs }: Extract<Request, { op: "bundle" }>): Promise<void> {
    if (existsSync(this.bundleFile(id))) return;
    const list = readFileSync(this.blobs.file(id), "utf8");
    const plan = {
      refs: { HEAD: head },
      prerequisites: list.match(/(?<=^-)[0-9a-f]{40}/gm) ?? [],
      objects: list.match(/^[0-9a-f]{40}/gm) ?? [],
      lfs,
    };
    await writeBundle(this.bundleFile(id), plan, this.current()?.work?.packs ?? [], this.blobs, this.deps.PATH);
  }

  /** A result's files on this machine. The worker names them by a blob's id, and never by a path. */
  locate(work: Work, encoded: EncodedBundle | undefined): Pick<Work, "bundle" | "lfs"> {
    const id = encoded ? this.decode(encoded) : blobIdSchema.safeParse(work.bundle).data;
    if (!id) return { bundle: null, lfs: undefined };
    const bundle = this.bundleFile(id);
    return { bundle, lfs: existsSync(`${bundle}.lfs`) ? `${bundle}.lfs` : undefined };
  }

  private decode({ bundle, lfs }: EncodedBundle): string {
    const id = crypto.randomUUID();
    for (const [oid, content] of Object.entries(lfs))
      writePrivateFile(join(`${this.bundleFile(id)}.lfs`, oid), Buffer.from(content, "base64"));
    writePrivateFile(this.bundleFile(id), Buffer.from(bundle, "base64"));
    return id;
  }

  saveFirstFormat({ checkpoint }: Extract<FromRemote, { checkpoint: unknown }>): void {
    this.deps.records.saveCheckpoint(this.ticket, {
      ...migrateCheckpoint(checkpoint, this.blobs),
      savedAt: Date.now(),
    });
  }

  /** The last checkpoint is often from just before the push. */
  private isPushed(work: SavedWork, mirror: string): Promise<boolean> {
    const git = gitIn(mirror, { PATH: this.deps.PATH, GIT_DIR: "." });
    return git(["rev-list", "-1", ...tipsOf(work), "--not", "--all", "--"]).then(
      (missing) => missing === "",
      () => false,
    );
  }

  /** Writes the checkpoint's unpushed work to `<name>.bundle` among the saved work. Returns its path, or null with none. */
  async saveAsBundle(name: string, mirror: string | null = null): Promise<string | null> {
    const work = this.current()?.work;
    if (!work?.packs.length || (mirror && (await this.isPushed(work, mirror)))) return null;
    const file = join(this.deps.savedDirectory, `${name}.bundle`);
    await writeBundle(file, planForSavedWork(work), work.packs, this.blobs, this.deps.PATH);
    this.deps.logger.info("checkpoint.kept", { ticket: this.ticket, file });
    return file;
  }
}
