import type { Checkout, PullCommits, SettingsTexts, Upstream, Work } from "@superagent/engine";
import type { Forge } from "../repo.ts";

export interface Remote {
  /** Names the mirror, so that it survives a rename. */
  id: string;
  name: string;
  cloneUrl: string;
  defaultBranch: string;
}

export interface MirrorOptions {
  forge: Pick<Forge, "name" | "ciPaths">;
  directory: string;
  /** The environment in which git runs: `PATH`, proxies, certificates. */
  env: Record<string, string | undefined>;
  /** The current token. After a refusal it is asked for once more, with `renew`. */
  token(remote: Remote, renew: boolean): Promise<string>;
  /** No commit that holds one of these is pushed. */
  secrets(): Iterable<string>;
  allowWorkflows: boolean;
}

export interface Branches {
  /** Null for the default branch. */
  base: string | null;
  branch: string;
  /** What the ticket last saw of them. */
  upstream?: Upstream;
}

export interface PushTarget extends Branches {
  /** Stores the ticket's record. It is called before the push too, so that one which a crash left in doubt is known. */
  save?(upstream: Upstream): void;
  /** The commits that people have reviewed; null for one that is not known. Without it, no commit is ever replaced. */
  reviewed?(): Promise<(string | null)[]>;
  /** Gives a reason to refuse the new commits for what their messages say, or null. */
  checkMessages?(messages: string): string | null;
}

export type Pushed =
  | {
      kind: "done";
      /** The branch holds this work's commits, by this call or an earlier one. */
      pushed: boolean;
      /** The work has commits that the base lacks. */
      ahead: boolean;
      base: string;
      /** They took the place of commits that the router pushed before. */
      replaced?: boolean;
    }
  | { kind: "refused"; reason: string };

/** The router's own bare copies of its repositories. A failure that may pass is a rejection. */
export interface Mirrors {
  fetch(remote: Remote, branches: Branches, signal: AbortSignal): Promise<Omit<Checkout, "author">>;
  settingsTexts?(
    remote: Remote,
    at: { base: string | null; fetch: boolean },
    signal: AbortSignal,
  ): Promise<SettingsTexts>;
  /** Idempotent. It never pushes to the default branch, overwrites a person's commit or brings back a removed one. */
  push(remote: Remote, target: PushTarget, work: Work, signal: AbortSignal): Promise<Pushed>;
  /** Offers a pull request's commits to workspaces. Gives the files of a fork that were left out of them. */
  fetchPull?(remote: Remote, pull: PullCommits, signal: AbortSignal): Promise<string[]>;
  /** Whether a workflow on this branch, as it was last fetched, runs for pull requests. */
  hasPullWorkflow?(remote: Remote, branch: string, signal: AbortSignal): Promise<boolean>;
  /** Whether git cannot merge these two commits by itself. It needs git 2.38. */
  conflicts?(remote: Remote, base: string, head: string, signal: AbortSignal): Promise<boolean>;
  /** Whether `commit` is `tip` or one of its ancestors. `tip` need not be on a branch any more. */
  contains(remote: Remote, tip: string, commit: string, signal: AbortSignal): Promise<boolean>;
}
