/** Money and the spending report as people read them, alike in the terminal and in the panel. */
import { OUTCOMES, type SpendingReport, type SpendingRow } from "../model/totals.ts";

export function dollars(cost: number | null): string {
  if (cost === null) return "unknown";
  return cost > 0 && cost < 0.005 ? "<$0.01" : `$${cost.toFixed(2)}`;
}

/** A heading, a row for each repository, and the total. The amounts, as printed, add up along rows and down columns. */
export function spendingTable({ repositories, total }: SpendingReport): string[][] {
  // A judgement can cost less than a cent.
  const digits = total.cost > 0 && total.cost < 1 ? 4 : 2;
  const unit = 10 ** digits;
  // Each cell is the step between two rounded running sums, so that rounding errors cannot pile up.
  let runningSum = 0;
  const round = (cost: number): number => {
    const before = Math.round(runningSum * unit);
    runningSum += cost;
    return Math.round(runningSum * unit) - before;
  };
  const line = (name: string, row: SpendingRow, agents: number, judge: number): string[] => [
    name,
    ...[agents, judge, agents + judge].map((units) => `$${(units / unit).toFixed(digits)}`),
    ...OUTCOMES.map((outcome) => String(row[outcome])),
  ];
  const agents = repositories.map(({ agentCost }) => round(agentCost));
  const judge = repositories.map(({ judgeCost }) => round(judgeCost));
  const sum = (cells: number[]) => cells.reduce((a, b) => a + b, 0);
  return [
    ["repository", "agents", "judge", "cost", ...OUTCOMES],
    ...repositories.map((row, index) => line(row.repository ?? "(none)", row, agents[index] ?? 0, judge[index] ?? 0)),
    line("total", total, sum(agents), sum(judge)),
  ];
}

export function describePeriod({ period, from }: SpendingReport): string {
  if (period === "day") return `Today, ${from} (UTC)`;
  return from ? `From ${from} to today (UTC)` : "All time";
}

export function describeMergeCost({ total: { merged, costOfMerged, costPerMerge } }: SpendingReport): string {
  if (merged === 0) return "No pull request was merged.";
  if (costOfMerged === null) return "The agent reported no cost for the merged pull requests.";
  const overall = costPerMerge === null ? "" : ` All spending comes to ${dollars(costPerMerge)} for each merge.`;
  return `A merged pull request cost ${dollars(costOfMerged)} on average.${overall}`;
}
