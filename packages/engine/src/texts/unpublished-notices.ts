/** What threads are told about work or text that did not get into a pull request. */
import type { Thread } from "../model/conversation.ts";
import type { Ticket } from "../model/ticket.ts";
import { codeBlock, paragraphs, quote } from "./quoting.ts";

const ASK_AGAIN = "Ask again to have it done in a new pull request.";

export const unpublishedNotices = {
  missed(
    { thread, branch }: Ticket,
    pull: { thread: Thread; how: "merged" | "closed" },
    { summary, head, pushed }: { summary: string; head: string; pushed: boolean },
  ): string {
    const commit = `The commit \`${head.slice(0, 12)}\``;
    const where = pushed
      ? `${commit} reached the branch \`${branch}\` too late.`
      : `${commit} is kept: the operator finds it with \`superagent show ${thread.repoName}#${thread.number}\`.`;
    const next = pull.how === "merged" ? ASK_AGAIN : "Reopen the pull request to have it added.";
    return paragraphs(
      `${pull.thread.url} was ${pull.how} before my latest work could be added, so this was not published:`,
      quote(summary),
      `${where} ${next}`,
    );
  },

  unfinished: (pull: Thread): string =>
    `${pull.url} was merged before I had finished, so what I was still working on was not published. ${ASK_AGAIN}`,

  unusedText: ({ title, body }: { title?: string; body?: string }): string =>
    paragraphs(
      title &&
        paragraphs("I left the title as it is, since it has been edited. I would have written:", codeBlock(title)),
      body &&
        paragraphs("I left the description as it is, since it has been edited. I would have written:", codeBlock(body)),
    ),
};
