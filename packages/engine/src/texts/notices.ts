/** What threads are told. Each notice says what happened and what a person can do next (S-18). */
import type { Thread } from "../conversation.ts";
import type { Policy, Ticket } from "../state.ts";
import { fileList } from "./messages.ts";
import { codeBlock, paragraphs, shorten } from "./quoting.ts";

const TRY_AGAIN = "Comment here to have me try again, or comment `/stop` to end this.";

function errorBlock(error: string): string {
  return codeBlock(shorten(error, 4000));
}

function nextAfterReady({ pull, borrowsBranch, answerAt, messages }: Ticket, pushed: boolean): string {
  const next =
    messages.read < messages.due ? "I am going on with what came in meanwhile." : "Comment here if you need more.";
  if (!pull) return `${pushed && borrowsBranch ? "I pushed my commits to this branch. " : ""}${next}`;
  if (answerAt.thread.id !== pull.id) return `Ready for review: ${pull.url}`;
  return "Ready for another look.";
}

export const notices = {
  acknowledged:
    "I have taken this on, and will report back here. Comment to add to the request, or comment `/stop` to stop me.",

  askAgain: (author: string): string =>
    `@${author}, the title or description here was edited after you asked, by someone I do not take instructions from. Read it as it stands, and ask again if you still want the work.`,

  judgeFailed: (error: string): string =>
    paragraphs(
      "I could not tell whether this is a request for me, because the model that decides it failed three times:",
      errorBlock(error),
      "If it is one, comment to ask again.",
    ),

  withdrawn: "Stopped before any work began. Ask again whenever you like.",

  question: (question: string): string => paragraphs(question, "Answer in a comment, and I will carry on."),

  ready: (summary: string, ticket: Ticket, pushed: boolean): string =>
    paragraphs(summary, nextAfterReady(ticket, pushed)),

  failed: (summary: string): string => paragraphs("I could not finish this.", summary, TRY_AGAIN),

  agentError: (error: string): string => paragraphs("The agent stopped with an error:", errorBlock(error), TRY_AGAIN),

  noReport: paragraphs(
    "The agent stopped without a report, also after a reminder. Its work so far is kept.",
    TRY_AGAIN,
  ),

  uncommitted: (files: string[]): string =>
    paragraphs(
      "The agent says that it is done, but keeps leaving these files uncommitted:",
      fileList(files),
      TRY_AGAIN,
    ),

  dropped: (summary: string): string => paragraphs("I have dropped this.", summary, "Ask again to start afresh."),

  crashed: (error: string, first: boolean): string =>
    paragraphs(
      first ? "The worker crashed:" : "The worker crashed again:",
      errorBlock(error),
      first ? "A fresh one takes over its work. You need do nothing." : `Its work so far is kept. ${TRY_AGAIN}`,
    ),

  launchFailed: (error: string): string =>
    paragraphs(
      "I could not start a worker:",
      errorBlock(error),
      "I will keep trying. The operator can look into it with `superagent status`; comment `/stop` to end this.",
    ),

  pushRefused: (reason: string): string =>
    paragraphs("The work could not be published:", errorBlock(reason), `The commits are kept. ${TRY_AGAIN}`),

  budget: ({ usage }: Ticket, { maxCost, maxMinutes }: Policy): string =>
    `I have paused, because this ticket has used its budget of $${maxCost} or ${maxMinutes} minutes (so far: cost ${
      usage.cost === null ? "unknown" : `$${usage.cost.toFixed(2)}`
    }, ${Math.round(usage.ms / 60_000)} minutes). Comment here to grant the same again, or comment \`/stop\` to end this.`,

  daySpent:
    "Today's budget is spent, so this waits until midnight UTC. The operator can raise `MAX_DAILY_COST` and restart.",

  limited: (error: string): string =>
    paragraphs("The model's usage limit is reached:", errorBlock(error), "I will carry on by myself once it lifts."),

  login:
    "The model rejected my login, so all work is on hold. I will carry on once the operator mends it; `superagent status` says how.",

  stillRed: (trouble: string, rounds: number): string =>
    paragraphs(
      `After ${rounds} rounds of fixes, this still fails:`,
      errorBlock(trouble),
      `It needs a person. ${TRY_AGAIN}`,
    ),

  merged: (pull: Thread): string => `${pull.url} is merged, so I am done here.`,

  closed: (pull: Thread): string =>
    `${pull.url} was closed without a merge, so I have stopped. Comment here to have me start again.`,

  stopped: (cause: string): string =>
    `Stopped ${cause}. Nothing more will be published for this; ask again to start afresh.`,
};
