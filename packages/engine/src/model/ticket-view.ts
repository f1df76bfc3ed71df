/** A ticket as people and their programs see it. The stored record can change without changing this. */
import type { Ticket } from "./ticket.ts";
import { WAITS } from "./waits.ts";

const SILENCE_MS = 15 * 60_000;

/** A run that has shown no life for 15 minutes. It is only flagged, and keeps running. */
export function isSilent(ticket: Pick<Ticket, "status" | "activeAt">, now: number): boolean {
  return ticket.status === "running" && now - ticket.activeAt >= SILENCE_MS;
}

/** How long the run under way has lasted. A longer silence may be the router's own absence, and does not count. */
export function runningMs({ status, activeAt, changedAt }: Ticket, now: number): number {
  return status === "running" ? Math.max(0, Math.min(now, activeAt + SILENCE_MS) - changedAt) : 0;
}

/** Nothing more happens to this ticket until a person acts. */
export function needsPerson({ waiting }: Pick<Ticket, "waiting">): boolean {
  return waiting !== null && WAITS[waiting.reason].waitsFor === "person";
}

/** Users' scripts read these fields, so none may go or change its meaning. */
const FIELDS = [
  "id",
  "thread",
  "author",
  "status",
  "waiting",
  "ended",
  "createdAt",
  "changedAt",
  "activeAt",
  "branch",
  "base",
  "borrowsBranch",
  "pull",
  "answerAt",
  "askedAt",
  "closing",
  "assignment",
  "run",
  "messages",
  "tries",
  "usage",
  "granted",
  "checks",
  "evidence",
  "checklist",
  "approvedPlan",
  "step",
] as const;

type Shown = Pick<Ticket, (typeof FIELDS)[number]>;
export type TicketView = Shown & { needsPerson: boolean; silent: boolean };

export function ticketView(ticket: Ticket, now: number): TicketView {
  const shown = Object.fromEntries(FIELDS.map((field) => [field, ticket[field]])) as Shown;
  return { ...shown, needsPerson: needsPerson(ticket), silent: isSilent(ticket, now) };
}
