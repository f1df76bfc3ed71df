import { messageOf, SetupError } from "@superagent/engine";
import Sqlite from "better-sqlite3";
import { formats } from "./migrations/index.ts";
import { openSqlite } from "./sqlite.ts";

/** "Supr": tells our databases from other programs'. */
const APPLICATION_ID = 0x53757072;

/** Turns SQLite's codes into a cause and a remedy. */
export function explain(error: unknown, file: string): unknown {
  if (!(error instanceof Sqlite.SqliteError)) return error;
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(error.code)) {
    return new SetupError(
      `The database ${file} is damaged (${error.message}).`,
      "It was left as it is. Restore a backup, or move the file away to start afresh.",
    );
  }
  if (/^SQLITE_(FULL|IOERR|CANTOPEN|READONLY)/.test(error.code)) {
    return new Error(
      `Cannot write ${file}: ${messageOf(error)}. Free some disk space and check the file's permissions.`,
    );
  }
  return error;
}

export function openDatabase(file: string, readonly: boolean): Sqlite.Database {
  let database: Sqlite.Database | undefined;
  try {
    database = openSqlite(file, { readonly });
    const format = formatOf(database, file);
    if (!readonly) makeDurable(database);
    if (format === formats.length) return database;
    // A router of the older release may still be using the file, so a reader migrates a copy.
    if (readonly) database = moveToMemory(database);
    migrate(database, format);
    return database;
  } catch (error) {
    database?.close();
    throw explain(error, file);
  }
}

function formatOf(database: Sqlite.Database, file: string): number {
  const format = Number(database.pragma("user_version", { simple: true }));
  const isEmpty = database.prepare("SELECT 1 FROM sqlite_schema").get() === undefined;
  if (!isEmpty && database.pragma("application_id", { simple: true }) !== APPLICATION_ID) {
    throw new SetupError(`${file} is another program's database.`, "Move it away, or choose another state directory.");
  }
  if (format > formats.length) {
    throw new SetupError(`${file} was written by a newer superagent (format ${format}).`, "Upgrade superagent.");
  }
  return format;
}

function makeDurable(database: Sqlite.Database): void {
  database.pragma("journal_mode = WAL");
  database.pragma("synchronous = FULL");
  // Without it, a sync on macOS stops at the drive's cache.
  database.pragma("fullfsync = ON");
  database.pragma("cache_size = -2000");
}

function moveToMemory(database: Sqlite.Database): Sqlite.Database {
  const image = database.serialize();
  database.close();
  // Bytes 18 and 19 of the header ask for a write-ahead log, which a database in memory cannot have.
  return new Sqlite(image.fill(1, 18, 20));
}

function migrate(database: Sqlite.Database, from: number): void {
  database.transaction(() => {
    for (const migration of formats.slice(from).flat()) {
      if (typeof migration === "string") database.exec(migration);
      else migration(database);
    }
    database.pragma(`application_id = ${APPLICATION_ID}`);
    database.pragma(`user_version = ${formats.length}`);
  })();
}
