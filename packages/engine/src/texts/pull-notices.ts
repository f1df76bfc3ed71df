/** What threads are told about commits and pull requests. */
import type { Thread } from "../model/conversation.ts";
import type { Ticket } from "../model/ticket.ts";
import { WAITS } from "../model/waits.ts";
import { errorBlock, paragraphs } from "./quoting.ts";

function nextAfterReady({ pull, borrowsBranch, answerAt, messages }: Ticket, pushed: boolean): string {
  const next =
    messages.read < messages.due ? "I am going on with what came in meanwhile." : "Comment here if you need more.";
  if (!pull) return `${pushed && borrowsBranch ? "I pushed my commits to this branch. " : ""}${next}`;
  if (answerAt.thread.id !== pull.id) return `Ready for review: ${pull.url}`;
  return "Ready for another look.";
}

export const pullNotices = {
  ready: (summary: string, ticket: Ticket, pushed: boolean): string =>
    paragraphs(summary, nextAfterReady(ticket, pushed)),

  pushRefused: (reason: string): string =>
    paragraphs("The work could not be published:", errorBlock(reason), "The commits are kept."),

  stillRed: (trouble: string, rounds: number): string =>
    paragraphs(
      `After ${rounds} rounds of fixes, this still fails:`,
      errorBlock(trouble),
      `It needs a person. ${WAITS.checks.next}`,
    ),

  merged: (pull: Thread): string => `${pull.url} is merged, so I am done here.`,

  closed: (pull: Thread): string =>
    `${pull.url} was closed without a merge, so I have stopped. Comment here to have me start again.`,
};
