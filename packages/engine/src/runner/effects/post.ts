import type { Handler } from "./handler.ts";

/** A notice waits for a poll only after a start, an outage or a sleep. */
const READ_WITHIN_MS = 60_000;

export const post: Handler<"post"> = {
  part: "outbox",
  async run({ ticket, notice }, { source, feeds }, attempt) {
    const { signal } = attempt;
    const about = { type: "posted", ticket, notice, url: null } as const;
    await feeds.read([notice.thread], READ_WITHIN_MS, signal);
    try {
      return { ...about, ...(await source.post(notice, attempt, signal)) };
    } catch (error) {
      return { ...about, ...(await feeds.giveUpIfUnwatched(error, notice.thread, signal)) };
    }
  },
};
