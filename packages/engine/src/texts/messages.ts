/** What the agent is told. */
import type { Passage, ThreadContext, Trigger } from "../model/conversation.ts";
import type { Ticket } from "../model/ticket.ts";
import {
  codeBlock,
  describeHistory,
  describeThread,
  describeTrigger,
  paragraphs,
  quote,
  shorten,
  UNTRUSTED,
} from "./quoting.ts";

const HISTORY_LIMIT = 100_000;
const MOST_FILES = 50;

export function fileList(files: string[]): string {
  const more = files.length > MOST_FILES ? [`and ${files.length - MOST_FILES} more`] : [];
  return codeBlock([...files.slice(0, MOST_FILES), ...more].join("\n"));
}

export const messages = {
  request: (trigger: Trigger, context: ThreadContext, ticket: Ticket): string =>
    paragraphs(
      "## The thread",
      describeThread(trigger, context, HISTORY_LIMIT),
      context.pull?.diff !== undefined &&
        `This pull request comes from a fork, so your workspace holds its base branch. read_thread fetches its commits. Its diff (${UNTRUSTED}):\n${quote(shorten(context.pull.diff, HISTORY_LIMIT))}`,
      context.withheld?.length
        ? `These are not fetched, because whoever attached them is not heard. If you need one, ask for it to be attached again:\n${quote(context.withheld.join("\n"))}`
        : null,
      context.referringPulls?.length
        ? `These open pull requests already refer to this issue: ${context.referringPulls.map(({ number, author }) => `#${number} by ${author}`).join(", ")}. Read them with read_thread first. If one does this work, say so in your report, and do not do it again unless you were asked to.`
        : null,
      "## The request",
      describeTrigger(trigger),
      ticket.borrowsBranch && "Your commits go onto this pull request's own branch.",
    ),

  followUp: describeTrigger,

  earlier: (history: Passage[]): string =>
    paragraphs("For context, these were also written on the thread.", describeHistory(history, HISTORY_LIMIT)),

  aside: (trigger: Trigger): string => `For context only; this asked nothing of you. ${describeTrigger(trigger)}`,

  overtaken:
    "Your last report was not posted, because the messages above arrived before it. Deal with them, then call ticket_report again, covering everything.",

  reminder:
    "You stopped without calling ticket_report, and nobody on the thread sees anything else that you write. Finish the work if it is unfinished, then call it.",

  uncommitted: (files: string[]): string =>
    paragraphs(
      "Your report was not posted, because only commits are published and these files are not committed:",
      fileList(files),
      "Commit what belongs to the work, remove the rest, then call ticket_report again.",
    ),

  unfinished: (problems: string[]): string =>
    paragraphs(
      "Your report was not posted, because the work cannot be published as the workspace stands:",
      problems.map((problem) => `- ${problem}`).join("\n"),
      "Put this right, then call ticket_report again.",
    ),

  reopened:
    "Your last work was not published, because the pull request had been closed. It is open again. Check that the work is still wanted, and call ticket_report again.",

  refused: (reason: string): string =>
    paragraphs(
      "Your work could not be published:",
      quote(reason),
      "Your commits are still in the workspace. Mend this and report ready again, or report failed if you cannot.",
    ),

  newConversation:
    "Your earlier conversation grew too long for the model, so this is a new one. The messages above are all that you were sent, and you may have dealt with most of them. Your workspace is as you left it: see what is done already (git log, git status, git diff), and carry on from there. Read large files and outputs in parts.",

  crashed: (error: string): string =>
    paragraphs(
      "The worker before you crashed in the middle of this ticket:",
      quote(error),
      "See what is left of its work (git status, git log), avoid what caused the crash, and carry on.",
    ),
};
