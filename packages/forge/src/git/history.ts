/** Tells what a person did to a branch from what the router did, by comparing it with what the ticket last saw (S-25). */
import type { Checkout, Upstream } from "@superagent/engine";
import { fetchCommit, hasCommit, type Origin } from "./fetch.ts";
import { type GitContext, git, succeeds } from "./run.ts";

export type Tips = Pick<Checkout, "base" | "baseTip" | "branch" | "branchTip">;

/** Whether `commit` is `tip` or one of its ancestors. False where either is null or not in the repository. */
export async function contains(repository: GitContext, tip: string | null, commit: string | null): Promise<boolean> {
  if (!tip || !commit) return false;
  if (tip === commit) return true;
  try {
    return await succeeds(git(repository, "merge-base", "--is-ancestor", commit, tip));
  } catch (error) {
    if ((await hasCommit(repository, tip)) && (await hasCommit(repository, commit))) throw error;
    return false;
  }
}

export function withRemoved(upstream: Upstream, commits: string[]): Upstream {
  return { ...upstream, removed: [...new Set([...upstream.removed, ...commits])] };
}

/** The record once the push that was under way is known to have arrived. */
export function afterPush(upstream: Upstream): Upstream {
  if (!upstream.pushing) return upstream;
  const { head, onto } = upstream.pushing;
  return { ...upstream, tip: head, pushed: head, pushedOnto: onto, pushing: null, rewoundFrom: null };
}

/** Settles a push that was in doubt, and notes the commits that people have removed. The mirror must be up to date. */
export async function compare(mirror: GitContext, origin: Origin, known: Upstream, tips: Tips): Promise<Upstream> {
  let upstream = known;
  if (upstream.pushing) {
    const { head } = upstream.pushing;
    // A forge keeps a pushed commit even after a person takes it off the branch, so having it shows that the push
    // arrived. That says nothing of a push which only dropped commits.
    const onlyDropped = await contains(mirror, upstream.tip, head);
    const arrived = onlyDropped ? tips.branchTip === head : await fetchCommit(mirror, origin, head);
    upstream = arrived ? afterPush(upstream) : { ...upstream, pushing: null };
  }
  const isGone = async (commit: string): Promise<boolean> =>
    !(await contains(mirror, tips.branchTip, commit)) && !(await contains(mirror, tips.baseTip, commit));

  const { tip, base } = upstream;
  if (tip && (await isGone(tip))) upstream = { ...withRemoved(upstream, [tip]), rewoundFrom: tip };
  else if (upstream.rewoundFrom && !(await isGone(upstream.rewoundFrom))) upstream = { ...upstream, rewoundFrom: null };
  if (base?.tip && base.name === tips.base && !(await contains(mirror, tips.baseTip, base.tip))) {
    upstream = withRemoved(upstream, [base.tip]);
  }
  return upstream;
}

/**
 * The newest of the commits in `range` that a person removed; null if none is. Besides those that the ticket knows of,
 * it is any that the mirror holds and no branch or tag reaches, since the mirror holds only what was on the forge. That
 * covers a ticket with no record, or with an old one from a backup.
 */
export async function findRemoved(
  mirror: GitContext,
  scratch: GitContext,
  range: string[],
  { removed }: Upstream,
): Promise<string | null> {
  const list = async (...args: string[]) =>
    (await git(scratch, "rev-list", "--topo-order", "--ignore-missing", ...args)).match(/\w+/g) ?? [];
  const [commits, unknown, unreachable] = await Promise.all([
    list(...range),
    removed.length > 0 ? list(...range, ...removed) : null,
    list(...range, "--alternate-refs"),
  ]);
  const found = await git({ ...mirror, input: unreachable.join("\n") }, "cat-file", "--batch-check");
  const inMirror = new Set(found.match(/^\w+(?= commit )/gm));
  const notRemoved = new Set(unknown ?? commits);
  return commits.find((commit) => inMirror.has(commit) || !notRemoved.has(commit)) ?? null;
}
