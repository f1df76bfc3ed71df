import type { Database } from "better-sqlite3";
import { tables } from "./1-tables.ts";
import { moveCandidates } from "./2-candidates.ts";
import { rememberNotices } from "./2-known-notices.ts";
import { fillSearchAndTotals, searchAndTotalsTables } from "./2-search-and-totals.ts";

/** SQL, or a function for what changes inside records. A field that is only added needs none: its schema has a default. */
export type Migration = string | ((database: Database) => void);

/** The steps to each format of the database, from 1. `user_version` holds the format. A released one is never edited. */
export const formats: Migration[][] = [
  [tables],
  [moveCandidates, rememberNotices, searchAndTotalsTables, fillSearchAndTotals],
];
