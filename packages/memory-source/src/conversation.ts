import { isLastNotice, type Notice, type NoticeKind, type TicketView } from "@superagent/engine";

/** What the router would have posted on an issue. */
export interface TicketMessage {
  kind: NoticeKind;
  /** Markdown. */
  text: string;
}

/** The caller's side of one request. */
export interface TicketHandle {
  id: string;
  /** Each message so far, and then each new one. It ends after the ticket's last, and throws if the router stops first, or cannot use the repository. */
  messages: AsyncIterable<TicketMessage>;
  /** Answers a question, or adds to the request, as a comment would. */
  answer(text: string): void;
  /** Ends the ticket for good. */
  stop(): void;
  /** The ticket as it stands, with its pull request and cost. Null until it is accepted. */
  view(): TicketView | null;
  /** Resolves after the last message: for work with a pull request, at its merge or close. Null if it never got a ticket. */
  ended(): Promise<TicketView | null>;
}

/** The notices of one request, for any number of readers. */
export class Conversation {
  private readonly notices = new Map<string, TicketMessage>();
  private isOver = false;
  private failure: Error | null = null;
  private waiting: (() => void)[] = [];

  /** A notice that is posted again counts once. */
  add({ id, kind, text }: Notice): void {
    this.notices.set(id, { kind, text });
    this.isOver = isLastNotice(kind);
    this.wake();
  }

  /** For a ticket whose last notice went to an earlier process. */
  end(): void {
    this.isOver = true;
    this.wake();
  }

  /** Readers throw it once they have had all that there is. Null lets them wait again. */
  setFailure(failure: Error | null): void {
    this.failure = failure;
    this.wake();
  }

  private wake(): void {
    for (const resume of this.waiting.splice(0)) resume();
  }

  async *[Symbol.asyncIterator](): AsyncIterator<TicketMessage> {
    for (let given = 0; ; ) {
      const message = [...this.notices.values()][given];
      if (message) {
        given++;
        yield message;
      } else if (this.isOver) return;
      else if (this.failure) throw this.failure;
      else await new Promise<void>((resume) => this.waiting.push(resume));
    }
  }
}
