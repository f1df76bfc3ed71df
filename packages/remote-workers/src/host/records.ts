/** What the router keeps of remote workers, in a folder for each ticket. Each write is synced before anything depends on it. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { departureSchema, describeIssues, messageOf } from "@superagent/engine";
import * as z from "zod";
import { blobsOf, type Checkpoint, checkpointSchema } from "../checkpoint.ts";
import { firstCheckpointSchema } from "../messages.ts";
import { BlobStore } from "./blobs.ts";
import { newWorkerKey } from "./keyring.ts";
import { migrateCheckpoint } from "./migrations.ts";
import { writePrivateFile } from "./private-file.ts";

const pubkey = z.string().regex(/^[0-9a-f]{64}$/);

const workerSchema = z.object({
  assignment: z.string(),
  nonce: z.string(),
  /** The name of its machine, as it gave it. In Kubernetes that is the Pod's. */
  hostname: z.string().optional(),
  received: z.number(),
  /** It has been sent a run that has not settled. */
  running: z.boolean(),
  /** The number of the command that began that run. After a restart the router may repeat it, which begins nothing. */
  runCommand: z.number().default(0),
  /** That run is not its first, and it has not acknowledged it: it may have left before the run was sent. */
  isWaking: z.boolean().default(false),
  departure: departureSchema.nullable(),
});
export type WorkerRecord = z.infer<typeof workerSchema>;

/** A field that a later release adds has a default, which migrates the older records. */
const recordSchema = z.object({
  version: z.literal(1).default(1),
  ticket: z.string(),
  pubkey,
  /** Null once the ticket has ended. */
  nsec: z.string().nullable(),
  /** A second key, deployed while the worker of the first cannot be reached. It takes over if its worker greets first. */
  standby: z.object({ pubkey, nsec: z.string() }).nullable().default(null),
  formerKeys: z.array(pubkey).default([]),
  /** The provider's handle. It says "deployed", and nothing about being alive. */
  agentId: z.string().nullable(),
  /** The provider has reported an instance that waits to start. */
  isPending: z.boolean().default(false),
  /** The last worker was given up without a word from it, so the provider may still see it running. */
  mayStillRun: z.boolean().default(false),
  /** The router's mirror of the repository, which shows whether saved commits have been pushed. */
  mirror: z.string().nullable().default(null),
  /** The nonces of the starts that are over, whose frames are refused. */
  retired: z.array(z.string()),
  worker: workerSchema.nullable(),
});
export type TicketRecord = z.infer<typeof recordSchema>;

/** The file is left as it is. The message names no path, since it may be posted to a thread. */
export class UnreadableFileError extends Error {
  constructor(
    readonly file: string,
    readonly why: string,
  ) {
    super("The router cannot read what it has stored of this ticket's worker.");
  }
}

export class Records {
  constructor(private readonly directory: string) {}

  folder(ticket: string): string {
    return join(this.directory, ticket);
  }

  blobs(ticket: string): BlobStore {
    return new BlobStore(join(this.folder(ticket), "blobs"));
  }

  tickets(): string[] {
    const entries = existsSync(this.directory) ? readdirSync(this.directory, { withFileTypes: true }) : [];
    return entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  }

  private read<T>(ticket: string, name: string, parse: (stored: unknown) => T): T | null {
    const file = join(this.folder(ticket), name);
    try {
      return existsSync(file) ? parse(JSON.parse(readFileSync(file, "utf8"))) : null;
    } catch (error) {
      // The JSON parser's message would quote the file, which holds a key.
      if (error instanceof SyntaxError) throw new UnreadableFileError(file, "it is not JSON");
      throw new UnreadableFileError(file, error instanceof z.ZodError ? describeIssues(error) : messageOf(error));
    }
  }

  record(ticket: string): TicketRecord | null {
    return this.read(ticket, "record.json", (stored) => recordSchema.parse(stored));
  }

  create(ticket: string): TicketRecord {
    const record = recordSchema.parse({ ticket, ...newWorkerKey(), agentId: null, retired: [], worker: null });
    this.save(record);
    return record;
  }

  save(record: TicketRecord): void {
    writePrivateFile(join(this.folder(record.ticket), "record.json"), JSON.stringify(record));
  }

  checkpoint(ticket: string): Checkpoint | null {
    return this.read(ticket, "checkpoint.json", (stored) => {
      const { data: first } = firstCheckpointSchema.safeParse(stored);
      const blobs = this.blobs(ticket);
      const checkpoint = checkpointSchema.parse(first ? migrateCheckpoint(first, blobs) : stored);
      if (!blobsOf(checkpoint).every((blob) => blobs.has(blob))) throw new Error("a blob that it names is missing");
      return checkpoint;
    });
  }

  saveCheckpoint(ticket: string, checkpoint: Checkpoint): void {
    writePrivateFile(join(this.folder(ticket), "checkpoint.json"), JSON.stringify(checkpoint));
  }
}
