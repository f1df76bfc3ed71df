/** Checks an agent's commits, and pushes them (S-25, S-32). */
import { copyFile, mkdir, readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Upstream, Work } from "@superagent/engine";
import { fetchBranchesAndTags, gitOnline, type Origin } from "./fetch.ts";
import { afterPush, contains, findRemoved, type Tips, withRemoved } from "./history.ts";
import { changedWorkflows, containsSecret } from "./push-checks.ts";
import { refusals } from "./refusals.ts";
import { type GitContext, GitError, git, succeeds } from "./run.ts";
import type { MirrorOptions, Pushed, PushTarget } from "./types.ts";

const MAX_BUNDLE_BYTES = 100 * 1000 * 1000;
/** The forge's own refusals, as opposed to a connection that broke. */
const REFUSAL = /\[(remote )?rejected\]|error: 403|Permission to .* denied/;
/** Refusals that pass. "stale info" is the lease: the branch moved since it was read, so the next attempt looks again. */
const TRANSIENT =
  /stale info|cannot lock ref|failed to update ref|Internal Server Error|fatal error in commit_refs|\(failure\)|Unable to determine if workflow can be/;

export interface Push extends Pick<PushTarget, "reviewed" | "checkMessages"> {
  options: MirrorOptions;
  origin: Origin;
  mirror: GitContext;
  /** A repository that borrows the mirror's objects, and takes the unchecked ones. */
  scratch: GitContext;
  tips: Tips;
  upstream: Upstream;
  save(upstream: Upstream): void;
  work: Work & { head: string };
}

export function refused(reason: string): Pushed {
  return { kind: "refused", reason };
}

export async function checkAndPush(push: Push): Promise<Pushed> {
  const { options, scratch, upstream, work } = push;
  const { base, baseTip, branch, branchTip } = push.tips;
  const { head } = work;
  const unreadable = await unbundle(scratch, work);
  if (unreadable) return refused(unreadable);
  // Whatever the agent made of the removed commits, an amended copy too, has not been checked against the removal.
  if (upstream.tip && upstream.tip === upstream.rewoundFrom) return refused(refusals.removed(upstream.tip));

  const keepsPushed = !upstream.pushed || (await contains(scratch, head, upstream.pushed));
  const rewrites = !keepsPushed && (await contains(scratch, branchTip, upstream.pushed));
  if (await contains(scratch, baseTip, head)) {
    const emptiesBranch = rewrites && !(await contains(scratch, baseTip, branchTip));
    return emptiesBranch ? refused(refusals.emptied(branch)) : { kind: "done", pushed: false, ahead: false, base };
  }
  if (!rewrites && (await contains(scratch, branchTip, head))) {
    return { kind: "done", pushed: work.bundle !== null, ahead: true, base };
  }
  if (!baseTip) return refused(refusals.emptyRepository(push.origin.name));
  if (!branchTip && (await cancelsOut(scratch, baseTip, head)))
    return { kind: "done", pushed: false, ahead: false, base };

  const range = [head, "--not", baseTip, ...(branchTip ? [branchTip] : [])];
  const removed = await findRemoved(push.mirror, scratch, range, upstream);
  if (removed) {
    push.save(withRemoved(upstream, [removed]));
    return refused(refusals.removed(removed));
  }
  const replaces = branchTip !== null && !(await contains(scratch, head, branchTip));
  if (replaces && !(await mayReplace(push))) {
    return refused(rewrites && upstream.pushed ? refusals.rewritten(branch, upstream.pushed) : refusals.behind(branch));
  }
  const workflows = options.allowWorkflows ? [] : await changedWorkflows(scratch, range, options.forge.ciPaths);
  if (workflows.length > 0) return refused(refusals.workflows(workflows));
  const objection = push.checkMessages?.(await git(scratch, "log", "--format=%B", ...range));
  if (objection) return refused(objection);
  const lfs = await copyLfsObjects(scratch, work.lfs);
  if (await containsSecret(scratch, range, [...lfs.values()], options.secrets())) return refused(refusals.secret);

  try {
    if (lfs.size > 0) await gitOnline(scratch, push.origin, "lfs", "push", "--object-id", "origin", ...lfs.keys());
    await pushWithLease(push);
  } catch (error) {
    if (isRefusal(error)) return refused(refusals.byForge(options.forge.name, error.output));
    throw error;
  }
  return { kind: "done", pushed: true, ahead: true, base, ...(replaces && { replaced: true }) };
}

