/** A lock that the operating system releases the moment its process ends. SQLite's are the kernel's own, which Node does not otherwise offer. */
import { existsSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { openSqlite } from "./sqlite.ts";

function isBusy(error: unknown): boolean {
  return error instanceof Sqlite.SqliteError && error.code === "SQLITE_BUSY";
}

/** Returns the way to release it, or null when someone else holds it. */
export function tryLock(file: string): (() => void) | null {
  // The wait outlasts anyone who is only looking.
  const database = openSqlite(file, { timeout: 200 });
  try {
    database.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return () => void database.close();
  } catch (error) {
    database.close();
    if (isBusy(error)) return null;
    throw error;
  }
}

export function isLocked(file: string): boolean {
  if (!existsSync(file)) return false;
  const database = openSqlite(file, { timeout: 0, readonly: true });
  try {
    database.exec("SELECT 1 FROM sqlite_schema");
    return false;
  } catch (error) {
    if (isBusy(error)) return true;
    throw error;
  } finally {
    database.close();
  }
}
