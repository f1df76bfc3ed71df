import type { LimitFunction } from "p-limit";
import type { Effect, EffectOf } from "../../model/effects.ts";
import type { Fact } from "../../model/facts.ts";
import type { Policy } from "../../model/policy.ts";
import type { RunStart } from "../../model/worker-commands.ts";
import type { RouterOptions } from "../../ports/router.ts";
import type { Clock } from "../../ports/runtime.ts";
import type { PostAttempt } from "../../ports/source.ts";
import type { ChangeSignal } from "../change-signal.ts";
import type { Feeds } from "../feeds.ts";
import type { HealthTracker } from "../health.ts";
import type { Lanes } from "../lanes.ts";
import type { WorkerHandles } from "../worker-handles.ts";

/** What handlers work with. */
export interface Deps
  extends Required<
    Pick<RouterOptions, "store" | "source" | "judge" | "host" | "logger" | "keepWorkspaces" | "profiles" | "newId">
  > {
  policy: Policy;
  /** For durations. */
  clock: Clock;
  /** For comparing with the times in records. */
  wallClock: Clock;
  feeds: Feeds;
  lanes: Lanes;
  health: HealthTracker;
  changed: ChangeSignal;
  handles: WorkerHandles;
  /** By assignment: what early workers were set up with, which spares their first runs a fetch. */
  earlyStarts: Map<string, { start: Promise<RunStart>; freshUntil: number }>;
  /** Bounds the questions that are with the judge at once. */
  questionLimit: LimitFunction;
  /** Saves a fact that comes before the effect's end. */
  commit(fact: Fact): void;
}

export interface Attempt extends PostAttempt {
  /** Attempts that have failed since the router started. */
  failures: number;
  /** Aborts when the effect is no longer wanted, or the router stops. */
  signal: AbortSignal;
}

/** Carries out one kind of effect. It decides nothing. */
export interface Handler<Type extends Effect["type"]> {
  /** The part of health, and of the log, to which its failures belong. */
  part: string;
  /** Makes one attempt, and gives its result as a fact. If it rejects, it is run again after a back-off. */
  run(effect: EffectOf<Type>, deps: Deps, attempt: Attempt): Promise<Fact | null>;
  /** The fact by which the step learns that the attempts keep failing. They go on all the same. */
  stuck?(effect: EffectOf<Type>, error: string): Fact;
}
