/** The link's frames as encrypted Nostr events of kind 24200. */
import { type Frame, frameShape, parseJson } from "@superagent/worker";
import { decrypt, encrypt, getConversationKey } from "nostr-tools/nip44";
import type { Event } from "nostr-tools/pure";
import * as z from "zod";
import { KINDS, sign } from "./nostr/events.ts";

/** A part stays under the 64 KB that common relays take, once it is padded and encrypted. */
export const REMOTE_LINK = { partLength: 40_000, resendMs: 400 };

const LINK = "superagent_link";
const LIFECYCLE = "managed_agent_runtime_lifecycle";
const nonce = z.string().min(1).max(100);

const controlSchema = z.object({ type: z.literal(LINK), startNonce: nonce, frame: frameShape });
const telemetrySchema = z.object({
  seq: z.number(),
  kind: z.enum([LINK, LIFECYCLE]),
  payload: z.object({ startNonce: nonce, frame: frameShape.optional(), lifecycle: z.string().optional() }),
});
export type Telemetry = z.infer<typeof telemetrySchema>;

/** One worker's traffic with its owner, as either of the two sees it. */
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

  private seal(direction: "control" | "telemetry", plaintext: object): Event {
    return sign(
      this.ownKey,
      KINDS.frame,
      encrypt(JSON.stringify(plaintext), this.shared),
      ["p", this.peer],
      ["agent", this.agent],
      ["frame", direction],
    );
  }

  /** Null unless the peer wrote it. The connection has verified its signature. */
  private open<T>(event: Event, shape: z.ZodType<T>): T | null {
    try {
      return event.kind === KINDS.frame && event.pubkey === this.peer
        ? parseJson(shape, decrypt(event.content, this.shared))
        : null;
    } catch {
      return null;
    }
  }

  /** It is for one start of the worker, and no other obeys it. */
  control(startNonce: string, frame: Frame): Event {
    return this.seal("control", { type: LINK, startNonce, frame });
  }

  openControl(event: Event, startNonce: string): Frame | null {
    const control = this.open(event, controlSchema);
    return control?.startNonce === startNonce ? control.frame : null;
  }

  telemetry(payload: Telemetry["payload"] & Record<string, unknown>): Event {
    return this.seal("telemetry", {
      seq: ++this.sent,
      timestamp: new Date().toISOString(),
      kind: payload.frame ? LINK : LIFECYCLE,
      payload,
    });
  }

  openTelemetry(event: Event): Telemetry | null {
    return this.open(event, telemetrySchema);
  }
}
