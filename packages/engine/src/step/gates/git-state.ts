import { messages } from "../../texts/messages.ts";
import { paragraphs } from "../../texts/quoting.ts";
import { runNotices } from "../../texts/run-notices.ts";
import type { Gate } from "./gate.ts";

/** Only the commits on the ticket's branch are published, so work that is anywhere else would be lost without a word. */
export const gitStateGate: Gate = {
  counter: "uncommitted",
  rounds: 2,
  check({ work }) {
    if (work?.unfinished?.length) {
      return {
        kind: "back",
        message: paragraphs(
          messages.unfinished(work.unfinished),
          work.uncommitted.length > 0 && messages.uncommitted(work.uncommitted),
        ),
        detail: "The agent keeps leaving its git work unfinished.",
        notice: runNotices.unfinished(work.unfinished),
      };
    }
    if (!work?.uncommitted.length) return { kind: "pass" };
    return {
      kind: "back",
      message: messages.uncommitted(work.uncommitted),
      detail: "The agent keeps leaving work uncommitted.",
      notice: runNotices.uncommitted(work.uncommitted),
    };
  },
};
