import { existsSync } from "node:fs";
import { readdir, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type Checkout, upstreamSchema } from "@superagent/engine";
import pLimit, { type LimitFunction } from "p-limit";
import { createBare, fetchBranchesAndTags, fetchCommit, fetchLfs, type Origin } from "./fetch.ts";
import { compare, contains, type Tips } from "./history.ts";
import { fetchPull } from "./pulls.ts";
import { checkAndPush, refused } from "./push.ts";
import { refusals } from "./refusals.ts";
import { type GitContext, git, gitEnvironment, succeeds } from "./run.ts";
import { readSettings } from "./settings.ts";
import { fetchSubmodules } from "./submodules.ts";
import type { Branches, MirrorOptions, Mirrors, Remote } from "./types.ts";

/** Keeps one bare copy of each repository. Only this code ever holds the credential that can push. */
export function createMirrors(options: MirrorOptions): Mirrors {
  // Workers, and git itself, use a mirror's path from other directories.
  const root = resolve(options.directory);
  const locks = new Map<string, LimitFunction>();
  /** By repository: the tips whose LFS files and submodules were last fetched. */
  const completed = new Map<string, { tips: string; submodules: Checkout["submodules"] }>();

  /** Work on one mirror runs one piece at a time. */
  function withMirror<T>(
    remote: Remote,
    signal: AbortSignal,
    work: (mirror: GitContext, origin: Origin) => Promise<T>,
  ): Promise<T> {
    const lock = locks.get(remote.id) ?? pLimit(1);
    const isFirst = !locks.has(remote.id);
    locks.set(remote.id, lock);
    return lock(async () => {
      const directory = join(root, `${remote.id}.git`);
      const mirror = { directory, signal, env: gitEnvironment(options.env) };
      await createBare(mirror);
      if (isFirst) await removeLockFiles(directory);
      return work(mirror, { ...remote, token: (renew) => options.token(remote, renew) });
    });
  }

  return {
    fetch: (remote, branches, signal) =>
      withMirror(remote, signal, async (mirror, origin) => {
        const tips = await fetchTips(mirror, origin, branches, remote.defaultBranch);
        const { base, baseTip, branchTip } = tips;
        const commits = [baseTip, branchTip].filter((tip) => tip !== null);
        let known = completed.get(remote.id);
        if (commits.length > 0 && known?.tips !== commits.join()) {
          await fetchLfs(mirror, origin, commits);
          // From the default branch only: an agent must not get to name repositories for the router's token to read.
          const submodules =
            baseTip && base === remote.defaultBranch ? await fetchSubmodules(mirror, origin, baseTip) : [];
          known = { tips: commits.join(), submodules };
          completed.set(remote.id, known);
        }
        const upstream = await compare(mirror, origin, branches.upstream ?? upstreamSchema.parse({}), tips);
        return {
          ...tips,
          repoName: remote.name,
          cloneUrl: remote.cloneUrl,
          defaultBranch: remote.defaultBranch,
          mirror: mirror.directory,
          submodules: known?.submodules ?? [],
          upstream: { ...upstream, base: { name: base, tip: baseTip }, tip: branchTip },
        };
      }),

    settingsTexts: (remote, { base, fetch }, signal) =>
      withMirror(remote, signal, async (mirror, origin) => {
        if (fetch) await fetchBranchesAndTags(mirror, origin);
        return readSettings(mirror, remote.defaultBranch, base);
      }),

    push: (remote, target, work, signal) =>
      withMirror(remote, signal, async (mirror, origin) => {
        const { head, bundle } = work;
        const { save = () => {}, reviewed, checkMessages } = target;
        const tips = await fetchTips(mirror, origin, target, remote.defaultBranch);
        if (!head) return { kind: "done", pushed: false, ahead: false, base: tips.base };
        if (!/^[0-9a-f]{40,64}$/.test(head)) return refused(refusals.badHead);
        if (tips.branch === remote.defaultBranch) return refused(refusals.defaultBranch(tips.branch));
        if (bundle && !existsSync(bundle)) return refused(refusals.noBundle);
        const upstream = await compare(mirror, origin, target.upstream ?? upstreamSchema.parse({}), tips);
        save(upstream);

        // Unchecked objects stay out of the mirror, which every workspace can read.
        const scratch = { ...mirror, directory: join(root, `${remote.id}.incoming`) };
        await rm(scratch.directory, { recursive: true, force: true });
        try {
          await createBare(scratch);
          await writeFile(join(scratch.directory, "objects/info/alternates"), join(mirror.directory, "objects"));
          const push = { options, origin, mirror, scratch, tips, upstream, save, reviewed, checkMessages };
          return await checkAndPush({ ...push, work: { ...work, head } });
        } finally {
          await rm(scratch.directory, { recursive: true, force: true });
        }
      }),

    fetchPull: (remote, pull, signal) =>
      withMirror(remote, signal, (mirror, origin) => fetchPull(mirror, origin, pull)),

    hasPullWorkflow: (remote, branch, signal) =>
      withMirror(remote, signal, (mirror) => {
        // Not in a comment, and not a field such as `github.event.pull_request`.
        const trigger = "^([^#]*[^#.a-z_])?pull_request";
        return succeeds(git(mirror, "grep", "-qE", trigger, `refs/heads/${branch}`, "--", ...options.forge.ciPaths));
      }),

    conflicts: (remote, base, head, signal) =>
      withMirror(remote, signal, async (mirror, origin) => {
        await fetchBranchesAndTags(mirror, origin);
        // `merge-tree` exits with 1 for a missing commit too.
        for (const commit of [base, head])
          if (!(await fetchCommit(mirror, origin, commit))) throw new Error(`${remote.name} has no commit ${commit}.`);
        return !(await succeeds(git(mirror, "merge-tree", "--write-tree", "--no-messages", base, head)));
      }),

    contains: (remote, tip, commit, signal) =>
      withMirror(remote, signal, async (mirror, origin) => {
        await fetchCommit(mirror, origin, tip);
        return contains(mirror, tip, commit);
      }),
  };
}

async function fetchTips(mirror: GitContext, origin: Origin, wanted: Branches, defaultBranch: string): Promise<Tips> {
  await fetchBranchesAndTags(mirror, origin);
  const { branch } = wanted;
  const refs = [branch, wanted.base ?? defaultBranch, defaultBranch].map((name) => `refs/heads/${name}`);
  const listing = await git(mirror, "for-each-ref", "--format=%(objectname) %(refname:strip=2)", ...refs);
  const tips = new Map([...listing.matchAll(/^(\w+) (.*)$/gm)].map(([, tip, name]) => [name, tip]));
  // A base that has been deleted gives way to the default branch, as it does on the forge.
  const base = wanted.base && tips.has(wanted.base) ? wanted.base : defaultBranch;
  return { base, baseTip: tips.get(base) ?? null, branch, branchTip: tips.get(branch) ?? null };
}

/** A git that was killed leaves its lock files behind. */
async function removeLockFiles(directory: string): Promise<void> {
  const refs = (await readdir(join(directory, "refs"), { recursive: true })).map((name) => join("refs", name));
  for (const name of [...(await readdir(directory)), ...refs]) {
    if (name.endsWith(".lock") || name === "packed-refs.new") await rm(join(directory, name), { force: true });
  }
}
