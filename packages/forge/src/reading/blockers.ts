/** What the forge says that an issue is blocked by (S-93). */
import type { Blocker } from "@superagent/engine";
import type { Repo } from "../repo.ts";
import type { Issue } from "../shapes.ts";

/** The search for a circle asks about at most so many issues. */
const MOST_FOLLOWED = 20;

function isIn(repo: Repo, { html_url }: Issue): boolean {
  return html_url.startsWith(`${repo.info.html_url}/`);
}

export async function readBlockers(repo: Repo, issue: Issue, signal: AbortSignal): Promise<Blocker[]> {
  const known = new Map<number, Issue[]>();
  async function blockersOf(one: Issue): Promise<Issue[]> {
    if (!known.has(one.number) && known.size <= MOST_FOLLOWED)
      known.set(one.number, (await repo.blockers?.(one, signal)) ?? []);
    return known.get(one.number) ?? [];
  }
  async function leadsBack(from: Issue, visited: Set<number>): Promise<boolean> {
    if (from.state === "closed" || !isIn(repo, from) || visited.has(from.number)) return false;
    if (from.number === issue.number) return true;
    visited.add(from.number);
    for (const next of await blockersOf(from)) if (await leadsBack(next, visited)) return true;
    return false;
  }
  async function stateOf(blocker: Issue): Promise<Blocker["state"]> {
    // Gitea gives an empty record for an issue that the account may not read, so its close would never show.
    if (!blocker.html_url) return "hidden";
    if (blocker.state !== "closed") return (await leadsBack(blocker, new Set())) ? "circular" : "open";
    const isCompleted = (blocker.state_reason ?? "completed") === "completed";
    return isCompleted && (!blocker.pull_request || blocker.pull_request.merged_at) ? "done" : "givenUp";
  }

  const blockers: Blocker[] = [];
  for (const blocker of issue.pull_request ? [] : await blockersOf(issue)) {
    // Those who read this thread may not be allowed to know of the other repository.
    const name = isIn(repo, blocker) ? `#${blocker.number}` : "an issue in another repository";
    blockers.push({ id: blocker.html_url, name, state: await stateOf(blocker) });
  }
  return blockers;
}
