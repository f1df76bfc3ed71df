/** The step's input and output. Facts are what happened; effects are what must happen next. */
import type { Notice, SourceFact, Thread, ThreadContext } from "./conversation.ts";
import type { Decision, RouterState, ThreadState, Ticket } from "./state.ts";
import type { Departure, Message, Report, Usage, Work, WorkerEvent } from "./work.ts";

export type Judgement =
  | { kind: "accept" | "ignore"; reason: string; context: ThreadContext }
  /** Its author is no longer heard, or it is gone. */
  | { kind: "refused"; reason: string }
  /** A stranger's text changed after the person asked. */
  | { kind: "edited" }
  | { kind: "login" | "error"; error: string };

export type Publication =
  /** `pull` is null where the commits went onto a person's pull request, or where there was nothing to open one for. */
  | { kind: "published"; pushed: boolean; pull: { thread: Thread; state: "open" | "closed" | "merged" } | null }
  /** Trying again unchanged would not help. The agent and people read the reason. `opened` is an earlier attempt's. */
  | { kind: "refused"; reason: string; opened?: Thread };

export type Timer = { timer: "retry"; ticket: string } | { timer: "minutes"; ticket: string } | { timer: "midnight" };

export type Fact =
  | SourceFact
  | { type: "judged"; thread: string; trigger: string; judgement: Judgement; usage?: Usage }
  | { type: "workerStarted"; ticket: string; assignment: string; place: string; adopted: boolean }
  | { type: "workerSaid"; ticket: string; assignment: string; seq: number; event: WorkerEvent }
  | { type: "workerGone"; ticket: string; assignment: string; departure: Departure }
  | { type: "published"; ticket: string; report: Report; publication: Publication }
  /** A run could not be given its checkout. */
  | { type: "checkoutFailed"; ticket: string; assignment: string; error: string }
  | { type: "posted"; ticket: string | null; notice: Notice; url: string | null; refusal?: string }
  | ({ type: "timer" } & Timer)
  | { type: "loginAccepted" }
  | { type: "stopAsked"; ticket: string; by: string }
  | { type: "retryAsked"; ticket: string }
  | { type: "pauseSet"; paused: boolean }
  | { type: "routerStarted" };

export type Delivery =
  | { type: "run"; run: number; after: number; upTo: number }
  | { type: "steer"; after: number; upTo: number }
  | { type: "interrupt" };

/** Each runs at least once, and is idempotent. */
export type Effect =
  | { type: "judge"; thread: string; trigger: string }
  /** Starts a worker or finds it again, and lasts as long as the worker does. */
  | { type: "attend"; ticket: string; assignment: string }
  | { type: "deliver"; ticket: string; assignment: string; seq: number; delivery: Delivery }
  | { type: "dismiss"; assignment: string; when: "now" | "idle" }
  | { type: "publish"; ticket: string; report: Report; work: Work | null }
  | { type: "post"; ticket: string | null; notice: Notice }
  | { type: "wait"; timer: Timer }
  | { type: "probeLogin" }
  | { type: "sweep" };

/** Effects in one lane run one at a time, in order. Lanes run side by side. */
export interface PlannedEffect {
  lane: string;
  dueAt: number;
  effect: Effect;
}

export interface EffectRow extends PlannedEffect {
  id: number;
  /** When an attempt last began that may have reached the outside world. */
  triedAt: number | null;
}

export type LogFields = Record<string, string | number | boolean | null | undefined>;

/** One line of the log and, where it names a thread or ticket, of their timeline. */
export interface Happening {
  at: number;
  level: "info" | "warn";
  event: string;
  thread: string | null;
  ticket: string | null;
  /** For people. */
  text: string;
  fields: LogFields;
}

/** All that one fact changes. It is saved whole or not at all. */
export interface Changes {
  router: RouterState | null;
  threads: ThreadState[];
  tickets: Ticket[];
  messages: (Message & { ticket: string })[];
  decisions: Decision[];
  /** Lanes whose earlier effects are no longer wanted. */
  cancelled: string[];
  effects: PlannedEffect[];
  happenings: Happening[];
  /** Additions to the day's totals. */
  tally: { day: string; tickets: number; cost: number } | null;
}
