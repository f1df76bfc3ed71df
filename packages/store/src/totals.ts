/** Spending and outcomes, kept as sums for each day and repository. */
import { NO_TOTALS, type RepoTotals, type TotalsChange } from "@superagent/engine";
import type { Queries } from "./queries.ts";

// One row for each name, so that a new total needs no new column.
export function addToTotals(sql: Queries, { day, repo, repoName, add }: TotalsChange): void {
  for (const [name, amount] of Object.entries(add)) {
    sql.run("INSERT INTO totals VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET amount = amount + excluded.amount", [
      repo,
      name,
      day,
      amount,
    ]);
  }
  sql.run("INSERT OR REPLACE INTO repo_names VALUES (?, ?)", repo, repoName);
}

export function totalsSince(sql: Queries, day: string): RepoTotals[] {
  const sum = "SELECT total(amount) FROM totals WHERE repo = repo_names.id AND name = ? AND day >= ?";
  const names = Object.keys(NO_TOTALS);
  return sql
    .rows<RepoTotals>(
      `SELECT repo_name AS repoName, ${names.map((name) => `(${sum}) AS ${name}`).join(", ")} FROM repo_names`,
      names.flatMap((name) => [name, day]),
    )
    .filter(({ repoName, ...totals }) => Object.values(totals).some((amount) => amount > 0));
}
