/** The step's input, a fact, and its output, the changes. */
import type { Blocker, SourceFact, Thread, ThreadContext } from "./conversation.ts";
import type { PlannedEffect, Timer } from "./effects.ts";
import type { Decision, Happening } from "./history.ts";
import type { Notice } from "./notice.ts";
import type { Profile } from "./profile.ts";
import type { RouterState, ThreadState } from "./state.ts";
import type { Ticket } from "./ticket.ts";
import type { ToolAnswer } from "./tools.ts";
import type { TotalsChange } from "./totals.ts";
import type { Upstream } from "./upstream.ts";
import type { Departure, Usage, WorkerEvent } from "./work.ts";
import type { Message } from "./worker-commands.ts";

export type Judgement =
  | { kind: "accept" | "ignore"; reason: string; context: ThreadContext; profile?: Profile }
  /** Its author is no longer heard, or it is gone. */
  | { kind: "refused"; reason: string }
  /** A stranger's text changed after the person asked. */
  | { kind: "edited" }
  | { kind: "login" | "error"; error: string };

export type Publication =
  | {
      kind: "published";
      pushed: boolean;
      /** Null where the commits went onto a person's pull request, or where there was nothing to open one for. */
      pull: { thread: Thread; state: "open" | "closed" | "merged" } | null;
      /** For a new pull request: how many checks it is likely to get. */
      expectedChecks?: number;
      /** The commits took the place of some that were pushed before. */
      replaced?: boolean;
      /** The pull request ended before the commits got into it. */
      missed?: { thread: Thread; how: "closed" | "merged" };
      /** The report's title or description, where a person's edit stays in its place. */
      unusedText?: { title?: string; body?: string };
    }
  /** Failing work, for which there is no draft. `reason` completes "not published, because". */
  | { kind: "withheld"; reason: string }
  /** Trying again unchanged would not help. The agent and people read the reason. `opened` is an earlier attempt's. */
  | { kind: "refused"; reason: string; opened?: Thread };

/** A worker has been started under these ids, ahead of the verdict. */
export interface EarlyIds {
  ticket: string;
  assignment: string;
}

/** Something that happened. */
export type Fact =
  | SourceFact
  /** A source's fact concerns a record that cannot be read, and is kept until it can. */
  | { type: "deferred"; id: string; fact: SourceFact }
  | { type: "replayed"; fact: SourceFact }
  | { type: "judged"; thread: string; trigger: string; judgement: Judgement; usage?: Usage; early?: EarlyIds }
  | { type: "workerStarted"; ticket: string; assignment: string; place: string; adopted: boolean }
  | { type: "workerDelayed"; ticket: string; assignment: string; reason: string | null }
  | { type: "workerSaid"; ticket: string; assignment: string; seq: number; event: WorkerEvent }
  /** A worker's event failed its schema. */
  | { type: "workerMalformed"; ticket: string; assignment: string; seq: number; error: string }
  | { type: "workerGone"; ticket: string; assignment: string; departure: Departure }
  | { type: "published"; ticket: string; publication: Publication }
  /** From the checkout for `run`, or else from publishing. */
  | { type: "upstreamSeen"; ticket: string; run?: number; upstream: Upstream }
  | { type: "stepRefused"; ticket: string; step: number; refusal: string }
  | { type: "blockersRead"; ticket: string; blockers: Blocker[] }
  | { type: "profileRead"; ticket: string; profile: Profile }
  /** The settings gained a `verify` after the run began, so the candidate was not published. */
  | { type: "verifyAdded"; ticket: string; profile: Profile }
  | { type: "settingsChecked"; thread: Thread; base: string | null; mistakes: string[] }
  /** A workspace is being removed, and its unpushed work is in this file. */
  | { type: "workSaved"; ticket: string; bundle: string }
  /** A run could not be given its checkout. */
  | { type: "checkoutFailed"; ticket: string; assignment: string; error: string }
  /** The branch that a step names does not exist. */
  | { type: "baseMissing"; ticket: string; assignment: string; base: string }
  | { type: "posted"; ticket: string | null; notice: Notice; url: string | null; refusal?: string; comment?: string }
  /** `base` is a branch that `set_base` named, and that exists. */
  | {
      type: "toolAnswered";
      ticket: string;
      assignment: string;
      run: number;
      call: string;
      result: ToolAnswer | { base: string };
    }
  /** `refusals` is null where nobody was called, because the pull request is no longer ready. */
  | { type: "reviewersCalled"; ticket: string; refusals: string[] | null }
  /** `shown` is null where the status comment can no longer be edited. */
  | { type: "statusShown"; ticket: string; shown: { phase: string; details: string } | null }
  | ({ type: "timer" } & Timer)
  | { type: "loginAccepted"; usage?: Usage }
  | { type: "stopAsked"; ticket: string; by: string }
  | { type: "retryAsked"; ticket: string }
  | { type: "parkRequested" }
  /** These tickets have workers, which are to end with the router. */
  | { type: "closeRequested"; tickets: string[] }
  | { type: "pauseSet"; paused: boolean }
  | { type: "publishStuck"; ticket: string; error: string }
  | { type: "unwatched"; repos: string[] }
  | { type: "routerStarted" };

export type FactOf<Type extends Fact["type"]> = Extract<Fact, { type: Type }>;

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
  /** The same by repository, and with endings. */
  totals?: TotalsChange[];
}
