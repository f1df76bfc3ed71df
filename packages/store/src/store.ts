import {
  type Changes,
  type EffectRow,
  initialRouterState,
  type RouterState,
  type Store,
  type Thread,
  type TicketStatus,
} from "@superagent/engine";
import type { Statement } from "better-sqlite3";
import { explain, openDatabase } from "./database.ts";

export interface SqliteStore extends Store {
  /** Writes a consistent copy, also while a router works. */
  backup(file: string): Promise<void>;
  close(): void;
}

/** Opens or creates the database, and migrates it. `:memory:` keeps nothing. */
export function openStore(file: string, { readonly = false } = {}): SqliteStore {
  const database = openDatabase(file, readonly);
  const statements = new Map<string, Statement>();

  function prepared(sql: string): Statement {
    const statement = statements.get(sql) ?? database.prepare(sql);
    statements.set(sql, statement);
    return statement;
  }
  const run = (sql: string, ...values: unknown[]) => prepared(sql).run(...values);
  const rows = <T>(sql: string, ...values: unknown[]) => prepared(sql).all(...values) as T[];
  const column = (sql: string, ...values: unknown[]) =>
    prepared(sql)
      .pluck()
      .all(...values) as string[];
  const records = <T>(sql: string, ...values: unknown[]): T[] => column(sql, ...values).map((json) => JSON.parse(json));
  const record = <T>(sql: string, ...values: unknown[]): T | undefined => records<T>(sql, ...values)[0];
  const inTransaction = database.transaction((work: () => unknown) => work());

  function name({ number, id, repoName }: Pick<Thread, "id" | "number" | "repoName">): void {
    run("INSERT OR REPLACE INTO thread_names VALUES (?, ?, ?)", number, id, repoName);
  }

  function saveState({ router, threads, tickets, messages }: Changes): void {
    if (router) run("INSERT OR REPLACE INTO router VALUES (1, ?)", JSON.stringify(router));
    for (const thread of threads)
      run("INSERT OR REPLACE INTO threads VALUES (?, ?)", thread.id, JSON.stringify(thread));
    for (const ticket of tickets) {
      const { id, status, thread, pull, branch, changedAt } = ticket;
      run(
        `INSERT INTO tickets VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
         SET status = excluded.status, pull = excluded.pull, changed_at = excluded.changed_at, record = excluded.record`,
        ...[
          id,
          status,
          thread.repo,
          thread.id,
          pull?.id ?? null,
          branch,
          Math.round(changedAt),
          JSON.stringify(ticket),
        ],
      );
      if (pull) name(pull);
    }
    for (const { ticket, ...message } of messages) {
      run("INSERT INTO messages VALUES (?, ?, ?)", ticket, message.seq, JSON.stringify(message));
    }
  }

  function saveHistory({ decisions, happenings, tally }: Changes): void {
    for (const decision of decisions) {
      run("INSERT INTO decisions VALUES (?, ?)", decision.thread.id, JSON.stringify(decision));
      name(decision.thread);
    }
    for (const happening of happenings) {
      const { thread, ticket } = happening;
      if (thread) run("INSERT INTO happenings VALUES (?, ?, ?)", thread, ticket, JSON.stringify(happening));
    }
    if (!tally) return;
    run(
      `INSERT INTO days VALUES (?, ?, ?) ON CONFLICT (day) DO UPDATE
       SET tickets = tickets + excluded.tickets, cost = cost + excluded.cost`,
      ...[tally.day, tally.tickets, tally.cost],
    );
  }

  return {
    transaction<T>(work: () => T): T {
      try {
        return inTransaction.immediate(work) as T;
      } catch (error) {
        throw explain(error, file);
      }
    },
    save(fact, changes, at) {
      if ("id" in fact) run("INSERT INTO seen VALUES (?, ?)", fact.id, Math.round(at));
      saveState(changes);
      saveHistory(changes);
      for (const lane of changes.cancelled) run("DELETE FROM effects WHERE lane = ?", lane);
      return changes.effects.map((planned) => {
        const values = [planned.lane, Math.round(planned.dueAt), JSON.stringify(planned.effect)];
        const { lastInsertRowid } = run("INSERT INTO effects (lane, due_at, record) VALUES (?, ?, ?)", ...values);
        return { ...planned, id: Number(lastInsertRowid), triedAt: null };
      });
    },
    seen: (id) => column("SELECT id FROM seen WHERE id = ?", id).length > 0,
    position: (key) => record("SELECT value FROM positions WHERE key = ?", key),
    setPosition(key, value) {
      if (value === null) run("DELETE FROM positions WHERE key = ?", key);
      else run("INSERT OR REPLACE INTO positions VALUES (?, ?)", key, JSON.stringify(value));
    },
    effects: () =>
      rows<Omit<EffectRow, "effect"> & { record: string }>(
        "SELECT id, lane, due_at AS dueAt, tried_at AS triedAt, record FROM effects ORDER BY id",
      ).map(({ record, ...row }) => ({ ...row, effect: JSON.parse(record) })),
    markTried: (id, at) => void run("UPDATE effects SET tried_at = ? WHERE id = ?", Math.round(at), id),
    finishEffect: (id) => void run("DELETE FROM effects WHERE id = ?", id),
    messages: (ticket, after, upTo) =>
      records(
        "SELECT record FROM messages WHERE ticket = ? AND seq > ? AND seq <= ? ORDER BY seq",
        ticket,
        after,
        upTo,
      ),

    router: () => record<RouterState>("SELECT record FROM router") ?? structuredClone(initialRouterState),
    thread: (id) => record("SELECT record FROM threads WHERE id = ?", id),
    ticket: (id) => record("SELECT record FROM tickets WHERE id = ?", id),
    ticketIds: (status) => column("SELECT id FROM tickets WHERE status = ?", status),
    oldestQueued: (repo, limit) =>
      column(
        "SELECT id FROM tickets INDEXED BY tickets_queued WHERE repo = ? AND status = 'queued' ORDER BY rowid LIMIT ?",
        ...[repo, limit],
      ),
    ticketIdOnBranch: (repo, branch) =>
      column("SELECT id FROM tickets WHERE repo = ? AND branch = ? AND status != 'ended'", repo, branch)[0],

    tickets({ status, limit, offset = 0 }) {
      const page = "ORDER BY changed_at DESC, rowid DESC LIMIT ? OFFSET ?";
      return status
        ? records(`SELECT record FROM tickets WHERE status = ? ${page}`, status, limit, offset)
        : records(`SELECT record FROM tickets ${page}`, limit, offset);
    },
    counts: () =>
      Object.fromEntries(
        rows<{ status: string; tickets: number }>("SELECT * FROM counts").map(({ status, tickets }) => [
          status,
          tickets,
        ]),
      ) as Record<TicketStatus, number>,
    threadsNumbered: (number) => rows("SELECT id, repo_name AS repoName FROM thread_names WHERE number = ?", number),
    ticketsOnThread: (id) =>
      records("SELECT record FROM tickets WHERE thread = ? OR pull = ? ORDER BY rowid DESC", id, id),
    ticketsStartingWith: (prefix) =>
      records("SELECT record FROM tickets WHERE id >= ? AND id < ? LIMIT 2", prefix, `${prefix}~`),
    decisions({ thread, limit, offset = 0 }) {
      const page = "ORDER BY rowid DESC LIMIT ? OFFSET ?";
      return thread
        ? records(`SELECT record FROM decisions WHERE thread = ? ${page}`, thread, limit, offset)
        : records(`SELECT record FROM decisions ${page}`, limit, offset);
    },
    timeline: (of) =>
      "ticket" in of
        ? records("SELECT record FROM happenings WHERE ticket = ? ORDER BY rowid", of.ticket)
        : records("SELECT record FROM happenings WHERE thread = ? ORDER BY rowid", of.thread),
    days: (from) => rows("SELECT * FROM days WHERE day >= ? ORDER BY day", from),

    backup: async (to) => void (await database.backup(to)),
    close: () => void database.close(),
  };
}
