/** GitHub Actions. A workflow run is a suite, and each of its jobs is a check run with the same id. */
import type { Check, Suite } from "../records.ts";
import { checkUrl, counted, progressJson, resultOf } from "./checks.ts";
import { each, links, stamp } from "./json.ts";
import { minimalRepositoryJson } from "./repositories.ts";
import { type Context, found, routes } from "./route.ts";

/** A run's id is not its suite's. */
const runId = (suite: Suite): number => suite.id + 1e9;

function runJson({ site, repo }: Context, suite: Suite): object {
  const id = runId(suite);
  const url = `${site.apiUrl}/repos/${repo.name}/actions/runs/${id}`;
  const name = suite.workflow;
  return {
    ...links(url, "jobs logs check_suite cancel rerun artifacts workflow"),
    ...each("created_at updated_at", stamp(0)),
    ...each("repository head_repository", minimalRepositoryJson(site, repo)),
    ...{ id, node_id: `N${id}`, url, html_url: `${site.url}/${repo.name}/actions/runs/${id}`, run_number: 1 },
    ...{ name, display_title: name, path: `.github/workflows/${name}.yml`, event: suite.event },
    ...{ check_suite_id: suite.id, workflow_id: repo.suites.find(({ workflow }) => workflow === name)?.id },
    ...{ head_sha: suite.sha, head_branch: null, head_commit: null, pull_requests: [] },
    ...progressJson(resultOf(repo, suite)),
  };
}

function jobJson({ site, repo }: Context, check: Check): object {
  const { id, name, sha, suite, step, result } = check;
  return {
    ...each("url html_url run_url check_run_url", checkUrl(site, repo, check)),
    ...each("created_at started_at", stamp(0)),
    ...each("completed_at head_branch runner_id runner_name runner_group_id runner_group_name", null),
    ...{ id, node_id: `N${id}`, name, head_sha: sha, labels: [] },
    ...{ run_id: runId(found(suite)), workflow_name: suite?.workflow },
    ...progressJson(result),
    steps: [
      { number: 1, name: "Set up job", ...progressJson("success") },
      { number: 2, name: step, ...progressJson(result === "waiting" || result === "requested" ? "queued" : result) },
    ],
  };
}

function jobAt({ repo }: Context, id: string): Check {
  return found(repo.checks.find((check) => check.id === Number(id) && check.suite?.workflow));
}

export const actionRoutes = routes(["actions"], {
  "GET /actions/runs": (c) => {
    const head = c.url.searchParams.get("head_sha");
    const runs = c.repo.suites.filter(({ workflow, sha }) => workflow && (!head || sha === head));
    return counted(c, "workflow_runs", runs.reverse(), (suite) => runJson(c, suite));
  },
  "GET /actions/runs/*/jobs": (c, id) => {
    const run = found(c.repo.suites.find((suite) => runId(suite) === Number(id)));
    const jobs = c.repo.checks.filter(({ suite }) => suite === run);
    return counted(c, "jobs", jobs, (check) => jobJson(c, check));
  },
  "GET /actions/jobs/*": (c, id) => ({ body: jobJson(c, jobAt(c, id)) }),
  // On GitHub this leads to a storage host, which a firewall may block.
  "GET /actions/jobs/*/logs": (c, id) => ({
    status: 302,
    headers: { location: `${c.repo.logHost ?? c.site.url}/logs/${jobAt(c, id).id}` },
  }),
});
