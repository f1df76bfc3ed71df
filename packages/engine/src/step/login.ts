/** A model that rejects a login (S-20). The judge's and each agent's are held apart, since they can differ. */
import { backOff } from "../clock.ts";
import type { FactOf } from "../model/facts.ts";
import { loginOf } from "../model/holds.ts";
import type { Ticket } from "../model/ticket.ts";
import { spend } from "./budget.ts";
import type { Draft } from "./draft.ts";

const FIRST_TRY_MS = 30_000;
const LONGEST_WAIT_MS = 30 * 60_000;

function logRejection(draft: Draft, error: string): void {
  draft.log("login.rejected", null, "The model rejected its login.", { error }, true);
}

export function holdJudgeLogin(draft: Draft, error: string): void {
  if (draft.router.loginError === null) draft.plan("login", { type: "probeLogin" }, FIRST_TRY_MS);
  draft.router.loginError = error;
  logRejection(draft, error);
}

/** The judge's login works again. The workers' is usually the same one, so theirs are released too. */
export function onLoginAccepted(draft: Draft, { usage }: FactOf<"loginAccepted">): void {
  if (usage) spend(draft, undefined, usage);
  releaseLogins(draft);
}

export function releaseLogins(draft: Draft): void {
  draft.router.loginError = null;
  for (const login of Object.keys(draft.router.logins)) release(draft, login);
}

function release(draft: Draft, login: string): void {
  delete draft.router.logins[login];
  draft.cancel(`login:${login}`);
}

function planNextTry(draft: Draft, login: string, failures: number): void {
  draft.cancel(`login:${login}`);
  const delay = backOff(failures, FIRST_TRY_MS, LONGEST_WAIT_MS);
  draft.plan(`login:${login}`, { type: "wait", timer: { timer: "login", login } }, delay);
}

/** Only a worker can try its own login, so after each back-off one run is let through. */
export function holdWorkerLogin(draft: Draft, ticket: Ticket, error: string): void {
  const login = loginOf(ticket);
  const failures = (draft.router.logins[login]?.failures ?? 0) + 1;
  draft.router.logins[login] = { error, failures, mayTry: false };
  planNextTry(draft, login, failures);
  logRejection(draft, error);
}

export function onLoginTimer(draft: Draft, login: string): void {
  const hold = draft.router.logins[login];
  // While the judge's login is rejected too, its probe does the trying, at no worker's cost.
  if (hold && draft.router.loginError === null) hold.mayTry = true;
}

/** Counts a starting run as the one try that a held login gets. The timer covers a run that ends with no answer. */
export function useLoginTry(draft: Draft, ticket: Ticket): void {
  const hold = draft.router.logins[loginOf(ticket)];
  if (!hold) return;
  hold.mayTry = false;
  planNextTry(draft, loginOf(ticket), hold.failures + 1);
}

/** The model has answered this ticket's agent. */
export function onLoginWorks(draft: Draft, ticket: Ticket): void {
  if (loginOf(ticket) in draft.router.logins) release(draft, loginOf(ticket));
}
