/** A label or an assignment asks for a thread with no judge (S-95). */
import type { Repo } from "../repo.ts";
import type { Issue, IssueEvent, User } from "../shapes.ts";
import { type Admission, sameLogin } from "./admission.ts";

type Marks = Pick<Issue, "labels" | "assignees">;

function asks(
  { audience, accounts, isAssignable }: Admission,
  { labels, assignees }: Marks,
): { labeled: boolean; assigned: boolean } {
  const label = audience.label?.toLowerCase();
  return {
    labeled: (labels ?? []).some(({ name }) => name.toLowerCase() === label),
    assigned: isAssignable && (assignees ?? []).some((user) => sameLogin(user?.login, accounts.router)),
  };
}

/** The request that an event makes, if its label or assignment is still there and the thread is open. */
export function directRequest(
  admission: Admission,
  { event: kind, label, assignee, assigner, actor }: IssueEvent,
  issue: Issue,
): { kind: "labeled" | "assigned"; user: User | null | undefined } | null {
  if ((kind !== "labeled" && kind !== "assigned") || issue.state === "closed") return null;
  const added = { labels: label ? [label] : [], assignees: [assignee] };
  return asks(admission, added)[kind] && asks(admission, issue)[kind] ? { kind, user: assigner ?? actor } : null;
}

/** Whether a new issue's author asked in one of those ways. Only its events show who put a label on. */
export async function isOpenedDirectly(
  repo: Repo,
  admission: Admission,
  issue: Issue,
  signal: AbortSignal,
): Promise<boolean> {
  if (!Object.values(asks(admission, issue)).includes(true)) return false;
  const events = (await repo.events?.(issue.number, signal)) ?? [];
  return events.some((event) => sameLogin(directRequest(admission, event, issue)?.user?.login, issue.user?.login));
}
