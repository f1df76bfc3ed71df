/** The settings that decisions depend on. */
export interface Policy {
  maxWorkers: number;
  /** US dollars and running minutes a ticket, and US dollars a UTC day. */
  maxCost: number;
  maxMinutes: number;
  maxDailyCost: number;
  branchPrefix: string;
}

export const defaultPolicy: Policy = {
  maxWorkers: 4,
  maxCost: 20,
  maxMinutes: 240,
  maxDailyCost: 100,
  branchPrefix: "superagent/",
};
