import type { Command } from "@superagent/agents";
import type { Checkout, Work } from "@superagent/engine";

export interface WorkspaceOptions {
  directory: string;
  /** Where bundles are left for the router, out of the agent's reach. */
  outbox: string;
  /** Every git command in the workspace goes through this, since the agent can write its hooks and settings. */
  confine(argv: string[]): Command;
}

/** One ticket's clone. Each method can be repeated after a crash at any point. */
export interface Workspace {
  /**
   * Creates it at the tip of the branch, or else of the base; or gives an existing one the current tips, losing none of
   * its work. `news` tells the agent what moved and what it must merge.
   */
  update(checkout: Checkout, signal: AbortSignal): Promise<{ news: string | null }>;
  /** Bundles the commits that the last `update` did not bring. */
  collect(signal: AbortSignal): Promise<Work>;
  /** Writes all unpushed work, uncommitted files too, to a bundle, and changes nothing. False when there is none. */
  save(bundle: string, signal: AbortSignal): Promise<boolean>;
  /** Puts what `save` wrote into a workspace that `update` has just created. */
  restore(bundle: string, signal: AbortSignal): Promise<void>;
}
