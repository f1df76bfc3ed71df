import { decisionSchema, endingTotals, type Ticket, type Totals, ticketSchema, utcDay } from "@superagent/engine";
import type { Database } from "better-sqlite3";
import type { ZodType } from "zod";
import { Queries } from "../queries.ts";
import { indexDecision, indexTicket } from "../search.ts";
import { addToTotals } from "../totals.ts";

const TOKENIZER = `tokenize = "ascii tokenchars '='", columnsize = 0`;

export const searchAndTotalsTables = `
  CREATE VIRTUAL TABLE ticket_search USING fts5(terms, ${TOKENIZER});
  CREATE VIRTUAL TABLE decision_search USING fts5(terms, ${TOKENIZER}, content = '');
  CREATE TABLE repo_names (id TEXT PRIMARY KEY, repo_name TEXT NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TABLE totals (
    repo TEXT NOT NULL, name TEXT NOT NULL, day TEXT NOT NULL, amount REAL NOT NULL, PRIMARY KEY (repo, name, day)
  ) STRICT, WITHOUT ROWID;
`;

/** Goes through a table one row at a time, leaving out records that cannot be read. */
function* recordsOf<T>(sql: Queries, table: string, schema: ZodType<T>): Generator<[rowid: number, record: T]> {
  for (const rowid of sql.column(`SELECT rowid FROM ${table} ORDER BY rowid`).map(Number)) {
    for (const record of sql.list(schema, `SELECT '' AS name, record FROM ${table} WHERE rowid = ?`, rowid))
      yield [rowid, record];
  }
}

interface Spender {
  thread: Pick<Ticket["thread"], "repo" | "repoName">;
  cost: number;
  first: string;
  last: string;
}

/**
 * Format 1 knew each day's cost and each ticket's, but not which day a ticket's fell on. Each ticket's cost is taken from
 * the days of its life, the shortest lives first. What is left of a day was the judge's, on requests that got no ticket.
 */
function divideDays(sql: Queries, spenders: Spender[]): void {
  const days = sql.rows<{ day: string; cost: number }>("SELECT day, cost FROM days WHERE cost > 0 ORDER BY day");
  const span = ({ first, last }: Spender) => Date.parse(last) - Date.parse(first);
  for (const spender of spenders.sort((a, b) => span(a) - span(b))) {
    for (const left of days.filter(({ day }) => day >= spender.first && day <= spender.last)) {
      const agentCost = Math.min(spender.cost, left.cost);
      spender.cost -= agentCost;
      left.cost -= agentCost;
      addToTotals(sql, { day: left.day, ...spender.thread, add: { agentCost } });
    }
  }
  for (const { day, cost } of days) {
    // Less than this is an error of rounding.
    if (cost > 1e-9) addToTotals(sql, { day, repo: "", repoName: "", add: { judgeCost: cost } });
  }
}

export function fillSearchAndTotals(database: Database): void {
  const sql = new Queries(database);
  const spenders: Spender[] = [];
  for (const [rowid, ticket] of recordsOf(sql, "tickets", ticketSchema)) {
    indexTicket(sql, rowid, ticket);
    const { createdAt, changedAt, activeAt, ended, usage } = ticket;
    const thread = { repo: ticket.thread.repo, repoName: ticket.thread.repoName };
    const count = (at: number, add: Partial<Totals>) => addToTotals(sql, { day: utcDay(at), ...thread, add });
    count(createdAt, { accepted: 1 });
    if (ended) count(changedAt, endingTotals(ended, usage.cost));
    if (usage.cost)
      spenders.push({
        thread,
        cost: usage.cost,
        first: utcDay(createdAt),
        last: utcDay(Math.max(changedAt, activeAt)),
      });
  }
  divideDays(sql, spenders);
  for (const [rowid, decision] of recordsOf(sql, "decisions", decisionSchema)) indexDecision(sql, rowid, decision);
}
