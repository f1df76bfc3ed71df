/** After a backup is restored, the router's own notices show how far each ticket really got (S-44). */

import type { NoticeKind } from "../model/notice.ts";
import type { ThreadState } from "../model/state.ts";
import type { Ending, Ticket } from "../model/ticket.ts";
import type { WaitReason } from "../model/waits.ts";
import { planNotices } from "../texts/plans.ts";
import { requestNotices } from "../texts/request-notices.ts";
import type { Draft } from "./draft.ts";
import { dismiss, end, postNotice, setStatus, statusLane, takeSummaries, wait } from "./tickets.ts";

type Stage = { ended: Ending } | { waiting: WaitReason } | "working" | "review" | "refused";

/** Where a notice left its ticket. The other kinds say nothing of that. `refused`: the request got no ticket. */
export const STAGES: Partial<Record<NoticeKind, Stage>> = {
  acknowledged: "working",
  crashed: "working",
  launchFailed: "working",
  began: "working",
  delayed: "working",
  approved: "working",
  blocked: "working",
  planned: { waiting: "plan" },
  question: { waiting: "question" },
  failed: { waiting: "failed" },
  pushRefused: { waiting: "push" },
  budget: { waiting: "budget" },
  ready: "review",
  answered: "review",
  stillRed: "review",
  unpublished: "review",
  completed: { ended: "completed" },
  dropped: { ended: "dropped" },
  merged: { ended: "merged" },
  closed: { ended: "closed" },
  stopped: { ended: "stopped" },
  askAgain: "refused",
  judgeFailed: "refused",
  withdrawn: "refused",
};

export function isLastNotice(kind: NoticeKind): boolean {
  const stage = STAGES[kind];
  return stage === "refused" || (typeof stage === "object" && "ended" in stage);
}

/** Moves a ticket on to where a notice left it, and posts nothing. Work that was under way is done again. */
export function fastForward(draft: Draft, ticket: Ticket, kind: NoticeKind): void {
  if (kind === "approved" && !ticket.approvedPlan) {
    end(draft, ticket, "stopped");
    postNotice(draft, ticket, "stopped", requestNotices.stopped(planNotices.lost));
  }
  // Until its end, a parent's status follows from its steps.
  if (ticket.approvedPlan && !isLastNotice(kind)) return;
  // The revision that people see is lost, and an `/approve` of it must not open an earlier one's steps.
  if (kind === "planned") ticket.revisions = [];
  const stage = STAGES[kind];
  if (!stage || stage === "working" || stage === "refused") return;
  draft.log("ticket.restored", ticket, `The thread already has its ${kind} notice, from after the backup.`, { kind });
  ticket.messages.due = ticket.messages.read;
  if (kind === "ready") Object.assign(ticket, { heldReady: null, wereReviewersCalled: true });
  else takeSummaries(ticket);
  if (kind === "answered") ticket.heldReady ??= { at: ticket.answerAt, summaries: [] };
  dismiss(draft, ticket, "now");
  if (stage === "review") findPull(draft, ticket);
  else if ("ended" in stage) end(draft, ticket, stage.ended);
  else wait(draft, ticket, stage.waiting, "See the last notice on its thread.");
}

function findPull(draft: Draft, ticket: Ticket): void {
  setStatus(draft, ticket, ticket.pull ? "review" : "publishing");
  if (ticket.pull) return;
  ticket.candidate = {
    report: { status: "ready", summary: "Published before the restore." },
    work: null,
    restored: true,
  };
  draft.plan(statusLane(ticket), { type: "publish", ticket: ticket.id });
}

/** A ticket that was made again catches up once it has the messages from before its thread's last notice. */
export function fastForwardIfDue(draft: Draft, thread: ThreadState): void {
  const { lastNotice, pending } = thread;
  if (!lastNotice || (pending[0] && pending[0].at <= lastNotice.at)) return;
  thread.lastNotice = null;
  const ticket = draft.ticket(thread.ticket);
  if (ticket) fastForward(draft, ticket, lastNotice.kind);
}
