/** What threads are told about runs. Where a ticket then waits, the table of waits adds what to do next. */
import type { ProfileWithLimits } from "../model/profile.ts";
import type { Ticket } from "../model/ticket.ts";
import { fileList } from "./messages.ts";
import { errorBlock, paragraphs } from "./quoting.ts";

export const runNotices = {
  failed: (summary: string): string => paragraphs("I could not finish this.", summary),

  agentError: (error: string): string => paragraphs("The agent stopped with an error:", errorBlock(error)),

  noReport: "The agent stopped without a report, also after a reminder. Its work so far is kept.",

  uncommitted: (files: string[]): string =>
    paragraphs("The agent says that it is done, but keeps leaving these files uncommitted:", fileList(files)),

  unfinished: (problems: string[]): string =>
    paragraphs(
      "The agent says that it is done, but nothing was published. It has not put this right:",
      errorBlock(problems.join("\n")),
    ),

  dropped: (summary: string): string => paragraphs("I have dropped this.", summary, "Ask again to start afresh."),

  crashed: (error: string): string =>
    paragraphs("The worker crashed:", errorBlock(error), "A fresh one takes over its work. You need do nothing."),

  crashedAgain: (error: string): string =>
    paragraphs("The worker crashed again:", errorBlock(error), "Its work so far is kept."),

  launchFailed: (error: string): string => paragraphs("I could not start a worker:", errorBlock(error)),

  began: "A worker has now started, and the work is under way.",

  budget({ usage }: Ticket, { maxCost, maxMinutes }: ProfileWithLimits): string {
    const cost = usage.cost === null ? "unknown" : `$${usage.cost.toFixed(2)}`;
    const minutes = Math.round(usage.ms / 60_000);
    return `I have paused, because this ticket has used its budget of $${maxCost} or ${maxMinutes} minutes (so far: cost ${cost}, ${minutes} minutes).`;
  },

  daySpent:
    "Today's budget is spent, so this waits until midnight UTC. The operator can raise `MAX_DAILY_COST` and restart.",

  unavailable: (error: string): string => paragraphs("The model is not answering:", errorBlock(error)),

  stillUnavailable: (error: string): string =>
    paragraphs("The model has kept failing, so I have stopped trying:", errorBlock(error), "The work so far is kept."),

  tooLong: (error: string): string =>
    paragraphs(
      "The conversation keeps growing too long for the model, also when I begin a new one:",
      errorBlock(error),
      "The work so far is kept. A smaller request, or a model that holds more, may help.",
    ),

  limited: (error: string): string => paragraphs("The model's usage limit is reached:", errorBlock(error)),

  login:
    "The model rejected my login, so this is on hold. I will carry on once the operator mends it; `superagent status` says how.",
};
