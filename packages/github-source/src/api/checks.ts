/** A commit's check runs and statuses, and the steps, annotations and logs of GitHub Actions jobs. */
import { type Check, type CheckDetails, hasStatus } from "@superagent/forge";
import type { GitHubRepo } from "./repo.ts";
import { annotationsShape, checkRunsShape, jobShape, statusesShape, workflowRunsShape } from "./shapes.ts";

/** How much of a log's end is kept. */
const MAX_LOG_LENGTH = 5_000_000;

/** For a request that the token may lack the right to make. */
function nullIfForbidden(error: unknown): null {
  if (hasStatus(error, 403, 404)) return null;
  throw error;
}

export async function listChecks(repo: GitHubRepo, ref: string, signal: AbortSignal): Promise<Check[]> {
  const commit = repo.path(`/commits/${encodeURIComponent(ref)}`);
  const [runs, statuses] = await Promise.all([
    repo.client.list(`${commit}/check-runs`, checkRunsShape, signal),
    repo.client.list(`${commit}/status`, statusesShape, signal),
  ]);
  const sha = runs.find(({ app }) => app?.slug === "github-actions")?.head_sha;
  const workflowRuns = sha
    ? await repo.client
        .list(repo.path(`/actions/runs?head_sha=${sha}`), workflowRunsShape, signal)
        .catch(nullIfForbidden)
    : null;
  return [
    ...runs.map(({ id, name, status, conclusion, html_url, app, output, check_suite }): Check => {
      const isJob = app?.slug === "github-actions";
      const run = workflowRuns?.find(({ check_suite_id }) => check_suite_id === check_suite?.id);
      return {
        id: `run${id}`,
        name,
        url: html_url,
        status,
        conclusion: conclusion ?? null,
        summary: [output.title, output.summary, output.text].filter(Boolean).join("\n"),
        workflow: (isJob ? run?.path : app?.slug) ?? "",
        event: run?.event ?? "",
        suite: check_suite?.id ?? 0,
        job: isJob ? id : null,
      };
    }),
    ...statuses.map(
      ({ id, context, state, description, target_url }): Check => ({
        id: `status${id}`,
        name: context,
        url: target_url,
        status: "completed",
        conclusion: state,
        summary: description,
        workflow: "",
        event: "",
        suite: 0,
        job: null,
      }),
    ),
  ];
}

export async function readDetails(repo: GitHubRepo, { id, job }: Check, signal: AbortSignal): Promise<CheckDetails> {
  const run = /^run(\d+)$/.exec(id)?.[1];
  const [annotations, details] = await Promise.all([
    run
      ? repo.client.list(repo.path(`/check-runs/${run}/annotations`), annotationsShape, signal).catch(nullIfForbidden)
      : null,
    job ? repo.client.get(repo.path(`/actions/jobs/${job}`), jobShape, signal).catch(nullIfForbidden) : null,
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

export async function readJobLog(repo: GitHubRepo, job: number, signal: AbortSignal): Promise<string> {
  const { data } = await repo.client.call(
    repo.path(`/actions/jobs/${job}/logs`),
    { follow: true, stream: true },
    signal,
  );
  let log = "";
  for await (const text of (data as ReadableStream<Uint8Array>).pipeThrough(new TextDecoderStream())) {
    log += text;
    if (log.length > 2 * MAX_LOG_LENGTH) log = log.slice(-MAX_LOG_LENGTH - 1);
  }
  return log.length > MAX_LOG_LENGTH ? `(The start of this log is left out.)\n${log.slice(-MAX_LOG_LENGTH)}` : log;
}
