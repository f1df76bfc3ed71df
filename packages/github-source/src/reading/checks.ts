/** A followed pull request's checks, commit statuses and conflicts (S-29). */
import { createHash } from "node:crypto";
import { stripVTControlCharacters } from "node:util";
import type { FailedCheck, SourceFact } from "@superagent/engine";
import { hasStatus } from "../api/client.ts";
import type { Repo } from "../api/repo.ts";
import { checkRunsShape, type Pull, statusesShape } from "../api/shapes.ts";
import { visibleLine, withoutInvisible } from "../text/invisible.ts";

const LOG_TAIL = 6000;
const MOST_LOGS = 10;

interface Check extends FailedCheck {
  id: string;
  state: "pending" | "failed" | "other";
  /** A GitHub Actions job, which has a log. */
  job: number | null;
}

async function listChecks(repo: Repo, ref: string, signal: AbortSignal): Promise<Check[]> {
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
        log: [output.title, output.summary, output.text].filter(Boolean).join("\n"),
        state: stateOf(status !== "completed", ["failure", "timed_out", "startup_failure"].includes(conclusion ?? "")),
        job: app?.slug === "github-actions" ? id : null,
      }),
    ),
    ...statuses.map(
      ({ id, context, state, description, target_url }): Check => ({
        id: `status${id}`,
        name: context,
        url: target_url,
        log: description,
        state: stateOf(state === "pending", state === "failure" || state === "error"),
        job: null,
      }),
    ),
  ];
}

async function logTail(repo: Repo, { job, log }: Check, signal: AbortSignal): Promise<string> {
  let tail = log;
  try {
    if (job !== null) {
      const { data } = await repo.client.call(
        repo.path(`/actions/jobs/${job}/logs`),
        { follow: true, stream: true },
        signal,
      );
      tail = "";
      for await (const text of (data as ReadableStream<Uint8Array>).pipeThrough(new TextDecoderStream())) {
        tail = (tail + text).slice(-100 * LOG_TAIL);
      }
    }
  } catch (error) {
    if (!hasStatus(error, 403, 404, 410)) throw error;
    tail = `${log}\n(The log could not be read: ${error.message})`;
  }
  // What follows a job's last error is its clean-up.
  const errorEnd = tail.indexOf("\n", tail.lastIndexOf("##[error]"));
  const relevant = tail.includes("##[error]") && errorEnd > 0 ? tail.slice(0, errorEnd) : tail;
  return withoutInvisible(stripVTControlCharacters(relevant))
    .replace(/^\d{4}-\d\d-\d\dT[\d:.]+Z /gm, "")
    .slice(-LOG_TAIL);
}

export interface CheckReading {
  /** `open` is not yet known: something still runs, or nothing has begun. */
  state: "open" | "red" | "green";
  fact: SourceFact | null;
}

export async function readChecks(
  repo: Repo,
  pull: Pull,
  seen: (id: string) => boolean,
  signal: AbortSignal,
): Promise<CheckReading> {
  const { sha } = pull.head;
  const thread = repo.thread(pull);
  const checks = await listChecks(repo, sha, signal);
  const conflict = pull.mergeable === false;
  // Checks do not start on a pull request that conflicts, so a conflict waits for none.
  if (!conflict && checks.some(({ state }) => state === "pending")) return { state: "open", fact: null };

  let failed = checks.filter(({ state }) => state === "failed");
  const digest = createHash("sha256")
    .update(
      failed
        .map(({ id }) => id)
        .sort()
        .join(),
    )
    .digest("hex")
    .slice(0, 16);
  const id = `checked:${thread.id}:${sha}:${conflict ? "conflict" : digest}`;
  if (failed.length > 0 && !seen(id)) {
    const onBase = (await listChecks(repo, `heads/${pull.base.ref}`, signal)).filter(({ state }) => state === "failed");
    failed = failed.filter(({ name }) => !onBase.some((check) => check.name === name));
  }
  const red = conflict || failed.length > 0;
  const state = red ? "red" : checks.length > 0 && pull.mergeable ? "green" : "open";
  if (seen(id)) return { state, fact: null };

  const failures: FailedCheck[] = [];
  for (const check of failed) {
    const log =
      failures.length < MOST_LOGS ? await logTail(repo, check, signal) : "(Left out: too many checks failed.)";
    failures.push({ name: visibleLine(check.name), url: visibleLine(check.url), log });
  }
  return { state, fact: red || pull.mergeable ? { id, type: "checked", thread, sha, failures, conflict } : null };
}
