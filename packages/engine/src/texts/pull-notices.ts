/** What threads are told about commits and pull requests. */
import { type CommitChecks, isRed } from "../model/checks.ts";
import type { Thread } from "../model/conversation.ts";
import type { ReplyTarget } from "../model/notice.ts";
import type { Ticket } from "../model/ticket.ts";
import { checkNotices } from "./checks.ts";
import { errorBlock, paragraphs } from "./quoting.ts";

const GOING_ON = "I am going on with what came in meanwhile.";

interface Published {
  pushed: boolean;
  /** The ticket stays to follow the checks. */
  follows: boolean;
}

export const pullNotices = {
  withoutPull(summary: string, { borrowsBranch, messages, checks }: Ticket, { pushed, follows }: Published): string {
    const idle = follows ? "I will follow the checks, and say how they end." : "Comment here if you need more.";
    const next = messages.read < messages.due ? GOING_ON : idle;
    return paragraphs(
      summary,
      checks && isRed(checks) && checkNotices.failing(checks),
      `${pushed && borrowsBranch ? "I pushed my commits to this branch. " : ""}${next}`,
    );
  },

  ready: (pull: Thread, at: ReplyTarget): string =>
    at.thread.id === pull.id ? "Ready for another look." : `Ready for review: ${pull.url}`,

  notReady: (summary: string, pull: Thread): string =>
    paragraphs(summary, `The pull request is ${pull.url}, and it cannot be merged as it is.`),

  goingOn: (summary: string, pull: Thread): string =>
    paragraphs(summary, `The pull request is ${pull.url}. ${GOING_ON}`),

  awaitsChecks: (summary: string, pull: Thread): string =>
    paragraphs(summary, `The checks of ${pull.url} have yet to pass. I will say how they end.`),

  stillFailing: (summary: string, { answerAt }: Ticket, pull: Thread, checks: CommitChecks): string =>
    paragraphs(
      summary,
      answerAt.thread.id !== pull.id && `The pull request is ${pull.url}`,
      checkNotices.failing(checks),
    ),

  pushRefused: (reason: string): string =>
    paragraphs("The work could not be published:", errorBlock(reason), "The commits are kept."),

  replaced: "I replaced my earlier commits, which nobody had reviewed.",

  reopened: (pull: Thread): string => `${pull.url} is open again, so I carry on with it.`,

  merged: (pull: Thread): string => `${pull.url} is merged, so I am done here.`,

  closed: (pull: Thread): string =>
    `${pull.url} was closed without a merge, so I have stopped. Comment here to have me start again.`,
};
