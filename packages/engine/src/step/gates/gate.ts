import type { Effect } from "../../model/effects.ts";
import type { Candidate, Ticket, Tries } from "../../model/ticket.ts";
import type { Draft } from "../draft.ts";

export type GateResult =
  | { kind: "pass" }
  /** The agent gets `message`. Once the gate's rounds are used up, the ticket waits with `detail`, and the thread gets `notice`. */
  | { kind: "back"; message: string; detail: string; notice: string }
  /** The effect's fact must store its result on the candidate, and call `runGates` again. */
  | { kind: "wait"; effect: Effect };

/** A condition that a candidate must meet before it is published. */
export interface Gate {
  /** Counts the times that it has sent this ticket back. */
  counter: keyof Tries;
  /** How often it may. */
  rounds: number;
  check(candidate: Candidate, ticket: Ticket, draft: Draft): GateResult;
}
