/** Tries each right that the router needs. A repository's own `permissions` are the account's, not the token's. */
import { type Finding, hasStatus, refusedByRight } from "@superagent/forge";
import type { Call } from "./api/client.ts";
import type { GitHubRepo } from "./api/repo.ts";

interface Probe {
  action: string;
  /** As GitHub's settings for a fine-grained token or an App name it. */
  right: string;
  path: string;
  call?: Call;
}

/** The writes are invalid on purpose: GitHub checks the right first, and then answers 422 and creates nothing. */
function probesFor({ info: { default_branch: base } }: GitHubRepo): Probe[] {
  const commit = `/commits/${encodeURIComponent(`heads/${base}`)}`;
  const post = (body: object): Call => ({ method: "POST", body });
  const [issues, pulls] = ["Issues: read and write", "Pull requests: read and write"];
  return [
    { action: "read issues", right: issues, path: "/issues?per_page=1" },
    { action: "write to issues", right: issues, path: "/issues", call: post({ title: "" }) },
    { action: "read pull requests", right: pulls, path: "/pulls?per_page=1" },
    { action: "open pull requests", right: pulls, path: "/pulls", call: post({ title: "", head: base, base }) },
    { action: "read workflow runs and their logs", right: "Actions: read", path: "/actions/runs?per_page=1" },
    { action: "read commit statuses", right: "Commit statuses: read", path: `${commit}/status?per_page=1` },
    { action: "read check runs", right: "Checks: read", path: `${commit}/check-runs?per_page=1` },
  ];
}

async function isRefused(repo: GitHubRepo, { path, call = {}, right }: Probe, signal: AbortSignal): Promise<boolean> {
  try {
    await repo.client.call(repo.path(path), call, signal);
    return false;
  } catch (error) {
    // No fine-grained token can have this right. Workflow runs are read instead.
    if (hasStatus(error, 403)) return !(right.startsWith("Checks") && /personal access token/.test(error.message));
    // A classic token without the scope gets 404 for a write. For a read it means an empty repository, or no Actions.
    if (hasStatus(error, 404)) return call.method === "POST";
    if (hasStatus(error, 409, 410, 422)) return false;
    throw error;
  }
}

/** One finding for each right that is missing. */
export async function missingRights(repo: GitHubRepo, signal: AbortSignal): Promise<Finding[]> {
  const [token, fetch] = [await repo.access.token(false), repo.client.fetch.bind(repo.client)];
  const git = { right: "Contents: read and write", token, fetch, signal };
  const refused = await refusedByRight(repo, probesFor(repo), (probe) => isRefused(repo, probe, signal), git);
  return refused.map(([right, actions]) => ({
    problem: `In ${repo.name}, the router's credential cannot ${actions}.`,
    fix: `Give a fine-grained token or an App "${right}" there, and a classic token the scope "repo".`,
  }));
}
