import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Prompt } from "@superagent/agents";
import type { DeliveredMessage } from "@superagent/engine";
import writeFileAtomic from "write-file-atomic";

const READ_FILE = "read";
const CONTINUE_PROMPT =
  "Your last run ended before its outcome reached anyone. Carry on with the ticket, and call ticket_report.";

/** Which of a ticket's messages its agent has read, so that each reaches it once (S-16). It outlives a worker. */
export class Conversation {
  private lastRead: number | undefined;
  /** The last message sent to the agent in this run. The run may end before the agent reads it. */
  private lastSent = 0;
  private readonly file: string;
  private readonly images: string;

  constructor(directory: string) {
    this.file = join(directory, READ_FILE);
    this.images = join(directory, "images");
    mkdirSync(this.images, { recursive: true });
  }

  /** The number of the last message that the agent read. Loaded lazily, since a checkpoint may restore the file. */
  get read(): number {
    this.lastRead ??= existsSync(this.file) ? Number(readFileSync(this.file, "utf8")) || 0 : 0;
    return this.lastRead;
  }

  markRead(seq: number): void {
    this.lastRead = seq;
    writeFileAtomic.sync(this.file, String(seq), { fsync: false });
  }

  runEnded(): void {
    this.lastSent = 0;
  }

  /** The prompt that begins a run. */
  openingPrompt(messages: DeliveredMessage[], ...preamble: string[]): Prompt {
    const { seq, text } = this.unreadPrompt(messages) ?? {
      seq: Math.max(this.read, this.lastSent),
      text: CONTINUE_PROMPT,
    };
    return { seq, text: [...preamble.filter(Boolean), text].join("\n\n") };
  }

  /** Null if the agent has been sent all of them. */
  unreadPrompt(messages: DeliveredMessage[]): Prompt | null {
    const unread = messages.filter(({ seq }) => seq > Math.max(this.read, this.lastSent));
    if (unread.length === 0) return null;
    this.lastSent = unread.at(-1)?.seq ?? this.lastSent;
    return { seq: this.lastSent, text: unread.map((message) => this.withImages(message)).join("\n\n---\n\n") };
  }

  private withImages({ seq, text, images }: DeliveredMessage): string {
    const lines = images.map((image, index) => {
      if ("error" in image) return `${image.url} could not be fetched: ${image.error}. If you need it, ask.`;
      // People choose the names of their files.
      const ending = image.name
        ? `-${image.name.replace(/[^\w.-]/g, "_").slice(-100)}`
        : `.${image.mediaType.replace(/^image\/|\W/g, "")}`;
      const file = join(this.images, `${seq}-${index + 1}${ending}`);
      writeFileSync(file, image.base64, "base64");
      return `The ${image.name ? "file" : "image"} ${image.url} is saved as ${file}`;
    });
    return [text, ...lines].join("\n\n");
  }
}

/** Whether an agent has ever been started in this ticket's directory. */
export function hasConversation(directory: string): boolean {
  return existsSync(join(directory, READ_FILE));
}
