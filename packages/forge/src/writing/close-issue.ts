/** A forge acts on `Closes #N` only at a merge into the default branch. Elsewhere the router does (S-86). */
import type { Thread } from "@superagent/engine";
import { explainForbidden, nullIfGone } from "../errors.ts";
import { isThreadOf } from "../repo.ts";
import { saysCloses } from "../text/references.ts";
import type { Writer } from "./write-once.ts";

export async function closeAfterMerge(
  { repo, pacer }: Writer,
  issue: Thread,
  merged: Thread,
  signal: AbortSignal,
): Promise<void> {
  if (!repo.closeIssue || !isThreadOf(repo, issue)) return;
  const pull = await repo.retryIfRenamed(() => repo.pull(merged.number, signal), signal).catch(nullIfGone);
  const mergedAt = pull?.merged_at;
  if (!pull || !mergedAt || pull.base.ref === repo.info.default_branch || !saysCloses(pull.body, issue)) return;
  await pacer.waitForSlot(signal);
  if ((await repo.issue(issue.number, signal))?.state !== "open") return;
  // A person who has reopened it since wants it open.
  const events = (await repo.events?.(issue.number, signal)) ?? [];
  if (events.some(({ event, created_at }) => event === "reopened" && created_at >= mergedAt)) return;
  await repo.closeIssue(issue.number, signal).catch((error: unknown) => {
    throw explainForbidden(error, `close issues in ${repo.name}`);
  });
}
