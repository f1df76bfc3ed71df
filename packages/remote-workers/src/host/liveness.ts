/**
 * What to do about a silent worker. Silence is not death: the worker may be cut off, or frozen, with a finished result.
 * So one that has a run is gone only when it says so, or when a deploy shows it. No I/O.
 */
import { backOff } from "@superagent/engine";

export interface LivenessTimeouts {
  /** After this long without a word, the provider is asked. A worker announces itself at least three times as often. */
  silenceMs: number;
  /** How long a deployed worker has to greet the router. */
  greetingMs: number;
  /** After this long without a router, a worker stops by itself. */
  orphanMs: number;
}

/** A second worker is started beside one that has been silent for so many times `silenceMs`. */
const STANDBY_FACTOR = 20;

export interface Silence {
  /** Counts only time on a working relay. */
  silentMs: number;
  /** It has said that it stops, or the built-in relay has missed it for a while. */
  isOffline: boolean;
  /** It has a run, and so may hold work that the router lacks. */
  hasRun: boolean;
  isDismissed: boolean;
  /** The deploys since it was last heard, and the time since the last. */
  probes: number;
  sinceProbeMs: number;
}

/**
 * `probe` deploys its key again, which leaves a live worker alone and replaces a dead one. `standby` deploys another key.
 * Either way, a replacement shows by greeting with a new nonce.
 */
export type SilenceAction = "wait" | "probe" | "standby" | "left" | "lost";

export function decideOnSilence(
  { silentMs, isOffline, hasRun, isDismissed, probes, sinceProbeMs }: Silence,
  { silenceMs, greetingMs, orphanMs }: LivenessTimeouts,
): SilenceAction {
  if (!isOffline && silentMs < silenceMs) return "wait";
  const isLongOverdue = silentMs >= STANDBY_FACTOR * silenceMs;
  if (!hasRun || (isDismissed && isLongOverdue)) return "left";
  if (silentMs >= orphanMs) return "lost";
  if (probes > 0 && sinceProbeMs < backOff(probes, Math.min(greetingMs, silenceMs), silenceMs)) return "wait";
  return isLongOverdue ? "standby" : "probe";
}
