/** Opens each step's issue exactly once (S-91). */
import type { OpenedStep, PostAttempt, StepRequest } from "@superagent/engine";
import { explainForbidden, hasStatus } from "../errors.ts";
import { threadOf } from "../repo.ts";
import type { Issue } from "../shapes.ts";
import { visibleLine } from "../text/invisible.ts";
import { markerOf, noticeBody, stepMarker } from "../text/markers.ts";
import { type Writer, writeOnce } from "./write-once.ts";

export async function openStep(
  writer: Writer,
  request: StepRequest,
  attempt: PostAttempt,
  signal: AbortSignal,
): Promise<OpenedStep> {
  const { repo, admission, sharedAccount } = writer;
  const createIssue = repo.createIssue?.bind(repo);
  if (!createIssue) return { refusal: `Issues cannot be opened on ${repo.forge.name}.` };
  const marker = stepMarker(request.parent.number, request.key);
  const text = { title: visibleLine(request.title), body: noticeBody(marker, request.body, sharedAccount, repo.forge) };
  const isThisStep = (issue: Issue) => admission.isNotice(issue) && markerOf(issue.body) === marker;

  let issue: Issue | null;
  try {
    issue = request.opened
      ? await repo.issue(request.opened.number, signal)
      : await writeOnce(
          writer,
          attempt,
          // Also before a first attempt, since a restored backup has no record of those that came after it.
          async () => (await repo.issuesSince?.(request.since, signal))?.find(isThisStep),
          (create) => create(() => createIssue(text, signal)),
          signal,
        );
  } catch (error) {
    if (hasStatus(error, 404, 410, 422, 423)) return { refusal: error.message };
    throw explainForbidden(error, `open issues in ${repo.name}`);
  }
  if (!issue) return { refusal: "Its issue is deleted." };
  await link(writer, issue, request, signal);
  return { thread: threadOf(repo, issue), at: issue.created_at };
}

/** The links are for people to see. The router keeps the steps' order by itself, so one that is refused is left out. */
async function link(writer: Writer, issue: Issue, { parent, after }: StepRequest, signal: AbortSignal): Promise<void> {
  const { repo } = writer;
  const addSubIssue = parent.kind === "issue" && repo.addSubIssue?.bind(repo);
  if (addSubIssue) await tryWrite(writer, () => addSubIssue(parent.number, issue, signal), signal);
  const addBlocker = repo.addBlocker?.bind(repo);
  if (!addBlocker) return;
  for (const { number } of after) {
    const blocker = await repo.issue(number, signal);
    if (blocker) await tryWrite(writer, () => addBlocker(issue.number, blocker, signal), signal);
  }
}

async function tryWrite({ pacer }: Writer, write: () => Promise<void>, signal: AbortSignal): Promise<void> {
  await pacer.waitForSlot(signal);
  try {
    await write();
  } catch (error) {
    if (!hasStatus(error, 400, 403, 404, 409, 410, 412, 422, 423)) throw error;
  }
}
