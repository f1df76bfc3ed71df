import { RetryLater } from "../../errors.ts";
import { hasOwnFailure, isRed } from "../../model/checks.ts";
import type { Notice } from "../../model/notice.ts";
import type { Store } from "../../ports/store.ts";
import type { Handler } from "./handler.ts";

/** A notice waits for a poll only after a start, an outage or a sleep. */
const READ_WITHIN_MS = 60_000;

/** The text that is true of the ticket's checks just now. */
function currentText({ text, ifRed, namesBaseFailure }: Notice, ticket: string | null, store: Store): string {
  if (!ifRed || !ticket) return text;
  const checks = store.ticket(ticket)?.checks;
  return (namesBaseFailure ? hasOwnFailure(checks) : isRed(checks)) ? ifRed : text;
}

export const post: Handler<"post"> = {
  part: "outbox",
  async run({ ticket, notice: planned }, { store, source, feeds, clock }, attempt) {
    const { signal } = attempt;
    await feeds.read([planned.thread], READ_WITHIN_MS, signal);
    const notice = { ...planned, text: currentText(planned, ticket, store) };
    // A source paces its writes, so a failure can become known between here and the sending.
    const begin = (): void => {
      if (currentText(planned, ticket, store) !== notice.text) {
        throw new RetryLater("The checks changed while the notice waited for its turn.", clock.now());
      }
      attempt.begin();
    };
    const about = { type: "posted", ticket, notice, url: null } as const;
    try {
      return { ...about, ...(await source.post(notice, { ...attempt, begin }, signal)) };
    } catch (error) {
      return { ...about, ...(await feeds.giveUpIfUnwatched(error, notice.thread, signal)) };
    }
  },
};
