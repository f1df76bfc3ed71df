import { messageOf, SetupError } from "@superagent/engine";
import Sqlite from "better-sqlite3";
import { migrations } from "./migrations.ts";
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
    migrate(database, file, readonly);
    return database;
  } catch (error) {
    database?.close();
    throw explain(error, file);
  }
}

function migrate(database: Sqlite.Database, file: string, readonly: boolean): void {
  const version = Number(database.pragma("user_version", { simple: true }));
  const isEmpty = database.prepare("SELECT 1 FROM sqlite_schema").get() === undefined;
  if (!isEmpty && database.pragma("application_id", { simple: true }) !== APPLICATION_ID) {
    throw new SetupError(`${file} is another program's database.`, "Move it away, or choose another state directory.");
  }
  if (version > migrations.length) {
    throw new SetupError(`${file} was written by a newer superagent (format ${version}).`, "Upgrade superagent.");
  }
  if (readonly) {
    if (version === migrations.length) return;
    throw new SetupError(`${file} has an older format.`, "Start the router once: it brings the format up to date.");
  }
  database.pragma("journal_mode = WAL");
  database.pragma("synchronous = FULL");
  // Without it, a sync on macOS stops at the drive's cache.
  database.pragma("fullfsync = ON");
  database.pragma("cache_size = -2000");
  if (version === migrations.length) return;
  database.transaction(() => {
    for (const sql of migrations.slice(version)) database.exec(sql);
    database.pragma(`application_id = ${APPLICATION_ID}`);
    database.pragma(`user_version = ${migrations.length}`);
  })();
}
