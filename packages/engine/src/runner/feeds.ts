import { SetupError } from "../errors.ts";
import type { Thread } from "../model/conversation.ts";
import type { Source } from "../ports/source.ts";
import type { Feed } from "./feed.ts";

/** Lets an effect read before it acts, since a stop or a close may be waiting on the forge (S-41). */
export class Feeds {
  constructor(
    private readonly source: Source,
    readonly all: Feed[],
  ) {}

  /** Empty when the thread's repository is not watched. A source that cannot tell has all its feeds read. */
  private async of(thread: Thread, signal: AbortSignal): Promise<Feed[]> {
    if (!this.source.feedOf) return this.all;
    const name = await this.source.feedOf(thread, signal);
    return this.all.filter((feed) => feed.name === name);
  }

  async isWatched(thread: Thread, signal: AbortSignal): Promise<boolean> {
    return !this.source.feedOf || (await this.of(thread, signal)).length > 0;
  }

  /** For `catch`. Nobody will mend the access to a repository that was taken out of the settings, so a write is given up. */
  async giveUpIfUnwatched(error: unknown, thread: Thread, signal: AbortSignal): Promise<{ refusal: string }> {
    if (!(error instanceof SetupError) || (await this.isWatched(thread, signal))) throw error;
    return { refusal: `The repository is not watched, so this is given up. ${error.message}` };
  }

  /** Resolves once the thread's feed has been tried since the start, also if that failed. */
  async tried(thread: Thread, signal: AbortSignal): Promise<void> {
    const feeds = await this.of(thread, signal).catch(() => []);
    await Promise.all(feeds.map((feed) => feed.tried(signal)));
    signal.throwIfAborted();
  }

  /** Resolves once all that happened on these threads up to `maxAgeMs` ago is saved. Rejects if that cannot be read. */
  async read(threads: Thread[], maxAgeMs: number, signal: AbortSignal): Promise<void> {
    const ids = threads.map(({ id }) => id);
    const feeds = new Set((await Promise.all(threads.map((thread) => this.of(thread, signal)))).flat());
    await Promise.all([...feeds].map((feed) => feed.read(ids, maxAgeMs, signal)));
    // What was read may have cancelled the caller.
    signal.throwIfAborted();
  }
}
