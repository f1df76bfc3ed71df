/** A commit's check runs and statuses, and the logs of GitHub Actions jobs. */
import { type Check, hasStatus } from "@superagent/forge";
import type { GitHubRepo } from "./repo.ts";
import { checkRunsShape, statusesShape } from "./shapes.ts";

/** How much of a log's end is held in memory while it streams in. */
const LOG_BUFFER = 600_000;

export async function listChecks(repo: GitHubRepo, ref: string, signal: AbortSignal): Promise<Check[]> {
  const commit = repo.path(`/commits/${encodeURIComponent(ref)}`);
  const [runs, statuses] = await Promise.all([
    repo.client.list(`${commit}/check-runs`, checkRunsShape, signal),
    repo.client.list(`${commit}/status`, statusesShape, signal),
  ]);
  const stateOf = (pending: boolean, failed: boolean) => (pending ? "pending" : failed ? "failed" : "other");
  return [
    ...runs.map(
      ({ id, name, status, conclusion, html_url, app, output }): Check => ({
        id: `run${id}`,
        name,
        url: html_url,
        state: stateOf(status !== "completed", ["failure", "timed_out", "startup_failure"].includes(conclusion ?? "")),
        readLog: (signal) =>
          readLog(
            repo,
            app?.slug === "github-actions" ? id : null,
            [output.title, output.summary, output.text].filter(Boolean).join("\n"),
            signal,
          ),
      }),
    ),
    ...statuses.map(
      ({ id, context, state, description, target_url }): Check => ({
        id: `status${id}`,
        name: context,
        url: target_url,
        state: stateOf(state === "pending", state === "failure" || state === "error"),
        readLog: (signal) => readLog(repo, null, description, signal),
      }),
    ),
  ];
}

/** Only an Actions job has a log. Other checks have their description. */
async function readLog(
  repo: GitHubRepo,
  job: number | null,
  description: string,
  signal: AbortSignal,
): Promise<string> {
  let tail = description;
  try {
    if (job !== null) {
      const { data } = await repo.client.call(
        repo.path(`/actions/jobs/${job}/logs`),
        { follow: true, stream: true },
        signal,
      );
      tail = "";
      for await (const text of (data as ReadableStream<Uint8Array>).pipeThrough(new TextDecoderStream())) {
        tail = (tail + text).slice(-LOG_BUFFER);
      }
    }
  } catch (error) {
    if (!hasStatus(error, 403, 404, 410)) throw error;
    tail = `${description}\n(The log could not be read: ${error.message})`;
  }
  // What follows a job's last error is its clean-up.
  const errorEnd = tail.indexOf("\n", tail.lastIndexOf("##[error]"));
  return tail.includes("##[error]") && errorEnd > 0 ? tail.slice(0, errorEnd) : tail;
}
