import type { GateTask } from "../../model/evidence.ts";
import type { Candidate, Ticket, Tries } from "../../model/ticket.ts";
import type { Draft } from "../draft.ts";

export type GateResult =
  | { kind: "pass" }
  /**
   * The agent gets `message`. Once the gate's rounds are used up, the ticket waits with `detail` and the thread gets
   * `notice`; without those, the candidate goes on.
   */
  | { kind: "back"; message: string; detail?: string; notice?: string }
  /** The worker does this, and its answer has the gates run again. */
  | { kind: "wait"; task: GateTask };

/** A condition that a candidate must meet before it is published. */
export interface Gate {
  /** Counts the times that it has sent this ticket back. */
  counter: keyof Tries;
  /** How often it may. */
  rounds: number;
  check(candidate: Candidate, ticket: Ticket, draft: Draft): GateResult;
}
