import { requestNotices } from "../../texts/request-notices.ts";
import { describeDetails, describePhase, statusText } from "../../texts/status-comment.ts";
import type { Handler } from "./handler.ts";

export const showStatus: Handler<"showStatus"> = {
  part: "outbox",
  async run({ ticket: id, isUrgent }, { store, source, feeds, wallClock }, { signal }) {
    const before = store.ticket(id);
    if (!before?.statusComment) return null;
    const { notice, comment } = before.statusComment;
    let ticket = before;
    const text = (isPublic: boolean): string => {
      ticket = store.ticket(id) ?? before;
      return statusText(ticket, wallClock.now(), !isPublic);
    };
    const { thread } = before;
    const isEdited = await source
      .editNotice?.({ thread, notice, comment, firstText: requestNotices.acknowledged, isUrgent, text }, signal)
      .catch((error: unknown) => feeds.giveUpIfUnwatched(error, thread, signal).then(() => false));
    const shown = isEdited ? { phase: describePhase(ticket), details: describeDetails(ticket) } : null;
    return { type: "statusShown", ticket: id, shown };
  },
};
