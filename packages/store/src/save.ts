/** Writes all that one fact changes. */
import {
  type Changes,
  decisionSchema,
  type EffectRow,
  effectSchema,
  happeningSchema,
  messageSchema,
  parseNoticeId,
  routerStateSchema,
  type Thread,
  threadStateSchema,
  ticketSchema,
} from "@superagent/engine";
import type { Queries } from "./queries.ts";
import { encode } from "./records.ts";
import { indexDecision, indexTicket } from "./search.ts";
import { addToTotals } from "./totals.ts";

export function saveChanges(sql: Queries, changes: Changes): EffectRow[] {
  saveState(sql, changes);
  saveHistory(sql, changes);
  for (const lane of changes.cancelled) sql.run("DELETE FROM effects WHERE lane = ?", lane);
  return changes.effects.map((planned) => {
    if (planned.effect.type === "post") {
      const { unique } = parseNoticeId(planned.effect.notice.id);
      sql.run("INSERT OR IGNORE INTO seen VALUES (?, ?)", `notice:${unique}`, Math.round(planned.dueAt));
    }
    const values = [planned.lane, Math.round(planned.dueAt), encode(effectSchema, planned.effect)];
    const { lastInsertRowid } = sql.run("INSERT INTO effects (lane, due_at, record) VALUES (?, ?, ?)", values);
    return { ...planned, id: Number(lastInsertRowid), triedAt: null };
  });
}

function saveThreadName(sql: Queries, { number, id, repoName }: Pick<Thread, "id" | "number" | "repoName">): void {
  sql.run("INSERT OR REPLACE INTO thread_names VALUES (?, ?, ?)", number, id, repoName);
}

function saveState(sql: Queries, { router, threads, tickets, messages }: Changes): void {
  if (router) sql.run("INSERT OR REPLACE INTO router VALUES (1, ?)", encode(routerStateSchema, router));
  for (const thread of threads) {
    sql.run("INSERT OR REPLACE INTO threads VALUES (?, ?)", thread.id, encode(threadStateSchema, thread));
    if (thread.pending[0]) saveThreadName(sql, thread.pending[0].thread);
  }
  for (const ticket of tickets) {
    const { id, status, thread, pull, branch, changedAt } = ticket;
    const [rowid] = sql.column(
      `INSERT INTO tickets VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
       SET status = excluded.status, pull = excluded.pull, changed_at = excluded.changed_at, record = excluded.record
       RETURNING rowid`,
      [
        id,
        status,
        thread.repo,
        thread.id,
        pull?.id ?? null,
        branch,
        Math.round(changedAt),
        encode(ticketSchema, ticket),
      ],
    );
    indexTicket(sql, Number(rowid), ticket);
    if (pull) saveThreadName(sql, pull);
  }
  for (const { ticket, ...message } of messages) {
    sql.run("INSERT INTO messages VALUES (?, ?, ?)", ticket, message.seq, encode(messageSchema, message));
  }
}

function saveHistory(sql: Queries, { decisions, happenings, tally, totals = [] }: Changes): void {
  for (const decision of decisions) {
    const record = encode(decisionSchema, decision);
    const { lastInsertRowid } = sql.run("INSERT INTO decisions VALUES (?, ?)", decision.thread.id, record);
    indexDecision(sql, lastInsertRowid, decision);
    saveThreadName(sql, decision.thread);
  }
  for (const happening of happenings) {
    const { thread, ticket } = happening;
    if (thread) sql.run("INSERT INTO happenings VALUES (?, ?, ?)", thread, ticket, encode(happeningSchema, happening));
  }
  for (const change of totals) addToTotals(sql, change);
  if (!tally) return;
  sql.run(
    `INSERT INTO days VALUES (?, ?, ?) ON CONFLICT (day) DO UPDATE
     SET tickets = tickets + excluded.tickets, cost = cost + excluded.cost`,
    [tally.day, tally.tickets, tally.cost],
  );
}
