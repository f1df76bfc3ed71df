import { hasOwnFailure } from "../../model/checks.ts";
import type { Handler } from "./handler.ts";

/** A notice waits for a poll only after a start, an outage or a sleep. */
const READ_WITHIN_MS = 60_000;

export const post: Handler<"post"> = {
  part: "outbox",
  async run({ ticket, notice: planned }, { store, source, feeds }, attempt) {
    const { signal } = attempt;
    await feeds.read([planned.thread], READ_WITHIN_MS, signal);
    const { ifRed } = planned;
    const notice =
      ifRed && ticket && hasOwnFailure(store.ticket(ticket)?.checks) ? { ...planned, text: ifRed } : planned;
    const about = { type: "posted", ticket, notice, url: null } as const;
    try {
      return { ...about, ...(await source.post(notice, attempt, signal)) };
    } catch (error) {
      return { ...about, ...(await feeds.giveUpIfUnwatched(error, notice.thread, signal)) };
    }
  },
};
