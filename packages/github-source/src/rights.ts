import type { Rights } from "@superagent/forge";

/** The rights that the router needs, as GitHub's settings for a fine-grained token or an App name them. */
export function rightsFor(defaultBranch: string): Rights {
  const commit = `/commits/${encodeURIComponent(`heads/${defaultBranch}`)}`;
  return {
    names: {
      issues: "Issues: read and write",
      pulls: "Pull requests: read and write",
      git: "Contents: read and write",
    },
    oneItem: "per_page=1",
    probes: [
      { action: "read workflow runs and their logs", right: "Actions: read", path: "/actions/runs?per_page=1" },
      { action: "read commit statuses", right: "Commit statuses: read", path: `${commit}/status?per_page=1` },
      { action: "read check runs", right: "Checks: read", path: `${commit}/check-runs?per_page=1` },
    ],
    isRefusal({ status, message }, { right, body }) {
      // A classic token without the scope gets 404 for a write. For a read it means an empty repository, or no Actions.
      if (status === 404) return body !== undefined;
      // No fine-grained token can have this right. Workflow runs are read instead.
      return !(right.startsWith("Checks") && /personal access token/.test(message));
    },
    fix: (right) => `Give a fine-grained token or an App "${right}" there, and a classic token the scope "repo".`,
  };
}
