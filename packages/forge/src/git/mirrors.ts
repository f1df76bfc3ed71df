import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { copyFile, mkdir, readdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Checkout, SetupError, type Work } from "@superagent/engine";
import pLimit, { type LimitFunction } from "p-limit";
import { changedWorkflows, containsSecret } from "./push-checks.ts";
import { type GitContext, GitError, git, gitEnvironment, succeeds } from "./run.ts";
import type { Branches, MirrorOptions, Mirrors, Pushed, Remote } from "./types.ts";

const MAX_BUNDLE_BYTES = 100 * 1000 * 1000;
const BAD_LOGIN = /Authentication failed|could not read Username|error: 401/;
/** The forge's own refusals, as opposed to a connection that broke. */
const REFUSAL = /\[(remote )?rejected\]|error: 403|Permission to .* denied/;
const TRANSIENT = /cannot lock ref|failed to update ref|Internal Server Error|fatal error in commit_refs|\(failure\)/;

type Tips = Pick<Checkout, "base" | "baseTip" | "branch" | "branchTip">;

/** Keeps one bare copy of each repository. Only this code ever holds the credential that can push. */
export function createMirrors(options: MirrorOptions): Mirrors {
  const locks = new Map<string, LimitFunction>();
  const prepared = new Map<string, { tips: string; submodules: Checkout["submodules"] }>();
  const local = (directory: string, signal: AbortSignal): GitContext => ({
    directory,
    signal,
    env: gitEnvironment(options.env),
  });

  function withMirror<T>(remote: Remote, signal: AbortSignal, work: (mirror: GitContext) => Promise<T>): Promise<T> {
    const lock = locks.get(remote.id) ?? pLimit(1);
    const isFirst = !locks.has(remote.id);
    locks.set(remote.id, lock);
    return lock(async () => {
      const mirror = local(join(options.directory, `${remote.id}.git`), signal);
      await create(mirror);
      if (isFirst) await removeLocks(mirror.directory);
      return work(mirror);
    });
  }

  /** The token goes in the environment, for this host alone: never into an argument or a file. */
  async function gitOnline(remote: Remote, repository: GitContext, ...args: string[]): Promise<string> {
    const attempt = async (renew: boolean): Promise<string> => {
      const login = Buffer.from(`x-access-token:${await options.token(remote, renew)}`).toString("base64");
      const env = gitEnvironment(options.env, {
        [`http.${new URL(remote.cloneUrl).origin}/.extraHeader`]: `Authorization: Basic ${login}`,
        "remote.origin.url": remote.cloneUrl,
        // Otherwise a repository's own .lfsconfig could choose where objects go.
        "lfs.url": `${remote.cloneUrl}/info/lfs`,
        "lfs.pushurl": `${remote.cloneUrl}/info/lfs`,
        "lfs.locksverify": "false",
      });
      return git({ ...repository, env }, ...args);
    };
    return attempt(false).catch((error: unknown) => {
      if (error instanceof GitError && BAD_LOGIN.test(error.output)) return attempt(true);
      throw error;
    });
  }

  async function fetchTips(
    remote: Remote,
    mirror: GitContext,
    { base: wanted, branch }: Branches,
  ): Promise<Tips & { head?: string }> {
    const patterns = ["HEAD", `refs/heads/${branch}`, ...(wanted ? [`refs/heads/${wanted}`] : [])];
    const listing = await gitOnline(remote, mirror, "ls-remote", "--symref", "origin", ...patterns);
    const head = /^ref: refs\/heads\/(.*)\tHEAD$/m.exec(listing)?.[1];
    const refs = new Map([...listing.matchAll(/^([0-9a-f]+)\t(.*)$/gm)].map(([, sha, name]) => [name, sha]));
    // A base that has been deleted gives way to the default branch, as it does on GitHub.
    const base = wanted && refs.has(`refs/heads/${wanted}`) ? wanted : (head ?? "main");
    const baseTip = refs.get(base === head ? "HEAD" : `refs/heads/${base}`) ?? null;
    const branchTip = refs.get(`refs/heads/${branch}`) ?? null;

    // Refs are named by a digest, since one branch's name can stand in the way of another's.
    const wantedRefs = [
      [base, baseTip],
      [branch, branchTip],
    ].flatMap(([name, tip]) => (name && tip ? [{ tip, ref: `refs/heads/${digest(name)}`, name }] : []));
    const have = await git(mirror, "for-each-ref", "--format=%(objectname)", ...wantedRefs.map(({ ref }) => ref));
    const missing = wantedRefs.filter(({ tip }) => !have.includes(tip));
    if (missing.length > 0) {
      await gitOnline(
        remote,
        mirror,
        "fetch",
        "--quiet",
        "--no-tags",
        "origin",
        ...missing.map(({ name, ref }) => `+refs/heads/${name}:${ref}`),
      );
      for (const { tip } of missing) await git(mirror, "cat-file", "-e", tip);
    }
    return { base, baseTip, branch, branchTip, head };
  }

  async function fetchLfs(remote: Remote, mirror: GitContext, tips: string[]): Promise<void> {
    if (!(await succeeds(git(mirror, "grep", "-q", "filter=lfs", ...tips, "--", ":(glob)**/.gitattributes")))) return;
    await git(mirror, "lfs", "version").catch(() => {
      throw new SetupError(`${remote.name} uses Git LFS, which is not installed.`, "Install git-lfs.");
    });
    await gitOnline(remote, mirror, "lfs", "fetch", "origin", ...tips);
  }

  /** Read from the default branch only: an agent must not get to name repositories for the router's token to read. */
  async function fetchSubmodules(remote: Remote, mirror: GitContext, tip: string): Promise<Checkout["submodules"]> {
    const listing = await git(
      mirror,
      "config",
      "--blob",
      `${tip}:.gitmodules`,
      "--get-regexp",
      "^submodule\\..*\\.url$",
    ).catch(() => "");
    const site = new URL(remote.cloneUrl);
    const submodules: Checkout["submodules"] = [];
    for (const [, written = ""] of listing.matchAll(/\.url (.*)$/gm)) {
      const url = written.startsWith(".") ? new URL(written, `${remote.cloneUrl}/`).href : written;
      const address = url.replace(new RegExp(`^(ssh://)?git@${site.hostname}[:/]`), `${site.origin}/`);
      if (!address.startsWith(`${site.origin}/`)) continue;
      const repository = { ...mirror, directory: join(mirror.directory, "submodules", digest(address)) };
      await create(repository);
      // One that cannot be read is left to the workspace, which tells the agent.
      await gitOnline(
        { ...remote, cloneUrl: address },
        repository,
        "fetch",
        "--quiet",
        "--prune",
        "origin",
        "+refs/heads/*:refs/heads/*",
      ).then(
        () => submodules.push({ url, mirror: repository.directory }),
        () => mirror.signal.throwIfAborted(),
      );
    }
    return submodules;
  }

  async function pushFrom(remote: Remote, scratch: GitContext, tips: Tips, head: string, work: Work): Promise<Pushed> {
    const { base, baseTip, branch, branchTip } = tips;
    const isIn = async (tip: string | null, commit: string) =>
      tip !== null && succeeds(git(scratch, "merge-base", "--is-ancestor", commit, tip));
    if (work.bundle) {
      if ((await stat(work.bundle)).size > MAX_BUNDLE_BYTES)
        return refused("The commits are larger than 100 MB. Leave large files out of them.");
      const problem = await git(scratch, "bundle", "unbundle", work.bundle)
        .then(() => git(scratch, "rev-list", "--quiet", "--objects", head, "--not", "--alternate-refs"))
        .catch((error: unknown) =>
          error instanceof GitError && !scratch.signal.aborted && !/No space/.test(error.output)
            ? error
            : Promise.reject(error),
        );
      if (problem instanceof GitError) return refused(`The commits cannot be read: ${problem.output}`);
    }
    if (await isIn(baseTip, head)) return { kind: "done", pushed: false, ahead: false, base };
    if (await isIn(branchTip, head)) return { kind: "done", pushed: work.bundle !== null, ahead: true, base };
    if (!baseTip)
      return refused(`${remote.name} is empty, and a pull request needs a base. A person must push a first commit.`);
    if (branchTip && !(await isIn(head, branchTip))) {
      return refused(
        `The branch ${branch} has commits that this work lacks, and they are never overwritten. Merge origin/${branch} into it.`,
      );
    }

    const range = [head, "--not", baseTip, ...(branchTip ? [branchTip] : [])];
    const workflows = options.allowWorkflows ? [] : await changedWorkflows(scratch, range, options.forge.ciPaths);
    if (workflows.length > 0) {
      return refused(
        `The commits change ${workflows.join(", ")}. Workflows run with the repository's secrets, so that needs the operator's ALLOW_WORKFLOWS. Otherwise no commit may touch them.`,
      );
    }
    const lfs = await copyLfsObjects(scratch, work.lfs);
    if (await containsSecret(scratch, range, [...lfs.values()], options.secrets())) {
      return refused(
        "A commit holds a secret: a token or a key. Rewrite the unpublished commits so that none of them does.",
      );
    }
    try {
      if (lfs.size > 0) await gitOnline(remote, scratch, "lfs", "push", "--object-id", "origin", ...lfs.keys());
      await gitOnline(remote, scratch, "push", "--porcelain", "origin", `${head}:refs/heads/${branch}`);
    } catch (error) {
      if (error instanceof GitError && REFUSAL.test(error.output) && !TRANSIENT.test(error.output))
        return refused(`${options.forge.name} refused the push:\n${error.output}`);
      throw error;
    }
    return { kind: "done", pushed: true, ahead: true, base };
  }

  return {
    fetch: (remote, branches, signal) =>
      withMirror(remote, signal, async (mirror) => {
        const { head, ...tips } = await fetchTips(remote, mirror, branches);
        const commits = [tips.baseTip, tips.branchTip].filter((tip) => tip !== null);
        let known = prepared.get(remote.id);
        if (commits.length > 0 && known?.tips !== commits.join()) {
          await fetchLfs(remote, mirror, commits);
          const submodules =
            tips.baseTip && tips.base === head ? await fetchSubmodules(remote, mirror, tips.baseTip) : [];
          known = { tips: commits.join(), submodules };
          prepared.set(remote.id, known);
        }
        return {
          ...tips,
          repoName: remote.name,
          cloneUrl: remote.cloneUrl,
          mirror: mirror.directory,
          submodules: known?.submodules ?? [],
        };
      }),

    push: (remote, branches, work, signal) =>
      withMirror(remote, signal, async (mirror) => {
        const { head, ...tips } = await fetchTips(remote, mirror, branches);
        if (!work.head) return { kind: "done", pushed: false, ahead: false, base: tips.base };
        if (!/^[0-9a-f]{40,64}$/.test(work.head)) return refused("The work's last commit has no valid id.");
        if (tips.branch === head) return refused(`${head} is the default branch, to which nothing is pushed.`);
        if (work.bundle && !existsSync(work.bundle)) return refused("The bundle of commits is missing. Report again.");
        // Unchecked objects stay out of the mirror, which every workspace can read.
        const scratch = { ...mirror, directory: join(options.directory, `${remote.id}.incoming`) };
        await rm(scratch.directory, { recursive: true, force: true });
        try {
          await create(scratch);
          await writeFile(join(scratch.directory, "objects/info/alternates"), join(mirror.directory, "objects"));
          const result = await pushFrom(remote, scratch, tips, work.head, work);
          // What the mirror holds need not be saved when the workspace goes.
          if (result.kind === "done" && result.pushed) await fetchTips(remote, mirror, branches);
          return result;
        } finally {
          await rm(scratch.directory, { recursive: true, force: true });
        }
      }),
  };
}

function refused(reason: string): Pushed {
  return { kind: "refused", reason };
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 20);
}

/** It appears whole or not at all. */
async function create(repository: GitContext): Promise<void> {
  if (existsSync(repository.directory)) return;
  const directory = `${repository.directory}.new`;
  await rm(directory, { recursive: true, force: true });
  await mkdir(directory, { recursive: true });
  await git({ ...repository, directory }, "init", "--quiet", "--bare", "--template=");
  await rename(directory, repository.directory);
}

/** A git that was killed leaves its locks behind. */
async function removeLocks(directory: string): Promise<void> {
  for (const folder of [directory, join(directory, "refs/heads")]) {
    for (const name of await readdir(folder)) if (name.endsWith(".lock")) await rm(join(folder, name), { force: true });
  }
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
