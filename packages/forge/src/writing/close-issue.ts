/** A forge acts on `Closes #N` only at a merge into the default branch. Elsewhere the router does (S-86). */
import type { Thread } from "@superagent/engine";
import { explainForbidden, nullIfGone } from "../errors.ts";
import { isThreadOf, type Repo } from "../repo.ts";
import { saysCloses } from "../text/references.ts";
import type { Writer } from "./write-once.ts";

/** When the pull request was merged, if that leaves the close to the router. */
async function mergedElsewhere(repo: Repo, issue: Thread, merged: Thread, signal: AbortSignal): Promise<number | null> {
  const pull = await repo.retryIfRenamed(() => repo.pull(merged.number, signal), signal).catch(nullIfGone);
  if (!pull || pull.base.ref === repo.info.default_branch || !saysCloses(pull.body, issue)) return null;
  return pull.merged_at ?? null;
}

/** Without `merged`, it is a plan's issue or a step's, whose work is done with no pull request of its own (S-92). */
export async function closeIssue(
  { repo, pacer }: Writer,
  issue: Thread,
  merged: Thread | null,
  signal: AbortSignal,
): Promise<void> {
  if (!repo.closeIssue || !isThreadOf(repo, issue)) return;
  const mergedAt = merged && (await mergedElsewhere(repo, issue, merged, signal));
  if (merged && !mergedAt) return;
  await pacer.waitForSlot(signal);
  if ((await repo.issue(issue.number, signal))?.state !== "open") return;
  if (mergedAt) {
    // A person who has reopened it since wants it open.
    const events = (await repo.events?.(issue.number, signal)) ?? [];
    if (events.some(({ event, created_at }) => event === "reopened" && created_at >= mergedAt)) return;
  }
  await repo.closeIssue(issue.number, signal).catch((error: unknown) => {
    throw explainForbidden(error, `close issues in ${repo.name}`);
  });
}
