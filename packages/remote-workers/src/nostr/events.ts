import { type Event, finalizeEvent } from "nostr-tools/pure";
import * as z from "zod";

export const KINDS = { chat: 9, presence: 20_001, auth: 22_242, frame: 24_200, members: 39_002, added: 44_100 };
/** Room for the largest attachment, in base64. */
export const LARGEST_MESSAGE = 3_000_000;

export const eventSchema = z.object({
  id: z.string(),
  pubkey: z.string().regex(/^[0-9a-f]{64}$/),
  created_at: z.number(),
  kind: z.number(),
  tags: z.array(z.array(z.string())),
  content: z.string(),
  sig: z.string(),
  /** Encrypted data that the event authenticates. It is no part of Nostr: only the built-in relay passes it on. */
  attachment: z.string().optional(),
});
export type RelayEvent = Event & { attachment?: string };

export function sign(key: Uint8Array, kind: number, content: string, ...tags: string[][]): Event {
  return finalizeEvent({ kind, content, tags, created_at: Math.floor(Date.now() / 1000) }, key);
}

export function tagValue({ tags }: Event, name: string): string | undefined {
  return tags.find(([first]) => first === name)?.[1];
}
