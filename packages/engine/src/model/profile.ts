import type { Policy } from "./policy.ts";

/** What may differ by repository. It holds no secret, and is not stored, so a mended setting helps a ticket that waits. */
export interface Profile {
  /** US dollars and running minutes a ticket. */
  maxCost: number;
  maxMinutes: number;
}

export function defaultProfile({ maxCost, maxMinutes }: Policy): Profile {
  return { maxCost, maxMinutes };
}
