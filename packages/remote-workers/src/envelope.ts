/** The traffic between a worker and its router, as encrypted Nostr events of kind 24200. */
import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import { frameSchema, parseJson } from "@superagent/worker";
import { decrypt, encrypt, getConversationKey } from "nostr-tools/nip44";
import * as z from "zod";
import { CHUNK_BYTES, replySchema, requestSchema } from "./messages.ts";
import { KINDS, type RelayEvent, sign } from "./nostr/events.ts";

/** A part stays under the 64 KB that common relays take, once it is padded and encrypted. */
export const REMOTE_LINK = { partLength: 40_000, resendMs: 400 };

const LINK = "superagent_link";
const LIFECYCLE = "managed_agent_runtime_lifecycle";
const startNonce = z.string().min(1).max(100);
const requestId = z.number().optional();

const controlSchema = z.object({
  type: z.literal(LINK),
  startNonce,
  frame: frameSchema.optional(),
  requestId,
  reply: replySchema.optional(),
  /** With a dismissal: this start has been replaced, so nothing more that it sends is taken. */
  isReplaced: z.boolean().optional(),
});
export type Control = Omit<z.infer<typeof controlSchema>, "type" | "startNonce"> & { data?: Buffer };

const telemetrySchema = z.object({
  seq: z.number(),
  kind: z.enum([LINK, LIFECYCLE]),
  payload: z.object({
    startNonce,
    lifecycle: z.string().optional(),
    /** With `lifecycle`. The first release sends neither. */
    linkVersion: z.number().optional(),
    hostname: z.string().max(253).optional(),
    /** The number of its last message that a router has acknowledged. */
    acknowledged: z.number().optional(),
    frame: frameSchema.optional(),
    requestId,
    request: requestSchema.optional(),
  }),
});
export type Telemetry = z.infer<typeof telemetrySchema>["payload"] & { data?: Buffer };

const dataSchema = z.object({ data: z.string().optional(), dataKey: z.string().optional() });

/**
 * NIP-44 takes 64 KB at most, and costs a signature each time. So larger data goes beside the event, under a key that is
 * used once and that travels inside the event with the authentication tag. Only the built-in relay passes it on.
 */
function sealData(data: Buffer | undefined): z.infer<typeof dataSchema> & { attachment?: string } {
  if (!data || data.length <= CHUNK_BYTES.inline) return { data: data?.toString("base64") };
  const secret = randomBytes(44);
  const cipher = createCipheriv("aes-256-gcm", secret.subarray(0, 32), secret.subarray(32));
  const attachment = Buffer.concat([cipher.update(data), cipher.final()]).toString("base64");
  return { attachment, dataKey: Buffer.concat([secret, cipher.getAuthTag()]).toString("base64") };
}

function openData({ data, dataKey }: z.infer<typeof dataSchema>, attachment = ""): Buffer | undefined {
  if (!dataKey) return data === undefined ? undefined : Buffer.from(data, "base64");
  const secret = Buffer.from(dataKey, "base64");
  const decipher = createDecipheriv("aes-256-gcm", secret.subarray(0, 32), secret.subarray(32, 44));
  decipher.setAuthTag(secret.subarray(44));
  return Buffer.concat([decipher.update(Buffer.from(attachment, "base64")), decipher.final()]);
}

/** Seals and opens one worker's traffic with its owner, at either end. */
export class Envelope {
  private readonly shared: Uint8Array;
  private sent = 0;

  constructor(
    private readonly ownKey: Uint8Array,
    private readonly peer: string,
    private readonly agent: string,
  ) {
    this.shared = getConversationKey(ownKey, peer);
  }

  private seal(direction: "control" | "telemetry", plaintext: object, data: Buffer | undefined): RelayEvent {
    const { attachment, ...inside } = sealData(data);
    const content = encrypt(JSON.stringify({ ...plaintext, ...inside }), this.shared);
    const tags = [
      ["p", this.peer],
      ["agent", this.agent],
      ["frame", direction],
    ];
    return { ...sign(this.ownKey, KINDS.frame, content, ...tags), ...(attachment && { attachment }) };
  }

  /** Null unless the peer wrote it. The connection has verified its signature. */
  private open<T>(event: RelayEvent, schema: z.ZodType<T>): { message: T; data?: Buffer } | null {
    if (event.kind !== KINDS.frame || event.pubkey !== this.peer) return null;
    try {
      const plaintext = parseJson(z.unknown(), decrypt(event.content, this.shared));
      return { message: schema.parse(plaintext), data: openData(dataSchema.parse(plaintext), event.attachment) };
    } catch {
      return null;
    }
  }

  /** Only the start of the worker that has this nonce obeys it. */
  control(nonce: string, { data, ...control }: Control): RelayEvent {
    return this.seal("control", { type: LINK, startNonce: nonce, ...control }, data);
  }

  openControl(event: RelayEvent, nonce: string): Control | null {
    const opened = this.open(event, controlSchema);
    return opened?.message.startNonce === nonce ? { ...opened.message, data: opened.data } : null;
  }

  telemetry({ data, ...payload }: Telemetry & Record<string, unknown>): RelayEvent {
    const kind = payload.lifecycle ? LIFECYCLE : LINK;
    return this.seal("telemetry", { seq: ++this.sent, timestamp: new Date().toISOString(), kind, payload }, data);
  }

  openTelemetry(event: RelayEvent): (Telemetry & { seq: number }) | null {
    const opened = this.open(event, telemetrySchema);
    return opened && { ...opened.message.payload, seq: opened.message.seq, data: opened.data };
  }
}
