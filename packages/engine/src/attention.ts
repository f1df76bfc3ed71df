import type { Ticket } from "./state.ts";

const SILENCE_MS = 15 * 60_000;

/** A run that has shown no life for 15 minutes. It is only flagged, and keeps running. */
export function isSilent(ticket: Ticket, now: number): boolean {
  return ticket.status === "running" && now - ticket.activeAt >= SILENCE_MS;
}

/** Nothing more happens to this ticket until a person acts. */
export function needsPerson({ waiting }: Ticket): boolean {
  return waiting !== null && waiting.reason !== "launch" && waiting.reason !== "limit";
}
