/** What the router keeps of remote workers. Each write is whole and synced before anything depends on it. */
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { departureSchema } from "@superagent/engine";
import { parseJson } from "@superagent/worker";
import { nsecEncode } from "nostr-tools/nip19";
import { generateSecretKey, getPublicKey } from "nostr-tools/pure";
import * as z from "zod";
import { type Checkpoint, checkpointSchema } from "../messages.ts";

const recordSchema = z.object({
  ticket: z.string(),
  pubkey: z.string(),
  /** Null once the ticket has ended. */
  nsec: z.string().nullable(),
  /** The provider's handle. It says "deployed", and nothing about being alive. */
  agentId: z.string().nullable(),
  /** The starts that are over, whose frames are refused. */
  retired: z.array(z.string()),
  worker: z
    .object({
      assignment: z.string(),
      nonce: z.string(),
      received: z.number(),
      /** It has a run that has not settled. */
      running: z.boolean(),
      departure: departureSchema.nullable(),
    })
    .nullable(),
});
export type TicketRecord = z.infer<typeof recordSchema>;

function replaceFile(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(`${file}.new`, text, { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);
}

/** The router's own key, and the keys that its relay admits. A trial beside a running router shares these. */
export class Keyring {
  readonly ownerKey: Uint8Array;
  readonly owner: string;

  constructor(private readonly directory: string) {
    const file = join(directory, "owner.key");
    if (!existsSync(file)) replaceFile(file, Buffer.from(generateSecretKey()).toString("hex"));
    this.ownerKey = Buffer.from(readFileSync(file, "utf8").trim(), "hex");
    this.owner = getPublicKey(this.ownerKey);
  }

  admits(pubkey: string): boolean {
    return existsSync(join(this.directory, "admitted", pubkey));
  }

  setAdmitted(pubkey: string, admitted: boolean): void {
    const file = join(this.directory, "admitted", pubkey);
    if (admitted) replaceFile(file, "");
    else rmSync(file, { force: true });
  }
}

export class Records {
  constructor(private readonly directory: string) {}

  folder(ticket: string): string {
    return join(this.directory, ticket);
  }

  private read<T>(ticket: string, name: string, shape: z.ZodType<T>): T | null {
    const file = join(this.folder(ticket), name);
    return existsSync(file) ? parseJson(shape, readFileSync(file, "utf8")) : null;
  }

  all(): TicketRecord[] {
    return (existsSync(this.directory) ? readdirSync(this.directory) : []).flatMap(
      (ticket) => this.read(ticket, "record.json", recordSchema) ?? [],
    );
  }

  create(ticket: string): TicketRecord {
    const key = generateSecretKey();
    const record = {
      ticket,
      pubkey: getPublicKey(key),
      nsec: nsecEncode(key),
      agentId: null,
      retired: [],
      worker: null,
    };
    this.save(record);
    return record;
  }

  save(record: TicketRecord): void {
    replaceFile(join(this.folder(record.ticket), "record.json"), JSON.stringify(record));
  }

  checkpoint(ticket: string): Checkpoint | null {
    return this.read(ticket, "checkpoint.json", checkpointSchema);
  }

  saveCheckpoint(ticket: string, checkpoint: Checkpoint): void {
    replaceFile(join(this.folder(ticket), "checkpoint.json"), JSON.stringify(checkpoint));
  }
}
