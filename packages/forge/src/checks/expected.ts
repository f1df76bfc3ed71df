/** How many checks a new pull request will get, as far as the repository shows before it is opened (S-82). */
import { hasStatus } from "../errors.ts";
import type { Repo } from "../repo.ts";
import { newestOf, outcomeOf } from "./outcomes.ts";

/** The newest may be too new to have any. */
const PULLS_READ = 3;

/** Scheduled and manual runs also show on a commit, and say nothing of a pull request. */
async function countOn(repo: Repo, ref: string, signal: AbortSignal): Promise<number> {
  const checks = newestOf(await repo.checks(ref, signal));
  return checks.filter((check) => /^(push|pull_request.*|)$/.test(check.event) && outcomeOf(check) !== "skipped")
    .length;
}

/**
 * Other pull requests are the best guide. A base's checks may be its deployments, so they count only where there are
 * none. `hasWorkflow` says whether a workflow's file names pull requests.
 */
export async function expectedChecks(
  repo: Repo,
  { base, own }: { base: string; own?: number },
  hasWorkflow: () => Promise<boolean> | undefined,
  signal: AbortSignal,
): Promise<number> {
  try {
    const pulls = ((await repo.recentPulls?.("all", signal)) ?? []).filter(
      (pull) => pull.base.ref === base && pull.number !== own,
    );
    const refs = pulls.length > 0 ? pulls.slice(0, PULLS_READ).map(({ head }) => head.sha) : [`heads/${base}`];
    const counts = (await Promise.all(refs.map((ref) => countOn(repo, ref, signal)))).filter((count) => count > 0);
    if (counts.length > 0) return pulls.length > 0 ? Math.min(...counts) : 1;
  } catch (error) {
    if (!hasStatus(error, 403, 404, 422)) throw error;
  }
  return (await hasWorkflow()) ? 1 : 0;
}
