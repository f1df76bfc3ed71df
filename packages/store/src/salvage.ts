import { ticketSchema } from "@superagent/engine";
import type { Queries } from "./queries.ts";
import { encode } from "./records.ts";

/** Gives the fields of a live ticket that cannot be read their defaults. Where that is not enough, it changes nothing. */
export function salvageTicket(sql: Queries, id: string): void {
  const [json] = sql.column("SELECT record FROM tickets WHERE id = ? AND status != 'ended' AND json_valid(record)", id);
  const stored: Record<string, unknown> = { ...JSON.parse(json ?? "{}") };
  const broken = ticketSchema.safeParse(stored).error?.issues.map(({ path }) => String(path[0]));
  // Its pull request's thread would be left bound to a ticket that has ended.
  if (!broken || broken.includes("pull")) return;
  for (const field of broken) delete stored[field];
  const { data: ticket } = ticketSchema.safeParse({ status: "waiting", ...stored });
  if (!ticket) return;
  // The router's start passed over this ticket, so nothing of the day's budget is set aside for it.
  ticket.run.reserved = 0;
  sql.run("UPDATE tickets SET record = ? WHERE id = ?", encode(ticketSchema, ticket), id);
}
