/** What people look up. */
import { decisionSchema, type History, happeningSchema, type TicketStatus, ticketSchema } from "@superagent/engine";
import type { Queries } from "./queries.ts";
import { matchExpression } from "./search.ts";
import { totalsSince } from "./totals.ts";

export const TICKETS = "SELECT 'ticket ' || id AS name, record FROM tickets";
const DECISIONS = "SELECT 'decision ' || rowid AS name, record FROM decisions";
const HAPPENINGS = "SELECT 'timeline entry ' || rowid AS name, record FROM happenings";

const LAST_CHANGED_FIRST = "ORDER BY changed_at DESC, rowid DESC LIMIT ? OFFSET ?";

export function history(sql: Queries): Required<History> {
  const lookUp: Required<History> = {
    ticket: (id) => sql.get(ticketSchema, `${TICKETS} WHERE id = ?`, id)[0],
    tickets({ status, limit, offset = 0 }) {
      return status
        ? sql.list(ticketSchema, `${TICKETS} WHERE status = ? ${LAST_CHANGED_FIRST}`, status, limit, offset)
        : sql.list(ticketSchema, `${TICKETS} ${LAST_CHANGED_FIRST}`, limit, offset);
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
    searchTickets({ limit, offset = 0, ...search }) {
      const match = matchExpression(search);
      if (!match) return lookUp.tickets({ limit, offset });
      // The + makes SQLite walk the index of changes, where it would otherwise read every matching record to sort them.
      const matching = "+rowid IN (SELECT rowid FROM ticket_search(?))";
      return sql.list(ticketSchema, `${TICKETS} WHERE ${matching} ${LAST_CHANGED_FIRST}`, match, limit, offset);
    },
    searchDecisions({ limit, offset = 0, ...search }) {
      const match = matchExpression(search);
      if (!match) return lookUp.decisions({ limit, offset });
      const page = "SELECT rowid FROM decision_search(?) ORDER BY rowid DESC LIMIT ? OFFSET ?";
      return sql.list(
        decisionSchema,
        `${DECISIONS} WHERE rowid IN (${page}) ORDER BY rowid DESC`,
        match,
        limit,
        offset,
      );
    },
    totalsSince: (day) => totalsSince(sql, day),
  };
  return lookUp;
}
