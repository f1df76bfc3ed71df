import Sqlite from "better-sqlite3";

/** The driver is compiled for one major version of Node, and people change theirs, for an agent's sake among others. */
export function openSqlite(file: string, options: Sqlite.Options): Sqlite.Database {
  try {
    return new Sqlite(file, options);
  } catch (cause) {
    if (!(cause instanceof Error && cause.message.includes("NODE_MODULE_VERSION"))) throw cause;
    throw new Error(
      `SQLite was installed for another version of Node than this one (${process.version}). Uninstall superagent and install it again; in a checkout, run \`scripts/workspace pnpm rebuild --recursive better-sqlite3\`.`,
      { cause },
    );
  }
}
