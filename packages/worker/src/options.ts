import type { Checkout, TranscriptEntry, WorkerEvent } from "@superagent/engine";
import type { ExportCommits, Workspace } from "./workspace/workspace.ts";

/** What a host gives to a worker. The rest comes from the router, as `WorkerSetup`. */
export interface WorkerOptions {
  /** Marks its processes. */
  id: string;
  /** The ticket's own directory. */
  directory: string;
  /** Variables for a terminal that a person can use; null without one. */
  terminal: Record<string, string> | null;
  /** Writes plain text to that terminal. */
  show?(text: string): void;
  /** How long spending is gathered before it is reported. */
  progressMs: number;
  emit(event: WorkerEvent): void | Promise<void>;
  transcript(entry: TranscriptEntry): void;
  /** For a worker on another machine: fetches a checkout's commits, and returns the checkout with its paths there. */
  fetch?(checkout: Checkout, signal: AbortSignal): Promise<Checkout>;
  /** Creates a new workspace as an earlier worker on another machine had it, if one did. Returns news for the agent. */
  restore?(workspace: Workspace, checkout: Checkout, signal: AbortSignal): Promise<string>;
  /** For a worker whose router has its commits already. */
  exportCommits?: ExportCommits;
  /** Overrides the setup's. */
  parkedMs?: number;
  /** While true, the worker does not count as idle. */
  isBusy?(): boolean;
}
