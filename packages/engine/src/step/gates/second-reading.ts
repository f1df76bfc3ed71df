import { isFailing } from "../../model/evidence.ts";
import { runHold } from "../../model/holds.ts";
import { evidenceOf } from "../../model/ticket.ts";
import { evidenceMessages } from "../../texts/evidence.ts";
import { isAllReserved, isDaySpent, isOverBudget } from "../budget.ts";
import type { Gate } from "./gate.ts";

/** A fresh conversation reads the change. The agent gets its findings once, and it cannot veto (S-76). */
export const secondReadingGate: Gate = {
  counter: "review",
  rounds: 1,
  check(candidate, ticket, draft) {
    const evidence = evidenceOf(ticket, candidate);
    if (!evidence || isFailing(evidence) || !draft.profile(ticket).selfReview) return { kind: "pass" };
    const isSpent = isOverBudget(draft, ticket) || isDaySpent(draft) || isAllReserved(draft);
    const hold = isSpent ? "The budget is spent." : runHold(draft.router, ticket, draft.now) && "Work is on hold.";
    if (!evidence.reading) {
      if (!hold) return { kind: "wait", task: "review" };
      evidence.reading = { findings: [], error: hold };
    }
    const { findings } = evidence.reading;
    // With no budget left, sending it back would hold up finished work.
    if (findings.length === 0 || evidence.given.length > 0 || evidence.isPublished || isSpent) return { kind: "pass" };
    evidence.given = findings;
    return { kind: "back", message: evidenceMessages.findings(findings) };
  },
};
