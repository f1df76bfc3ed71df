/** What a sweep knows of one post or tab. */
export interface Sighting {
  /** A record names this worker. */
  owned: boolean;
  alive: boolean;
}

/**
 * S-34. What a record owns is left to whoever attends to it, who closes its tab when it has gone. A live worker is only
 * ever asked to leave, which it does once its agent is idle.
 */
export function sweepRule({ owned, alive }: Sighting): "keep" | "dismiss" | "remove" {
  if (owned) return "keep";
  return alive ? "dismiss" : "remove";
}
