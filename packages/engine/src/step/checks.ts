/** What a followed pull request's checks and conflicts lead to (S-29). */
import type { FactOf } from "../model/facts.ts";
import { messages } from "../texts/messages.ts";
import { pullNotices } from "../texts/pull-notices.ts";
import type { Draft } from "./draft.ts";
import { deliverMessages } from "./scheduling.ts";
import { messageAgent, setStatus, wait } from "./tickets.ts";

const CHECK_ROUNDS = 3;

export function onChecked(draft: Draft, fact: FactOf<"checked">): void {
  const ticket = draft.ticket(draft.thread(fact.thread.id).ticket);
  if (!ticket) return;
  const red = fact.conflict || fact.failures.length > 0;
  const trouble = [...fact.failures.map(({ name }) => name), ...(fact.conflict ? ["a merge conflict"] : [])].join(", ");
  draft.log("pull.checked", ticket, red ? `Failing: ${trouble}.` : "The checks pass.", { sha: fact.sha, red });
  if (!red) {
    ticket.tries.checks = 0;
    if (ticket.waiting?.reason === "checks") setStatus(draft, ticket, "review");
    return;
  }
  const round = ++ticket.tries.checks;
  const quiet = round > CHECK_ROUNDS || ticket.status === "waiting";
  messageAgent(draft, ticket, messages.checks(fact), { quiet });
  ticket.answerAt = quiet || ticket.status !== "review" ? ticket.answerAt : { thread: fact.thread };
  if (!quiet) deliverMessages(draft, ticket, false);
  else if (round === CHECK_ROUNDS + 1 || ticket.status === "review") {
    if (ticket.status === "review") wait(draft, ticket, "checks", `Still failing: ${trouble}.`);
    draft.post(ticket, { thread: fact.thread }, "stillRed", pullNotices.stillRed(trouble, CHECK_ROUNDS));
  }
}
