/** What the router's commands ask of each forge, beyond the `Source` port. */

import { type Inspect, inspector } from "./inspect.ts";
import type { SourcePart } from "./join.ts";
import type { Repo } from "./repo.ts";
import type { Finding } from "./rest/diagnosis.ts";
import type { ForgeSource, Identity, Poller } from "./source.ts";
import { type Delivery, wakePollers } from "./webhooks.ts";
import { remoteOf } from "./writing/publish.ts";

export interface WatchedForge extends SourcePart {
  /** Signs in, and gives the router's account. */
  identity(signal: AbortSignal): Promise<Identity>;
  /** The tokens used so far. */
  secrets(): string[];
  /** How many issues are open. GitHub counts pull requests too. */
  backlog(repoName: string): Promise<number>;
  inspect: Inspect;
  /** Finds a repository, and what in the token's rights or its settings would stop a ticket on this branch. */
  diagnose(repoName: string, branch: string, signal: AbortSignal): Promise<Finding[]>;
}

export function watchedForge<R extends Repo>(
  forge: ForgeSource<R, Poller & { repo: R; wake(about: Delivery["about"]): void }>,
  own: Pick<WatchedForge, "origin"> & {
    diagnose(repo: R, branch: string, signal: AbortSignal): Promise<Finding[]>;
  },
): WatchedForge {
  const { repoNamed, mirrors } = forge;
  return {
    ...forge.source,
    origin: own.origin,
    secrets: forge.secrets,
    identity: () => forge.identity(),
    receive: (delivery) => wakePollers(forge.pollers, delivery),
    inspect: inspector(repoNamed, mirrors),
    backlog: async (repoName) => (await repoNamed(repoName)).info.open_issues_count,
    async diagnose(repoName, branch, signal) {
      const repo = await repoNamed(repoName);
      const findings = await own.diagnose(repo, branch, signal);
      if (findings.length === 0) await mirrors.fetch(remoteOf(repo), { base: null, branch }, signal);
      return findings;
    },
  };
}
