/** What threads are told about requests and stops. */
import { errorBlock, paragraphs } from "./quoting.ts";

export const requestNotices = {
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

  tooMany: (tickets: number): string =>
    `I have taken on ${tickets} requests here within a day, which is my limit for one thread, in case a program is answering me. Open a new issue, or ask again tomorrow.`,

  withdrawn: "Stopped before any work began. Ask again whenever you like.",

  stopped: (cause: string): string =>
    `Stopped ${cause}. Nothing more will be published for this; ask again to start afresh.`,
};
