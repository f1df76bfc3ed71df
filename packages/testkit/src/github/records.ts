/** What the stand-in remembers. Times are epoch milliseconds, and are shown in whole seconds, as GitHub's are. */

/** The last edit of a text. */
export interface Edit {
  at: number;
  by: string;
}

export interface Comment {
  /** Its text before any edit. */
  firstBody: string;
  edit?: Edit;
  id: number;
  number: number;
  author: string;
  body: string;
  createdAt: number;
  updatedAt: number;
  inline?: {
    path: string;
    line: number;
    startLine?: number;
    side?: "LEFT" | "RIGHT";
    hunk: string;
    review: number;
    replyTo?: number;
  };
}

export interface Review {
  edit?: Edit;
  id: number;
  number: number;
  author: string;
  body: string;
  state: "APPROVED" | "CHANGES_REQUESTED" | "COMMENTED" | "PENDING";
  createdAt: number;
}

/** An issue, or with `pull` a pull request. */
export interface Item {
  id: number;
  number: number;
  author: string;
  title: string;
  body: string;
  assignees: string[];
  labels: string[];
  /** The issues that block it, and the one whose sub-issue it is. */
  blockedBy: number[];
  parent?: number;
  closedAs?: "completed" | "not_planned" | "duplicate";
  comments: number;
  createdAt: number;
  updatedAt: number;
  closedAt: number | null;
  edit?: Edit;
  rename?: Edit;
  locked: boolean;
  gone: "deleted" | "transferred" | null;
  pull?: {
    head: string;
    base: string;
    forkDiff?: string;
    forkTip?: string;
    draft?: boolean;
    mergedAt: number | null;
    lastSha?: string;
  };
}

export interface ItemEvent {
  id: number;
  number: number;
  author: string;
  event: "closed" | "reopened" | "merged" | "convert_to_draft" | "ready_for_review" | "labeled" | "assigned";
  /** The label, or the assignee. */
  subject?: string;
  createdAt: number;
}

export interface Reaction {
  /** The id of a comment or a review. */
  subject: number;
  author: string;
  content: string;
}

/** A login's or, as `org/name`, a team's review was asked for. */
export interface ReviewRequest {
  number: number;
  reviewer: string;
  createdAt: number;
}

/** A check's status while it is unfinished, and then its conclusion. A check run that is `pending` is `in_progress`. */
export type CheckResult =
  | ("pending" | "queued" | "in_progress" | "waiting" | "requested")
  | ("success" | "failure" | "cancelled" | "timed_out" | "neutral" | "skipped" | "action_required")
  | ("startup_failure" | "stale" | "error");

/** One App's check runs on a commit. With `workflow`, it is one run of that Actions workflow. */
export interface Suite {
  id: number;
  sha: string;
  app: string;
  workflow: string | null;
  event: string;
  /** How it stands while it has no check runs. */
  result: CheckResult;
}

/** A check run, or without `suite` a commit status. */
export interface Check {
  id: number;
  sha: string;
  name: string;
  suite?: Suite;
  result: CheckResult;
  /** A job's log, another App's summary, or a status's description. */
  log: string;
  /** The name of the job's step that has its result. */
  step: string;
  annotations: { message: string; path?: string; line?: number; level?: "notice" | "warning" | "failure" }[];
}

/** The git side of one repository. */
export interface Branches {
  tip(branch: string): string | undefined;
  isAhead(head: string, base: string): boolean;
  conflicts(head: string, base: string): boolean;
  merge(head: string, base: string): void;
  /** What `head` has changed since it left `base`. */
  diff?(head: string, base: string): string;
}
