/** What a remote worker's silence means. No I/O. */

export interface Silence {
  /** For how long nothing has been heard, counting only time on a working relay. */
  silentMs: number;
  /** It has said that it stops, or the built-in relay has missed it for a while. */
  isOffline: boolean;
  needsRun: boolean;
  isDismissed: boolean;
  /** Deploys since it was last heard. */
  deploys: number;
}

export interface LivenessTimeouts {
  silenceMs: number;
  greetingMs: number;
}

export type Verdict = "wait" | "deploy" | "left" | "failed";

/** A deploy finds a live worker and leaves it alone, or replaces a dead one, which then shows by its new start nonce. */
export function decideOnSilence(
  { silentMs, isOffline, needsRun, isDismissed, deploys }: Silence,
  { silenceMs, greetingMs }: LivenessTimeouts,
): Verdict {
  const isOverdue = deploys > 0 ? silentMs >= greetingMs : isOffline || silentMs >= silenceMs;
  if (!isOverdue) return "wait";
  if (isDismissed || !needsRun) return "left";
  return deploys < 2 ? "deploy" : "failed";
}
