import type { Happening, Router } from "@superagent/engine";
import type { Repository } from "@superagent/testkit";
import { oneLine, paint, print } from "../terminal.ts";

const COLOURS = { maintainer: "cyan", stranger: "yellow", superagent: "green", router: "dim" } as const;

export function say(who: keyof typeof COLOURS, text: string): void {
  print(`${paint(COLOURS[who], who.padStart(10))}  ${who === "router" ? paint("dim", text) : text}`);
}

const DESCRIPTIONS: Record<string, (happening: Happening) => string> = {
  "intake.filtered": ({ text }) => `${text} No model reads it, and nothing is posted.`,
  "eval.decided": ({ fields: { kind, reason } }) =>
    kind === "followUp" ? "Passes it to the ticket's worker." : `The judge's verdict: ${kind}. ${reason}`,
  "worker.started": () => "Starts a worker in a fresh clone.",
  "pull.bound": ({ fields }) => `Pushes the commits, and opens pull request #${String(fields.url).split("/").pop()}.`,
  "ticket.ended": ({ fields }) => `Ends the ticket as ${fields.ending}.`,
};

/** Returns a function that prints what the router's history has gained since its last call. */
export function narrate(router: Router, repo: Repository): () => void {
  const printed = new Map<number, number>();
  return () => {
    for (const { number } of repo.items) {
      const timeline = router.history.timeline({ thread: `${repo.id}#${number}` });
      for (const happening of timeline.slice(printed.get(number))) {
        const { event, level, text, fields } = happening;
        if (event === "outbox.sent")
          say("superagent", `comments on #${/\/(\d+)#/.exec(String(fields.url))?.[1]}: ${oneLine(text, 600)}`);
        else if (DESCRIPTIONS[event] || level === "warn")
          say("router", oneLine(DESCRIPTIONS[event]?.(happening) ?? text, 600));
      }
      printed.set(number, timeline.length);
    }
  };
}
