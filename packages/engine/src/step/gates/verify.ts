import { evidenceOf } from "../../model/ticket.ts";
import { evidenceMessages } from "../../texts/evidence.ts";
import type { Gate } from "./gate.ts";

/** The repository's `verify` runs on a clean copy. Once the rounds are used up, the work goes on as failing (S-74, S-75). */
export const verifyGate: Gate = {
  counter: "verify",
  rounds: 3,
  check(candidate, ticket, draft) {
    const evidence = evidenceOf(ticket, candidate);
    if (!evidence) return { kind: "pass" };
    const { verification } = evidence;
    if (!verification) return draft.profile(ticket).verify ? { kind: "wait", task: "verify" } : { kind: "pass" };
    if (verification.result !== "failed") return { kind: "pass" };
    return { kind: "back", message: evidenceMessages.failed(verification) };
  },
};
