import type { Checkout, Work } from "@superagent/engine";
import type { Forge } from "../repo.ts";

export interface Remote {
  /** Names the mirror, so that it survives a rename. */
  id: string;
  name: string;
  cloneUrl: string;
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

/** A null base is the remote's default branch as it is now. */
export interface Branches {
  base: string | null;
  branch: string;
}

export type Pushed =
  /** `pushed`: the branch holds this work's commits, by this call or an earlier one. `ahead`: it has some that the base lacks. */
  { kind: "done"; pushed: boolean; ahead: boolean; base: string } | { kind: "refused"; reason: string };

/** The router's own bare copies of its repositories. A failure that may pass is a rejection. */
export interface Mirrors {
  fetch(remote: Remote, branches: Branches, signal: AbortSignal): Promise<Omit<Checkout, "author">>;
  /** Idempotent. Never forces, and never pushes to the default branch. */
  push(remote: Remote, branches: Branches, work: Work, signal: AbortSignal): Promise<Pushed>;
}
