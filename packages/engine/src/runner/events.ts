/** Makes listeners' events from what the step saved, and from health. */
import type { RouterEvent } from "../model/events.ts";
import type { Changes } from "../model/facts.ts";
import type { StateReader } from "../model/state.ts";
import { ticketView } from "../model/ticket-view.ts";
import type { Health } from "../ports/router.ts";

export function eventsIn({ happenings, tickets }: Changes, reader: StateReader): RouterEvent[] {
  return happenings.map((happening) => {
    const { ticket: id, at } = happening;
    const ticket = id ? (tickets.find((changed) => changed.id === id) ?? reader.ticket(id)) : undefined;
    // `draft.log` has checked the name against its fields.
    return { ...happening, ticket: ticket ? ticketView(ticket, at) : null } as RouterEvent;
  });
}

export function healthStatus({ failing, setup }: Health): "healthy" | "failing" | "setup" {
  if (setup.length > 0) return "setup";
  return Object.keys(failing).length > 0 ? "failing" : "healthy";
}

/** What must differ for health to count as changed. An error's words do not, since they vary from try to try. */
export function healthCauses({ failing, setup }: Health): string {
  return [...new Set([...Object.keys(failing), ...setup.map(({ fix }) => fix)])].sort().join("\n");
}

export function healthEvent(health: Health, at: number): RouterEvent {
  const status = healthStatus(health);
  const lines = [
    ...health.setup.map(({ problem, fix }) => `${problem} ${fix}`),
    ...Object.entries(health.failing).map(([part, error]) => `${part}: ${error}`),
  ];
  const text = lines.join("\n") || "Healthy again.";
  const level = status === "healthy" ? "info" : "warn";
  return { at, level, event: "health.changed", thread: null, ticket: null, text, fields: { status } };
}
