/** What a sweep knows of one worker's directory or tab. */
export interface WorkerState {
  /** A record names this worker. */
  owned: boolean;
  alive: boolean;
}

/**
 * S-34. An owned worker is kept: its handle closes its tab when it ends. A live worker that nothing owns is never
 * killed, since a person may be using it. It is asked to leave once its agent is idle.
 */
export function sweepRule({ owned, alive }: WorkerState): "keep" | "dismiss" | "remove" {
  if (owned) return "keep";
  return alive ? "dismiss" : "remove";
}
