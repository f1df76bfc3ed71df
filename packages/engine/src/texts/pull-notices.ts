/** What threads are told about commits and pull requests. */
import type { Thread } from "../model/conversation.ts";
import type { Ticket } from "../model/ticket.ts";
import { checkNotices } from "./checks.ts";
import { errorBlock, paragraphs } from "./quoting.ts";

interface Published {
  pushed: boolean;
  /** The ticket stays to follow the checks. */
  follows: boolean;
}

function nextAfterReady(
  { pull, borrowsBranch, answerAt, messages, checks }: Ticket,
  { pushed, follows }: Published,
): string {
  const isBusy = messages.read < messages.due;
  const failing = checks && (checks.state === "failing" || checks.conflict) && checkNotices.failing(checks);
  if (!pull) {
    const idle = follows ? "I will follow the checks, and say how they end." : "Comment here if you need more.";
    const next = isBusy ? "I am going on with what came in meanwhile." : idle;
    return paragraphs(failing, `${pushed && borrowsBranch ? "I pushed my commits to this branch. " : ""}${next}`);
  }
  const isElsewhere = answerAt.thread.id !== pull.id;
  if (failing) return paragraphs(isElsewhere && `The pull request is ${pull.url}`, failing);
  return isElsewhere ? `Ready for review: ${pull.url}` : "Ready for another look.";
}

export const pullNotices = {
  ready: (summary: string, ticket: Ticket, published: Published): string =>
    paragraphs(summary, nextAfterReady(ticket, published)),

  pushRefused: (reason: string): string =>
    paragraphs("The work could not be published:", errorBlock(reason), "The commits are kept."),

  replaced: "I replaced my earlier commits, which nobody had reviewed.",

  reopened: (pull: Thread): string => `${pull.url} is open again, so I carry on with it.`,

  merged: (pull: Thread): string => `${pull.url} is merged, so I am done here.`,

  closed: (pull: Thread): string =>
    `${pull.url} was closed without a merge, so I have stopped. Comment here to have me start again.`,
};
