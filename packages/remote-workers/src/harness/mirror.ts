import { type Checkout, messageOf } from "@superagent/engine";
import {
  createBare,
  fetchBranchesAndTags,
  fetchCommit,
  fetchLfs,
  fetchPull,
  gitEnvironment,
  isBadLogin,
} from "@superagent/forge/git";

/** Fetches a checkout's repository into a mirror on this machine. The token is in git's environment only, and only meanwhile. */
export async function fetchMirror(
  checkout: Checkout,
  directory: string,
  token: string | null | undefined,
  env: Record<string, string>,
  signal: AbortSignal,
): Promise<Checkout> {
  const { cloneUrl, baseTip, branchTip, repoName, upstream } = checkout;
  const mirror = { directory, env: gitEnvironment(env), signal };
  const origin = { name: repoName, cloneUrl, token: async () => token ?? null };
  const tips = [baseTip, branchTip].filter((tip) => tip !== null);
  try {
    await createBare(mirror);
    await fetchBranchesAndTags(mirror, origin);
    // A tip may have left its branch since the router read it, and saved work may build on a removed one.
    for (const commit of [...tips, ...(upstream?.removed ?? [])]) await fetchCommit(mirror, origin, commit);
    if (tips.length > 0) await fetchLfs(mirror, origin, tips);
    if (checkout.pullCommits) await fetchPull(mirror, origin, checkout.pullCommits);
  } catch (error) {
    const fix =
      isBadLogin(error) && !token
        ? " For a private repository, use a GitHub App, or put a read-only token in CLONE_TOKEN_FILE (on Gitea, in GITEA_CLONE_TOKEN_FILE)."
        : "";
    throw new Error(`The worker cannot fetch ${repoName}: ${messageOf(error).slice(-1000)}${fix}`);
  }
  return { ...checkout, mirror: directory, submodules: [] };
}
