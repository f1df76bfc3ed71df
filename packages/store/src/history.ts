/** What people look up. */
import { decisionSchema, type History, happeningSchema, type TicketStatus, ticketSchema } from "@superagent/engine";
import type { Queries } from "./queries.ts";

export const TICKETS = "SELECT 'ticket ' || id AS name, record FROM tickets";
const DECISIONS = "SELECT 'decision ' || rowid AS name, record FROM decisions";
const HAPPENINGS = "SELECT 'timeline entry ' || rowid AS name, record FROM happenings";

export function history(sql: Queries): History {
  return {
    ticket: (id) => sql.get(ticketSchema, `${TICKETS} WHERE id = ?`, id)[0],
    tickets({ status, limit, offset = 0 }) {
      const page = "ORDER BY changed_at DESC, rowid DESC LIMIT ? OFFSET ?";
      return status
        ? sql.list(ticketSchema, `${TICKETS} WHERE status = ? ${page}`, status, limit, offset)
        : sql.list(ticketSchema, `${TICKETS} ${page}`, limit, offset);
    },
    counts() {
      const rows = sql.rows<{ status: TicketStatus; tickets: number }>("SELECT * FROM counts");
      return Object.fromEntries(rows.map(({ status, tickets }) => [status, tickets])) as Record<TicketStatus, number>;
    },
    threadsNumbered: (number) =>
      sql.rows("SELECT id, repo_name AS repoName FROM thread_names WHERE number = ?", number),
    ticketsOnThread: (id) =>
      sql.list(ticketSchema, `${TICKETS} WHERE thread = ? OR pull = ? ORDER BY rowid DESC`, id, id),
    ticketsStartingWith: (prefix) =>
      sql.list(ticketSchema, `${TICKETS} WHERE id >= ? AND id < ? LIMIT 2`, prefix, `${prefix}~`),
    decisions({ thread, limit, offset = 0 }) {
      const page = "ORDER BY rowid DESC LIMIT ? OFFSET ?";
      return thread
        ? sql.list(decisionSchema, `${DECISIONS} WHERE thread = ? ${page}`, thread, limit, offset)
        : sql.list(decisionSchema, `${DECISIONS} ${page}`, limit, offset);
    },
    timeline: (of) =>
      "ticket" in of
        ? sql.list(happeningSchema, `${HAPPENINGS} WHERE ticket = ? ORDER BY rowid`, of.ticket)
        : sql.list(happeningSchema, `${HAPPENINGS} WHERE thread = ? ORDER BY rowid`, of.thread),
    days: (from) => sql.rows("SELECT * FROM days WHERE day >= ? ORDER BY day", from),
  };
}
