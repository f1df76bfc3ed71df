import Sqlite from "better-sqlite3";

/**
 * Takes a lock that the operating system releases the moment this process ends, however it ends. Returns the way to
 * release it sooner, or null when someone else holds it.
 */
export function tryLock(file: string): (() => void) | null {
  // SQLite's file locks are the kernel's own, which Node does not otherwise offer.
  const database = new Sqlite(file, { timeout: 200 });
  try {
    database.pragma("journal_mode = MEMORY");
    database.exec("BEGIN IMMEDIATE");
    return () => void database.close();
  } catch (error) {
    database.close();
    if (error instanceof Sqlite.SqliteError && error.code === "SQLITE_BUSY") return null;
    throw error;
  }
}
