/** What was spent in a period, and what came of it. */
import type { Ending } from "./ticket.ts";

/** US dollars by who spent them; tickets accepted, and tickets by how they ended. */
export const NO_TOTALS = {
  agentCost: 0,
  judgeCost: 0,
  accepted: 0,
  merged: 0,
  completed: 0,
  closed: 0,
  dropped: 0,
  stopped: 0,
  /** The merged tickets whose cost is known, and that cost over their whole lives. */
  mergedWithCost: 0,
  mergedCost: 0,
};
export type Totals = typeof NO_TOTALS;

export const OUTCOMES = ["accepted", "merged", "completed", "closed", "dropped", "stopped"] as const;

export function endingTotals(ending: Ending, cost: number | null): Partial<Totals> {
  return { [ending]: 1, ...(ending === "merged" && cost !== null && { mergedWithCost: 1, mergedCost: cost }) };
}

/** What one fact adds to a repository's day. `repo` and `repoName` are empty for spending that belongs to none. */
export interface TotalsChange {
  day: string;
  repo: string;
  repoName: string;
  add: Partial<Totals>;
}

export type RepoTotals = Totals & { repoName: string };

/** In UTC days, today included. */
const PERIOD_DAYS = { day: 1, week: 7, month: 30, all: null };
export type Period = keyof typeof PERIOD_DAYS;
export const PERIODS = Object.keys(PERIOD_DAYS) as Period[];

export function utcDay(at: number): string {
  return new Date(at).toISOString().slice(0, 10);
}

export interface SpendingRow extends Omit<Totals, "mergedWithCost" | "mergedCost"> {
  /** The agents' and the judge's together. */
  cost: number;
  /** What a merged ticket cost on average. Null where none merged, or their costs are unknown. */
  costOfMerged: number | null;
  /** All spending, divided by the merges. */
  costPerMerge: number | null;
}

export interface SpendingReport {
  period: Period;
  /** The first day; null for all time. */
  from: string | null;
  /** The costliest first. */
  repositories: (SpendingRow & { repository: string | null })[];
  total: SpendingRow;
}

function toRow({ mergedWithCost, mergedCost, ...totals }: Totals): SpendingRow {
  const cost = totals.agentCost + totals.judgeCost;
  return {
    cost,
    ...totals,
    costOfMerged: mergedWithCost > 0 ? mergedCost / mergedWithCost : null,
    costPerMerge: totals.merged > 0 && totals.agentCost > 0 ? cost / totals.merged : null,
  };
}

export function spendingReport(
  totalsSince: (day: string) => RepoTotals[],
  period: Period,
  now: number,
): SpendingReport {
  const days = PERIOD_DAYS[period];
  const from = days === null ? null : utcDay(now - (days - 1) * 86_400_000);
  const rows = totalsSince(from ?? "");
  const sum = { ...NO_TOTALS };
  for (const row of rows) for (const name of Object.keys(sum) as (keyof Totals)[]) sum[name] += row[name];
  const repositories = rows
    .map(({ repoName, ...totals }) => ({ repository: repoName || null, ...toRow(totals) }))
    .sort((a, b) => b.cost - a.cost);
  return { period, from, repositories, total: toRow(sum) };
}
