import { messages } from "../../texts/messages.ts";
import { runNotices } from "../../texts/run-notices.ts";
import type { Gate } from "./gate.ts";

/** Only commits are published, so work that is not committed would be lost without a word. */
export const gitStateGate: Gate = {
  counter: "uncommitted",
  rounds: 2,
  check({ work }) {
    if (!work?.uncommitted.length) return { kind: "pass" };
    return {
      kind: "back",
      message: messages.uncommitted(work.uncommitted),
      detail: "The agent keeps leaving work uncommitted.",
      notice: runNotices.uncommitted(work.uncommitted),
    };
  },
};
