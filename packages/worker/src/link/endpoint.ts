import { backOff } from "@superagent/engine";
import { type Frame, Link } from "./link.ts";
import { LINK_VERSION } from "./version.ts";

export interface EndpointOptions {
  partLength: number;
  /** The first wait for an answer. It doubles, up to 10 s. */
  resendMs: number;
  received?: number;
  /** May lose the frame. The wait for an answer begins when it resolves. */
  transmit(frame: Frame): void | Promise<void>;
  /** `version` is the sender's version of the link. */
  deliver(seq: number, text: string, version: number): void;
}

/** A `Link` with a timer that resends whatever is not acknowledged. */
export class Endpoint {
  private readonly link: Link;
  private readonly waiting = new Map<number, () => void>();
  private timer: NodeJS.Timeout | undefined;
  private attempt = 0;
  private closed = false;
  private seenVersion: number | undefined;

  constructor(private readonly options: EndpointOptions) {
    this.link = new Link(options.partLength, options.received);
  }

  get received(): number {
    return this.link.received;
  }

  get isIdle(): boolean {
    return this.waiting.size === 0;
  }

  /** If no frame has come yet, it asks with an empty message 0, which every version acknowledges and ignores. */
  async peerVersion(): Promise<number> {
    if (this.seenVersion === undefined) await this.send(0, "");
    // A closed link sends nothing, whatever the version.
    return this.seenVersion ?? LINK_VERSION;
  }

  /** Resolves once the other end has the message, or this end is closed. */
  send(seq: number, text: string): Promise<void> {
    if (this.closed) return Promise.resolve();
    return new Promise((resolve) => {
      const earlier = this.waiting.get(seq);
      this.waiting.set(seq, () => {
        earlier?.();
        resolve();
      });
      if (earlier) return;
      this.link.enqueue(seq, text);
      if (this.waiting.size === 1) this.resend();
    });
  }

  /** Call it when the transport has a new connection. */
  resend(tries = 1): void {
    clearTimeout(this.timer);
    const attempt = ++this.attempt;
    const part = this.closed ? null : this.link.outstanding();
    if (!part) return;
    void Promise.resolve(this.options.transmit({ ...part, version: LINK_VERSION })).then(() => {
      if (attempt === this.attempt)
        this.timer = setTimeout(() => this.resend(tries + 1), backOff(tries, this.options.resendMs, 10_000));
    });
  }

  receive(frame: Frame): void {
    if (this.closed || (frame.type !== "part" && frame.type !== "want")) return;
    const version = frame.version ?? 1;
    this.seenVersion = version;
    if (frame.type === "part") {
      try {
        const answer = this.link.take(frame, (seq, text) => this.options.deliver(seq, text, version));
        if (answer) void this.options.transmit({ ...answer, version: LINK_VERSION });
      } catch {
        // The sender keeps what could not be taken, and sends it again.
      }
    } else if (this.link.answered(frame)) {
      if (this.link.outstanding()?.seq !== frame.seq) {
        this.waiting.get(frame.seq)?.();
        this.waiting.delete(frame.seq);
      }
      this.resend();
    }
  }

  close(): void {
    this.closed = true;
    this.resend();
    for (const resolve of this.waiting.values()) resolve();
    this.waiting.clear();
  }
}
