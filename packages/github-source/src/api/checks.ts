/** A commit's check runs, workflow runs and statuses, and the steps and annotations of GitHub Actions jobs. */
import { type Check, type CheckDetails, checkOfStatus, nullIfGone, nullIfHidden } from "@superagent/forge";
import type { GitHubRepo } from "./repo.ts";
import {
  annotationsShape,
  checkRunsShape,
  jobShape,
  jobsShape,
  refShape,
  statusesShape,
  type WorkflowRun,
  workflowRunsShape,
} from "./shapes.ts";

function workflowOf({ path, event, check_suite_id, id }: WorkflowRun): Pick<Check, "workflow" | "event" | "suite"> {
  return { workflow: path, event, suite: check_suite_id ?? id };
}

/** What the credential may not read is left out: `doctor` names the right. No fine-grained token can read check runs. */
export async function listChecks(repo: GitHubRepo, ref: string, signal: AbortSignal): Promise<Check[]> {
  const { client } = repo;
  // Workflow runs are found only by a commit's id.
  const sha = ref.startsWith("heads/")
    ? await client
        .get(repo.path(`/git/ref/${ref.split("/").map(encodeURIComponent).join("/")}`), refShape, signal)
        .catch(nullIfGone)
    : ref;
  if (!sha) return [];
  const commit = repo.path(`/commits/${sha}`);
  const [checkRuns, workflowRuns, statuses] = await Promise.all([
    repo.ifAllowed("checks", () => client.list(`${commit}/check-runs`, checkRunsShape, signal)),
    repo.ifAllowed("actions", () => client.list(repo.path(`/actions/runs?head_sha=${sha}`), workflowRunsShape, signal)),
    repo.ifAllowed("statuses", () => client.list(`${commit}/status`, statusesShape, signal)),
  ]);
  const runs = workflowRuns ?? [];
  const checks =
    checkRuns?.map(({ id, name, status, conclusion = null, html_url: url, app, output, check_suite }): Check => {
      const isJob = app?.slug === "github-actions";
      const run = runs.find(({ check_suite_id }) => check_suite_id === check_suite?.id);
      return {
        ...{ id: `run${id}`, name, url, status, conclusion, job: isJob ? id : null },
        summary: [output.title, output.summary, output.text].filter(Boolean).join("\n"),
        ...(run
          ? workflowOf(run)
          : { workflow: isJob ? "" : (app?.slug ?? ""), event: "", suite: check_suite?.id ?? 0 }),
      };
    }) ?? (await listJobs(repo, runs, signal));
  return [
    ...checks,
    ...runs.filter((run) => saysMoreThanItsJobs(run, runs, checks)).map(runAsCheck),
    ...(statuses ?? []).map((status) => checkOfStatus(status, status.state)),
  ];
}

/** A job has the id, name and result of its check run. */
async function listJobs(repo: GitHubRepo, runs: WorkflowRun[], signal: AbortSignal): Promise<Check[]> {
  const checks: Check[] = [];
  for (const run of runs) {
    const jobs = await repo.client.list(repo.path(`/actions/runs/${run.id}/jobs`), jobsShape, signal).catch(nullIfGone);
    for (const { id, name, status, conclusion, html_url: url } of jobs ?? [])
      checks.push({ id: `run${id}`, name, url, status, conclusion, summary: "", job: id, ...workflowOf(run) });
  }
  return checks;
}

/** A workflow that is invalid or awaits approval has no jobs, and a job that needs others is made only once they end. */
function saysMoreThanItsJobs(run: WorkflowRun, runs: WorkflowRun[], checks: Check[]): boolean {
  if (runs.some(({ id, path, event }) => id > run.id && path === run.path && event === run.event)) return false;
  const jobs = checks.filter(({ suite }) => suite === workflowOf(run).suite);
  return jobs.length === 0 || (run.status !== "completed" && jobs.every(({ status }) => status === "completed"));
}

function runAsCheck(run: WorkflowRun): Check {
  const { id, name, path, status, conclusion, html_url: url } = run;
  const didNotStart = conclusion === "startup_failure" || conclusion === "failure";
  const summary = didNotStart ? `No job of this workflow started. ${path} may be invalid.` : "";
  return { id: `workflow${id}`, name: name || path, url, status, conclusion, summary, job: null, ...workflowOf(run) };
}

export async function readDetails(repo: GitHubRepo, { id, job }: Check, signal: AbortSignal): Promise<CheckDetails> {
  const run = /^run(\d+)$/.exec(id)?.[1];
  const [annotations, details] = await Promise.all([
    run
      ? repo.ifAllowed("checks", () =>
          repo.client.list(repo.path(`/check-runs/${run}/annotations`), annotationsShape, signal).catch(nullIfGone),
        )
      : null,
    job ? repo.get(`/actions/jobs/${job}`, jobShape, signal).catch(nullIfHidden) : null,
  ]);
  // Warnings, such as that an action is deprecated, are on most jobs.
  const failures = (annotations ?? []).filter(({ annotation_level }) => annotation_level === "failure");
  return {
    step:
      details?.steps?.find(({ conclusion }) => /^(failure|timed_out|cancelled)$/.test(conclusion ?? ""))?.name ?? null,
    // Those about the job itself have the path `.github`.
    annotations: failures.map(({ path, start_line, message }) =>
      path === ".github" ? message : `${path}:${start_line}: ${message}`,
    ),
  };
}
