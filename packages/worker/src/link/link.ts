/**
 * One end of the link between the router and a worker, with no I/O and no clock. Messages are numbered, cut into
 * parts, and kept until acknowledged. One part is under way at a time, so a transport may lose, repeat and reorder
 * frames, and either end may restart.
 */
import * as z from "zod";

/** A 100 MB bundle in base64, with room to spare. */
export const MAX_MESSAGE_LENGTH = 200_000_000;

const count = z.number().int().nonnegative();
/** The sender's version of the link. Version 1 did not say. */
const version = count.optional();
export const frameSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("part"), seq: count, index: count, of: count.min(1), text: z.string(), version }),
  /** `next` is the part that is wanted now. Past the last, it acknowledges the message. */
  z.object({ type: z.literal("want"), seq: count, next: count, version }),
  /** Unnumbered, so that it overtakes whatever is under way. */
  z.object({ type: z.literal("dismiss"), when: z.enum(["now", "idle"]) }),
  /** For a local worker that is started ahead of its ticket. Unnumbered, since the first run does not depend on it. */
  z.object({ type: z.literal("setUp"), text: z.string(), version }),
]);
export type Frame = z.infer<typeof frameSchema>;
type Part = Extract<Frame, { type: "part" }>;
type Want = Extract<Frame, { type: "want" }>;

export class Link {
  private readonly outbox: { seq: number; text: string; next: number }[] = [];
  private assembly = { seq: 0, parts: [] as string[], length: 0 };

  /** `received` is the number of the last message that took effect. */
  constructor(
    private readonly partLength: number,
    public received = 0,
  ) {}

  /** Numbers must rise. They may have gaps. */
  enqueue(seq: number, text: string): void {
    this.outbox.push({ seq, text, next: 0 });
  }

  get unacknowledged(): number[] {
    return this.outbox.map(({ seq }) => seq);
  }

  /** The part to send, and to send again until it is answered. */
  outstanding(): Part | null {
    const [head] = this.outbox;
    if (!head) return null;
    const start = head.next * this.partLength;
    return {
      type: "part",
      seq: head.seq,
      index: head.next,
      of: this.partsIn(head.text),
      text: head.text.slice(start, start + this.partLength),
    };
  }

  private partsIn(text: string): number {
    return Math.max(1, Math.ceil(text.length / this.partLength));
  }

  /** True if another part is now outstanding, or none. A repeated answer changes nothing, so duplicates do not multiply. */
  answered({ seq, next }: Want): boolean {
    const [head] = this.outbox;
    if (head?.seq !== seq || head.next === next) return false;
    if (next >= this.partsIn(head.text)) this.outbox.shift();
    else head.next = next;
    return true;
  }

  /** Calls `deliver` when the part completes a new message. If that throws, the part counts as lost. */
  take({ seq, index, of, text }: Part, deliver: (seq: number, text: string) => void): Want | null {
    if (seq <= this.received) return { type: "want", seq, next: of };
    if (seq < this.assembly.seq) return null;
    if (seq > this.assembly.seq) this.assembly = { seq, parts: [], length: 0 };
    const { parts, length } = this.assembly;
    if (index !== parts.length) return { type: "want", seq, next: parts.length };
    if (length + text.length > MAX_MESSAGE_LENGTH) return null;
    if (index + 1 < of) {
      parts.push(text);
      this.assembly.length += text.length;
    } else {
      deliver(seq, parts.join("") + text);
      this.received = seq;
      this.assembly = { seq: 0, parts: [], length: 0 };
    }
    return { type: "want", seq, next: index + 1 };
  }
}
