import { evidenceSchema, verifySettings } from "../../model/evidence.ts";
import { type Candidate, evidenceOf, hasWorkersPull, type Ticket } from "../../model/ticket.ts";
import type { Report, Work } from "../../model/work.ts";
import { withoutClaimToEvidence } from "../../texts/evidence.ts";
import type { Draft } from "../draft.ts";
import { sendBack, startGateTask } from "../scheduling.ts";
import { messageAgent, planPublishing, setStatus, wait } from "../tickets.ts";
import type { Gate } from "./gate.ts";
import { gitStateGate } from "./git-state.ts";
import { otherBranchesGate } from "./other-branches.ts";
import { secondReadingGate } from "./second-reading.ts";
import { verifyGate } from "./verify.ts";

const GATES: Gate[] = [gitStateGate, otherBranchesGate, verifyGate, secondReadingGate];

/** Takes a publishing ticket's candidate through the gates, in order, and publishes it if all pass. */
export function runGates(draft: Draft, ticket: Ticket, candidate: Candidate): void {
  for (const gate of GATES) {
    const result = gate.check(candidate, ticket, draft);
    if (result.kind === "wait") {
      candidate.task = result.task;
      startGateTask(draft, ticket, result.task, candidate.work?.head ?? "");
      return;
    }
    if (result.kind === "pass") continue;
    if (ticket.tries[gate.counter]++ < gate.rounds) {
      sendBack(draft, ticket, result.message);
      return;
    }
    if (result.detail && result.notice) {
      // When a person has it try again, the agent must know what was wrong.
      messageAgent(draft, ticket, result.message, { quiet: true });
      wait(draft, ticket, "failed", result.detail, { kind: "failed", text: result.notice });
      return;
    }
  }
  for (const { counter } of GATES) ticket.tries[counter] = 0;
  planPublishing(draft, ticket);
}

/** A worker with an account of its own has pushed already, so there is nothing to hold back. */
function pushesItself(ticket: Ticket, { pullRequest }: Report): boolean {
  const named = pullRequest?.trim();
  return hasWorkersPull(ticket) || (Boolean(named) && named !== ticket.thread.url && !ticket.pull);
}

/** Makes a ready report the ticket's candidate. What is known of the same commit stands, unless it was no pass or the settings have changed. */
export function submit(draft: Draft, ticket: Ticket, report: Report, work: Work | null): void {
  setStatus(draft, ticket, "publishing");
  ticket.candidate = { report: withoutClaimToEvidence(report), work };
  const before = evidenceOf(ticket, ticket.candidate);
  if (before) {
    const result = before.verification?.result;
    const stands = result === "passed" || (result === "unverified" && !work?.bundle);
    if (!stands || before.settings !== verifySettings(draft.profile(ticket))) before.verification = null;
  } else if (work?.bundle && work.head && !pushesItself(ticket, report)) {
    const { head: commit, changes, madeBy } = work;
    ticket.evidence = evidenceSchema.parse({
      commit,
      changes,
      madeBy,
      given: ticket.evidence?.isPublished ? [] : ticket.evidence?.given,
    });
  }
  runGates(draft, ticket, ticket.candidate);
}
