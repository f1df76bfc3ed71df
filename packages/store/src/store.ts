import {
  type EffectRow,
  effectSchema,
  type History,
  initialRouterState,
  LIVE_STATUSES,
  messageSchema,
  routerStateSchema,
  type Store,
  threadStateSchema,
  ticketSchema,
  UnreadableRecord,
} from "@superagent/engine";
import * as z from "zod";
import { explain, openDatabase } from "./database.ts";
import { history, TICKETS } from "./history.ts";
import { Queries } from "./queries.ts";
import { salvageTicket } from "./salvage.ts";
import { saveChanges } from "./save.ts";

/** Each source checks its own positions. */
const positionSchema = z.unknown();

export interface SqliteStore extends Omit<Store, keyof History>, Required<History> {
  unreadable(): UnreadableRecord[];
  /** Writes a consistent copy, also while a router works. */
  backup(file: string): Promise<void>;
  close(): void;
}

/** Opens or creates the database, and migrates it. `:memory:` keeps nothing. */
export function openStore(file: string, { readonly = false } = {}): SqliteStore {
  const database = openDatabase(file, readonly);
  const sql = new Queries(database);
  const inTransaction = database.transaction((work: () => unknown) => work());

  // The step goes through all live tickets, so it must know beforehand which to leave out.
  if (!readonly) for (const status of LIVE_STATUSES) sql.list(ticketSchema, `${TICKETS} WHERE status = ?`, status);
  const seen = (id: string): boolean => sql.column("SELECT id FROM seen WHERE id = ?", id).length > 0;
  const isReadable = (ticket: string): boolean => !sql.decoder.unreadable.has(`ticket ${ticket}`);

  return {
    ...history(sql),

    transaction<T>(work: () => T): T {
      try {
        return inTransaction.immediate(work) as T;
      } catch (error) {
        throw explain(error, file);
      }
    },
    save(fact, changes, at) {
      if ("id" in fact) sql.run("INSERT INTO seen VALUES (?, ?)", fact.id, Math.round(at));
      return saveChanges(sql, changes);
    },
    seen,
    knowsNotice: (unique) => seen(`notice:${unique}`),
    position: (key) =>
      sql.get(
        positionSchema,
        "SELECT 'position ' || key AS name, value AS record FROM positions WHERE key = ?",
        key,
      )[0],
    setPosition(key, value) {
      if (value === null) sql.run("DELETE FROM positions WHERE key = ?", key);
      else sql.run("INSERT OR REPLACE INTO positions VALUES (?, ?)", key, JSON.stringify(value));
    },
    effects: () =>
      sql
        .rows<Omit<EffectRow, "effect"> & { record: string }>(
          "SELECT id, lane, due_at AS dueAt, tried_at AS triedAt, record FROM effects ORDER BY id",
        )
        .flatMap(({ record, ...row }) => {
          const effect = sql.decoder.decode(effectSchema, `effect ${row.id}`, record);
          return effect instanceof UnreadableRecord ? [] : { ...row, effect };
        }),
    markTried: (id, at) => void sql.run("UPDATE effects SET tried_at = ? WHERE id = ?", Math.round(at), id),
    finishEffect: (id) => void sql.run("DELETE FROM effects WHERE id = ?", id),
    messages: (ticket, after, upTo) =>
      sql.get(
        messageSchema,
        `SELECT 'message ' || seq || ' of ticket ' || ticket AS name, record FROM messages
         WHERE ticket = ? AND seq > ? AND seq <= ? ORDER BY seq`,
        [ticket, after, upTo],
      ),
    unreadable: () => [...sql.decoder.unreadable.values()],
    salvageTicket: (id) => salvageTicket(sql, id),

    router: () =>
      sql.get(routerStateSchema, "SELECT 'state of the router' AS name, record FROM router")[0] ??
      structuredClone(initialRouterState),
    thread: (id) =>
      sql.get(threadStateSchema, "SELECT 'thread ' || id AS name, record FROM threads WHERE id = ?", id)[0],
    ticketIds: (status) => sql.column("SELECT id FROM tickets WHERE status = ?", status).filter(isReadable),
    oldestQueued: (repo, limit) =>
      sql
        .column(
          "SELECT id FROM tickets INDEXED BY tickets_queued WHERE repo = ? AND status = 'queued' ORDER BY rowid LIMIT ?",
          [repo, limit + sql.decoder.unreadable.size],
        )
        .filter(isReadable),
    ticketIdOnBranch: (repo, branch) =>
      sql.column("SELECT id FROM tickets WHERE repo = ? AND branch = ? AND status != 'ended'", repo, branch)[0],

    backup: async (to) => void (await database.backup(to)),
    close: () => void database.close(),
  };
}
