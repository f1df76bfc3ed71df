/** Keeps a bare repository up to date with a remote. The router's mirrors and a remote worker's both use it. */
import { existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { SetupError } from "@superagent/engine";
import { type GitContext, GitError, git, gitEnvironment, succeeds } from "./run.ts";

const BAD_LOGIN = /Authentication failed|could not read Username|error: 401/;
const UNKNOWN_COMMIT = /not our ref|unadvertised object|couldn't find remote ref/;

/** Where `origin` is. `token` gives null for no login, and is asked once more, with `renew`, after a refusal. */
export interface Origin {
  name: string;
  cloneUrl: string;
  token(renew: boolean): Promise<string | null>;
  /** For how long the server may send nothing. */
  stallSeconds?: number;
}

export function isBadLogin(error: unknown): boolean {
  return error instanceof GitError && BAD_LOGIN.test(error.output);
}

/** Runs git with `origin` set up. The token goes in the environment, for this host alone: never into an argument or a file. */
export function gitOnline(
  repository: GitContext,
  { cloneUrl, token, stallSeconds = 120 }: Origin,
  ...args: string[]
): Promise<string> {
  const attempt = async (renew: boolean): Promise<string> => {
    const password = await token(renew);
    const login = Buffer.from(`x-access-token:${password}`).toString("base64");
    const env = gitEnvironment(repository.env, {
      ...(password && { [`http.${new URL(cloneUrl).origin}/.extraHeader`]: `Authorization: Basic ${login}` }),
      "http.lowSpeedLimit": "1",
      "http.lowSpeedTime": String(stallSeconds),
      "remote.origin.url": cloneUrl,
      // Otherwise a repository's own .lfsconfig could choose where objects go.
      "lfs.url": `${cloneUrl}/info/lfs`,
      "lfs.pushurl": `${cloneUrl}/info/lfs`,
      "lfs.locksverify": "false",
    });
    return git({ ...repository, env }, ...args);
  };
  return attempt(false).catch((error: unknown) => (isBadLogin(error) ? attempt(true) : Promise.reject(error)));
}

/** Does nothing if it exists. It appears whole or not at all. */
export async function createBare(repository: GitContext): Promise<void> {
  if (existsSync(repository.directory)) return;
  const directory = `${repository.directory}.new`;
  await rm(directory, { recursive: true, force: true });
  await mkdir(directory, { recursive: true });
  await git({ ...repository, directory }, "init", "--quiet", "--bare", "--template=");
  await rename(directory, repository.directory);
}

/**
 * Fetches what a clone has. With these refspecs the server lists only branches and tags. `ls-remote` would have it list
 * every pull request's refs too, whatever the patterns.
 */
export async function fetchBranchesAndTags(repository: GitContext, origin: Origin): Promise<void> {
  const refspecs = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];
  await gitOnline(repository, origin, "fetch", "--quiet", "--prune", "--no-tags", "origin", ...refspecs);
  // A fetch writes each ref as a file, and with thousands every later command is slow. From then on git's upkeep packs them.
  if (!existsSync(join(repository.directory, "packed-refs"))) await git(repository, "pack-refs", "--all");
}

export function hasCommit(repository: GitContext, commit: string): Promise<boolean> {
  return succeeds(git(repository, "rev-parse", "--quiet", "--verify", `${commit}^{commit}`));
}

/** Fetches a commit that may be on no branch. False if the remote does not have it. */
export async function fetchCommit(repository: GitContext, origin: Origin, commit: string): Promise<boolean> {
  if (await hasCommit(repository, commit)) return true;
  try {
    await gitOnline(repository, origin, "fetch", "--quiet", "--no-tags", "origin", commit);
    return true;
  } catch (error) {
    if (error instanceof GitError && UNKNOWN_COMMIT.test(error.output)) return false;
    throw error;
  }
}

/** Fetches the LFS files of these commits, if they have any. */
export async function fetchLfs(repository: GitContext, origin: Origin, commits: string[]): Promise<void> {
  const usesLfs = git(repository, "grep", "-q", "filter=lfs", ...commits, "--", ":(glob)**/.gitattributes");
  if (!(await succeeds(usesLfs))) return;
  await git(repository, "lfs", "version").catch(() => {
    throw new SetupError(`${origin.name} uses Git LFS, which is not installed.`, "Install git-lfs.");
  });
  await gitOnline(repository, origin, "lfs", "fetch", "origin", ...commits);
}
