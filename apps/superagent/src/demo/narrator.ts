import type { Happening, Router } from "@superagent/engine";
import type { Repository } from "@superagent/testkit";
import { oneLine, paint, print } from "../terminal.ts";

const COLOURS = { maintainer: "cyan", stranger: "yellow", superagent: "green", CI: "magenta", router: "dim" } as const;

export function say(who: keyof typeof COLOURS, text: string): void {
  print(`${paint(COLOURS[who], who.padStart(10))}  ${who === "router" ? paint("dim", text) : text}`);
}

const DESCRIPTIONS: Record<string, (happening: Happening) => string> = {
  "intake.filtered": ({ text }) => `${text} No model reads it, and nothing is posted.`,
  "eval.decided": ({ fields: { kind, reason } }) =>
    kind === "followUp" ? "Passes it to the ticket's worker." : `The judge's verdict: ${kind}. ${reason}`,
  "worker.started": () => "Starts a worker.",
  "base.changed": ({ fields }) => `Moves the ticket to ${fields.base}, as the agent asked.`,
  "pull.bound": ({ fields }) => `Pushes the commits, and opens pull request #${String(fields.url).split("/").pop()}.`,
  "ticket.ended": ({ fields }) => `Ends the ticket as ${fields.ending}.`,
};

export function withoutMarkers(markdown: string): string {
  return markdown.replace(/<!--.*?-->/g, "").trim();
}

/** What has come about on the forge besides new comments, in words that stay the same while it does. */
function otherWrites(repo: Repository): string[] {
  const statuses = repo.comments.flatMap(({ body }) => /\*\*Status:\*\* (.*)\n\n<sub>/s.exec(body)?.[1] ?? []);
  const events = repo.events.filter(({ author }) => author === "superagent");
  return [
    ...events.map(({ event, number }) => (event === "closed" ? `closes #${number}` : `ends the draft of #${number}`)),
    ...repo.reviewRequests.map(({ reviewer, number }) => `asks ${reviewer} to review #${number}`),
    ...repo.reactions.map(() => "reacts with 👀"),
    ...statuses.map((status) => `edits its status comment: ${oneLine(status.replace(/\n+(- )?/g, " · "), 600)}`),
  ];
}

/** Returns a function that prints what the router's history has gained since its last call. */
export function narrate(router: Router, repo: Repository): () => void {
  const printed = new Map<number, number>();
  const told = new Set<string>();
  return () => {
    for (const { number } of repo.items) {
      const timeline = router.history.timeline({ thread: `${repo.id}#${number}` });
      for (const happening of timeline.slice(printed.get(number))) {
        const { event, level, text, fields } = happening;
        if (event === "outbox.sent")
          say(
            "superagent",
            `${fields.kind === "reply" ? "replies in place" : "comments"} on #${/\/(\d+)#/.exec(String(fields.url))?.[1]}: ${oneLine(text, 600)}`,
          );
        else if (DESCRIPTIONS[event] || level === "warn")
          say("router", oneLine(DESCRIPTIONS[event]?.(happening) ?? text, 600));
      }
      printed.set(number, timeline.length);
    }
    for (const write of otherWrites(repo)) {
      if (!told.has(write)) say("superagent", write);
      told.add(write);
    }
  };
}
