import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Prompt } from "@superagent/agents";
import type { DeliveredMessage } from "@superagent/engine";

const CARRY_ON =
  "Your last run ended before its outcome reached anyone. Carry on with the ticket, and call ticket_report.";

/** Which of a ticket's messages its agent has had, so that each reaches it once (S-16). It outlives a worker. */
export class Conversation {
  private mark: number | undefined;
  /** The last that was handed over in this run. The agent may not get to it. */
  private given = 0;
  private readonly file: string;
  private readonly images: string;

  constructor(directory: string) {
    this.file = join(directory, "read");
    this.images = join(directory, "images");
    mkdirSync(this.images, { recursive: true });
  }

  /** The last message that the agent had. It is looked up late, since a checkpoint may bring it. */
  get read(): number {
    this.mark ??= existsSync(this.file) ? Number(readFileSync(this.file, "utf8")) || 0 : 0;
    return this.mark;
  }

  had(seq: number): void {
    this.mark = seq;
    writeFileSync(`${this.file}.new`, String(seq));
    renameSync(`${this.file}.new`, this.file);
  }

  runEnded(): void {
    this.given = 0;
  }

  /** The prompt that begins a run. */
  opening(messages: DeliveredMessage[], ...preamble: string[]): Prompt {
    const { seq, text } = this.news(messages) ?? { seq: Math.max(this.read, this.given), text: CARRY_ON };
    return { seq, text: [...preamble.filter(Boolean), text].join("\n\n") };
  }

  /** Null if the agent has them all. */
  news(messages: DeliveredMessage[]): Prompt | null {
    const unread = messages.filter(({ seq }) => seq > Math.max(this.read, this.given));
    if (unread.length === 0) return null;
    this.given = unread.at(-1)?.seq ?? this.given;
    return { seq: this.given, text: unread.map((message) => this.withImages(message)).join("\n\n---\n\n") };
  }

  private withImages({ seq, text, images }: DeliveredMessage): string {
    const lines = images.map((image, index) => {
      if ("error" in image) return `The image ${image.url} could not be fetched: ${image.error}. If you need it, ask.`;
      const file = join(this.images, `${seq}-${index + 1}.${image.mediaType.replace(/^image\/|\W/g, "")}`);
      writeFileSync(file, image.base64, "base64");
      return `The image ${image.url} is saved as ${file}`;
    });
    return [text, ...lines].join("\n\n");
  }
}
