import type { Candidate, Ticket } from "../../model/ticket.ts";
import type { Draft } from "../draft.ts";
import { sendBack } from "../scheduling.ts";
import { messageAgent, statusLane, wait } from "../tickets.ts";
import type { Gate } from "./gate.ts";
import { gitStateGate } from "./git-state.ts";

const GATES: Gate[] = [gitStateGate];

/** Takes a publishing ticket's candidate through the gates, in order, and publishes it if all pass. */
export function runGates(draft: Draft, ticket: Ticket, candidate: Candidate): void {
  for (const gate of GATES) {
    const result = gate.check(candidate, ticket, draft);
    if (result.kind === "wait") {
      draft.plan(statusLane(ticket), result.effect);
      return;
    }
    if (result.kind === "back") {
      if (ticket.tries[gate.counter]++ < gate.rounds) sendBack(draft, ticket, result.message);
      else {
        // When a person has it try again, the agent must know what was wrong.
        messageAgent(draft, ticket, result.message, { quiet: true });
        wait(draft, ticket, "failed", result.detail, { kind: "failed", text: result.notice });
      }
      return;
    }
  }
  for (const { counter } of GATES) ticket.tries[counter] = 0;
  draft.plan(statusLane(ticket), { type: "publish", ticket: ticket.id });
}
