import type { RouterEvent } from "../model/events.ts";
import type { Problem } from "../model/holds.ts";
import type { Policy } from "../model/policy.ts";
import type { RouterState } from "../model/state.ts";
import type { ProfileRules } from "../profile/resolve.ts";
import type { WorkerHost } from "./host.ts";
import type { Judge } from "./judge.ts";
import type { Clock, Logger } from "./runtime.ts";
import type { Source } from "./source.ts";
import type { History, Store } from "./store.ts";

export interface RouterOptions {
  store: Store;
  source: Source;
  judge: Judge;
  host: WorkerHost;
  policy?: Partial<Policy>;
  /** The defaults and the bounds of repositories' settings. */
  profiles?: ProfileRules;
  /** The poll interval; 5000 by default. */
  tickMs?: number;
  /** How many finished tickets keep their workspaces; 20 by default. */
  keepWorkspaces?: number;
  /** Every secret known just now. None of them is stored, logged or posted. */
  secrets?: () => Iterable<string>;
  logger?: Logger;
  clock?: Clock;
  /** Makes unguessable ids of letters and digits. */
  newId?: () => string;
}

export interface Health {
  /** By name: `source:<feed>`, `judge`, `store`, `outbox`, `publish`, `workers`. Only failing parts are listed. */
  failing: Record<string, string>;
  /** What only the operator can mend. */
  setup: { problem: string; fix: string }[];
}

export interface Router {
  /** Polls and works until the signal aborts. Workers carry on after that. */
  run(signal: AbortSignal): Promise<void>;
  /** Resolves once every feed has been read, so that a request from then on is heard. Rejects if one cannot be. */
  listening(): Promise<void>;
  /** Ends every worker, and then `run`. Unfinished tickets stay in the store, and the next router carries on with them. */
  close(): Promise<void>;
  /** Polls one feed, or all, now. Calls during a poll add up to one more. */
  wake(feed?: string): void;
  /** Returns false for a ticket that is unknown or has ended. `by` is posted: "the panel", say. */
  stop(ticket: string, by: string): boolean;
  /** Runs a waiting ticket again. Returns false for any other. */
  retry(ticket: string): boolean;
  /** While paused, requests are judged and queued, and no run starts. */
  setPaused(paused: boolean): void;
  /** Ends the runs under way and starts no more. The next router carries on with them. */
  park(): void;
  state(): RouterState;
  health(): Health;
  /** All that cannot go on: what `health` has, and what is only held back, each with what to do. */
  problems(): Problem[];
  /** Each feed's last good poll, and its error if the latest one failed. */
  feeds(): { feed: string; polledAt: number | null; error: string | null }[];
  quota(): { remaining: number; limit: number; resetAt: number } | null;
  /** Asks the source for the diff of a ticket's pull request. Null where there is none to be had. */
  diff(ticket: string, signal: AbortSignal): Promise<string | null>;
  transcriptFile(ticket: string): string;
  /** Removes known secrets from text that did not pass through the store. */
  redact(text: string): string;
  history: History;
  /** Calls back after each change to the store or to health. Returns the way to stop that. */
  subscribe(listener: () => void): () => void;
  /**
   * Calls back with each event, in order, once it is saved. Returns the way to stop that. What a listener throws, here or
   * in `subscribe`, is logged as `listener.failed`.
   */
  onEvent(listener: (event: RouterEvent) => unknown): () => void;
}
