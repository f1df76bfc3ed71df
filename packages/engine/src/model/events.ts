/** The events of the log and the timeline, by name, with their fields. `draft.log` takes only what is listed here. */
import type { Verification } from "./evidence.ts";
import type { Decision, Happening } from "./history.ts";
import type { NoticeKind } from "./notice.ts";
import type { Ending } from "./ticket.ts";
import type { TicketView } from "./ticket-view.ts";
import type { WaitReason } from "./waits.ts";
import type { Report, RunOutcome } from "./work.ts";

type NoFields = Record<string, never>;
type WorkerStart = { assignment: string; place: string };
type WorkerEnd = { assignment: string; error?: string };
type Posting = { notice: string; kind: NoticeKind; url: string | null; refusal?: string };

/** Events that are always about a ticket. */
export interface TicketEvents {
  "base.changed": { base: string };
  /** A person took a commit off the ticket's branch or its base. */
  "branch.rewound": { commit: string };
  "plan.approved": { revision: number; steps: number };
  "prepare.failed": { error: string };
  /** `allow` is the line for `config.env` that would allow the host. */
  "network.refused": { host: string; allow: string };
  "publish.missed": { commit: string; bundle: string | null };
  "publish.refused": { reason: string };
  "publish.stuck": { error: string };
  "pull.bound": { url: string };
  "pull.checked": { sha: string; red: boolean };
  /** The agent has finished, and its pull request awaits a review. */
  "pull.ready": { url: string };
  "pull.reopened": { url: string };
  /** A review could not be requested, or a draft not be ended. */
  "review.refused": { refusal: string };
  "review.ended": { commit: string; findings: number };
  "run.settled": { outcome: Report["status"] | Exclude<RunOutcome["kind"], "report"> };
  "run.started": NoFields;
  "settings.mistaken": { mistakes: string };
  "step.opened": { step: number; url: string };
  "ticket.ended": { ending: Ending };
  "ticket.restored": { kind: NoticeKind };
  "ticket.retried": NoFields;
  "ticket.waiting": { reason: WaitReason };
  "verify.ended": { commit: string; result: Verification["result"] };
  "worker.adopted": WorkerStart;
  "worker.crashed": WorkerEnd;
  "worker.delayed": { assignment: string; reason: string };
  "worker.failed": WorkerEnd;
  "worker.left": WorkerEnd;
  "worker.malformed": { assignment: string; seq: number; error: string };
  "worker.returned": { assignment: string };
  "worker.started": WorkerStart;
}

/** Events about the router, or about a thread, which may have no ticket. */
export interface OtherEvents {
  "budget.daily": { cost: number };
  "eval.decided": { kind: Decision["kind"]; reason: string; trigger: string };
  "health.changed": { status: "healthy" | "failing" | "setup" };
  "intake.filtered": { author: string; reason: string };
  "judge.retry": { error: string };
  "login.rejected": { error: string };
  "outbox.queued": { notice: string; kind: NoticeKind };
  "outbox.refused": Posting;
  "outbox.sent": Posting;
  "router.other": { author: string; url: string };
  "router.paused": NoFields;
  "router.resumed": NoFields;
  "workspace.saved": { bundle: string };
}

export type EventFields = TicketEvents & OtherEvents;
export type EventName = keyof EventFields;

/** What a listener gets. Narrow it by `event`. `ticket` is as it stood just after the event. */
export type RouterEvent = {
  [Name in EventName]: Pick<Happening, "at" | "level" | "thread" | "text"> & {
    event: Name;
    fields: EventFields[Name];
    ticket: Name extends keyof TicketEvents ? TicketView : TicketView | null;
  };
}[EventName];
