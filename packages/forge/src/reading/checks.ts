/** A followed pull request's checks, commit statuses and conflicts (S-29). */
import { createHash } from "node:crypto";
import { stripVTControlCharacters } from "node:util";
import type { FailedCheck, SourceFact } from "@superagent/engine";
import { type Check, type Repo, threadOf } from "../repo.ts";
import type { Pull } from "../shapes.ts";
import { visibleLine, withoutInvisible } from "../text/invisible.ts";

const LOG_TAIL = 6000;
const MAX_LOGS = 10;

/** Without colour codes, and without the time with which Actions runners start each line. */
async function logTail(check: Check, signal: AbortSignal): Promise<string> {
  return withoutInvisible(stripVTControlCharacters(await check.readLog(signal)))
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
  const thread = threadOf(repo, pull);
  const checks = await repo.checks(sha, signal);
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
    const onBase = (await repo.checks(`heads/${pull.base.ref}`, signal)).filter(({ state }) => state === "failed");
    failed = failed.filter(({ name }) => !onBase.some((check) => check.name === name));
  }
  const red = conflict || failed.length > 0;
  const state = red ? "red" : checks.length > 0 && pull.mergeable ? "green" : "open";
  if (seen(id)) return { state, fact: null };

  const failures: FailedCheck[] = [];
  for (const check of failed) {
    const log = failures.length < MAX_LOGS ? await logTail(check, signal) : "(Left out: too many checks failed.)";
    failures.push({ name: visibleLine(check.name), url: visibleLine(check.url), log });
  }
  return { state, fact: red || pull.mergeable ? { id, type: "checked", thread, sha, failures, conflict } : null };
}
