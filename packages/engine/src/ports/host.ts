import type { Departure } from "../model/work.ts";
import type { RunStart, WorkerCommand } from "../model/worker-commands.ts";

/** Why a worker has not started yet, or is out of reach. */
export interface WorkerDelay {
  /** For people. */
  reason: string;
  /** The operator should look into it. Queueing for room is no fault. */
  isFault: boolean;
}

export interface Launch {
  ticket: string;
  assignment: string;
  /** `#12 · Fix the typo`: people's text. */
  label: string;
  repoName: string;
  /** The repository's id. Two forges can have one name. */
  repo?: string;
  /** Start nothing: the worker was started before, or is no longer wanted. One that cannot be found has crashed. */
  findOnly: boolean;
  /** Call it during `open` or later, and with null when the delay is over. The worker's start ends a delay too. */
  onDelay?(delay: WorkerDelay | null): void;
  /** Aborts when the worker is dismissed before `open` has returned. A launch that still waits may then reject. */
  cancelled?: AbortSignal;
}

/** The router's connection to one worker. */
export interface WorkerHandle {
  /** It was already running. */
  adopted: boolean;
  place: string;
  /**
   * Resolves once the worker has acknowledged the command, or has gone. Numbers start at 1 and are sent one at a time;
   * a repeated number takes effect once.
   */
  send(seq: number, command: WorkerCommand): Promise<void>;
  /**
   * `now` ends all its processes within the grace period, overtaking any command. `idle` lets it leave in its own
   * time. Resolves once the worker has been told, or has gone.
   */
  dismiss(when: "now" | "idle"): Promise<void>;
  /** Settles after the worker's last event. It rejects only when the signal given to `open` aborts. */
  departure: Promise<Departure>;
}

export interface SweepRules {
  ownsWorker(assignment: string): boolean;
  /** It has not ended, or its worker has yet to go. */
  isLive(ticket: string): boolean;
  keepsWorkspace(ticket: string): boolean;
  /** Call it with the file to which a workspace's unpushed work was saved, before removing the workspace. */
  onSaved?(ticket: string, bundle: string): void;
}

/** Where workers run. */
export interface WorkerHost {
  /**
   * Starts the assignment's worker, or finds it again: never a second one. Rejects when the launch fails, leaving none.
   * Events come in order, numbered from 1, and again after a restart; each is acknowledged when `receive` returns, and
   * kept if it throws. Aborting the signal lets go of the worker, which carries on.
   */
  open(launch: Launch, receive: (seq: number, event: unknown) => void, signal: AbortSignal): Promise<WorkerHandle>;
  /**
   * Sets a worker up for a request that is still being judged. It must call no model. Either `open` follows and takes it
   * over, or `remove` does, after which nothing of it remains. A failure counts only if `open` follows.
   */
  startEarly?(launch: Launch, start: Promise<RunStart>): { remove(): Promise<void> };
  /** Closes workers that nothing owns, and removes workspaces, saving unpushed work first. Ask the rules afresh. */
  sweep(rules: SweepRules, signal: AbortSignal): Promise<void>;
  /** The file to which the ticket's transcript is appended. It may not exist. */
  transcriptFile(ticket: string): string;
}