/** Its commits undo each other. An empty commit, or a merge that only joins two histories, is meant to change nothing. */
async function cancelsOut(scratch: GitContext, baseTip: string, head: string): Promise<boolean> {
  const isUnchanged = await succeeds(git(scratch, "diff", "--quiet", `${baseTip}...${head}`)).catch(
    (error: unknown) => {
      if (error instanceof GitError && /no merge base/.test(error.output)) return false;
      throw error;
    },
  );
  if (!isUnchanged) return false;
  const ownCommits = ["--first-parent", "--no-merges", "--full-history", `${baseTip}..${head}`];
  return Boolean(await git(scratch, "rev-list", "-1", ...ownCommits, "--", "."));
}

function isRefusal(error: unknown): error is GitError {
  return error instanceof GitError && REFUSAL.test(error.output) && !TRANSIENT.test(error.output);
}

/** Gives the reason if the commits cannot be had. */
async function unbundle(scratch: GitContext, { bundle, head }: Push["work"]): Promise<string | null> {
  if (!bundle) return null;
  if ((await stat(bundle)).size > MAX_BUNDLE_BYTES) return refusals.tooLarge;
  try {
    await git(scratch, "bundle", "unbundle", bundle);
    await git(scratch, "rev-list", "--quiet", "--objects", head, "--not", "--alternate-refs");
    return null;
  } catch (error) {
    if (!(error instanceof GitError) || scratch.signal.aborted || /No space/.test(error.output)) throw error;
    return refusals.unreadable(error.output);
  }
}

/** Only commits that are on record as the router's pushes, and that no person has reviewed. Their author proves nothing. */
async function mayReplace({ scratch, tips, upstream, reviewed, work }: Push): Promise<boolean> {
  if (!reviewed || tips.branchTip !== upstream.pushed) return false;
  if (upstream.pushedOnto && !(await contains(scratch, work.head, upstream.pushedOnto))) return false;
  for (const commit of await reviewed()) if (!(await contains(scratch, work.head, commit))) return false;
  return true;
}

/**
 * The lease makes it fail unless the branch is exactly where it was checked. Even a fast-forward needs that: after a
 * rewind in the meantime it would bring the removed commits back.
 */
async function pushWithLease({ origin, mirror, scratch, tips, upstream, save, work: { head } }: Push): Promise<void> {
  const ref = `refs/heads/${tips.branch}`;
  const onto = tips.branchTip === upstream.pushed ? upstream.pushedOnto : tips.branchTip;
  const pushing = { ...upstream, pushing: { head, onto } };
  save(pushing);
  try {
    const lease = `--force-with-lease=${ref}:${tips.branchTip ?? ""}`;
    await gitOnline(scratch, origin, "push", "--porcelain", lease, "origin", `${head}:${ref}`);
  } catch (error) {
    // A push that failed can leave its commits on the forge, where they would later look as if a person removed them.
    // So the branch is read now. If that fails too, the push stays in doubt.
    if (!isRefusal(error)) await fetchBranchesAndTags(mirror, origin);
    const tip = await git(mirror, "for-each-ref", "--format=%(objectname)", ref);
    const arrived = tip !== tips.branchTip && (await contains(mirror, tip, head));
    save(arrived ? afterPush(pushing) : upstream);
    if (arrived) return;
    throw error;
  }
  save(afterPush(pushing));
  // The mirror is to hold all that was on the forge, and what it holds need not be saved when the workspace goes.
  await git(scratch, "push", "--quiet", mirror.directory, `+${head}:${ref}`);
}

async function copyLfsObjects({ directory }: GitContext, from: string | undefined): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  for (const oid of from ? await readdir(from) : []) {
    if (!from || !/^[0-9a-f]{64}$/.test(oid)) continue;
    const folder = join(directory, "lfs/objects", oid.slice(0, 2), oid.slice(2, 4));
    await mkdir(folder, { recursive: true });
    await copyFile(join(from, oid), join(folder, oid));
    files.set(oid, join(folder, oid));
  }
  return files;
}
