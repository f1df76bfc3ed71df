/** A worker's answer to a gate, or its end before it gave one. */
import { verifySettings } from "../../model/evidence.ts";
import type { FactOf } from "../../model/facts.ts";
import type { Candidate, Ticket } from "../../model/ticket.ts";
import type { WorkerEvent } from "../../model/work.ts";
import { setReserved } from "../budget.ts";
import type { Draft } from "../draft.ts";
import { takeProfile } from "../profiles.ts";
import { clearStuck } from "../tickets.ts";
import { runGates } from "./index.ts";

/** The task itself may be what ends its workers, by running out of memory. */
const MOST_WORKERS = 3;

type Answer = Extract<WorkerEvent, { type: "verified" | "reviewed" }>;

function goOn(draft: Draft, ticket: Ticket, candidate: Candidate): void {
  candidate.task = null;
  clearStuck(draft, ticket);
  setReserved(draft, ticket, 0);
  runGates(draft, ticket, candidate);
}

export function onGateAnswered(draft: Draft, ticket: Ticket, answer: Answer): void {
  const { candidate, evidence } = ticket;
  const task = answer.type === "verified" ? "verify" : "review";
  if (candidate?.task !== task || evidence?.commit !== answer.commit) return;
  const { commit } = answer;
  if (answer.type === "verified") {
    const { result, reason } = answer.verification;
    evidence.verification = answer.verification;
    evidence.changes = answer.changes ?? evidence.changes;
    evidence.at = draft.now;
    evidence.settings = verifySettings(draft.profile(ticket));
    const text = `The result of verify at ${commit.slice(0, 12)}: ${result}${reason && ` (${reason})`}.`;
    draft.log("verify.ended", ticket, text, { commit, result }, result !== "passed");
  } else {
    const { findings, error } = answer.reading;
    evidence.reading = answer.reading;
    const text = error ? `The second reading failed: ${error}` : `Findings of the second reading: ${findings.length}.`;
    draft.log("review.ended", ticket, text, { commit, findings: findings.length });
  }
  candidate.lostWorkers = 0;
  goOn(draft, ticket, candidate);
}

export function onVerifyAdded(draft: Draft, { ticket: id, profile }: FactOf<"verifyAdded">): void {
  const ticket = draft.ticket(id);
  if (!ticket?.candidate) return;
  takeProfile(draft, ticket, profile);
  goOn(draft, ticket, ticket.candidate);
}

/** Another worker takes the task over. */
export function onGateWorkerGone(draft: Draft, ticket: Ticket): void {
  const { candidate, evidence } = ticket;
  if (!candidate?.task || !evidence) return;
  const { commit } = evidence;
  const reason = `${MOST_WORKERS} workers ended before they finished it`;
  candidate.lostWorkers = (candidate.lostWorkers ?? 0) + 1;
  if (candidate.lostWorkers < MOST_WORKERS) goOn(draft, ticket, candidate);
  else if (candidate.task === "review") {
    onGateAnswered(draft, ticket, { type: "reviewed", commit, reading: { findings: [], error: `${reason}.` } });
  } else {
    const command = draft.profile(ticket).verify ?? "verify";
    const verification = { command, result: "unverified", reason, log: "", ms: 0, isolated: false } as const;
    onGateAnswered(draft, ticket, { type: "verified", commit, verification });
  }
}
