/** What the stand-in remembers. Times are epoch milliseconds, and are shown in whole seconds, as GitHub's are. */

export interface Comment {
  id: number;
  number: number;
  author: string;
  body: string;
  createdAt: number;
  updatedAt: number;
  inline?: { path: string; line: number; hunk: string; review: number; replyTo?: number };
}

export interface Review {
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
  comments: number;
  createdAt: number;
  updatedAt: number;
  closedAt: number | null;
  editedAt: number | null;
  renamedAt: number | null;
  locked: boolean;
  gone: "deleted" | "transferred" | null;
  pull?: { head: string; base: string; forkDiff?: string; mergedAt: number | null; lastSha?: string };
}

export interface ItemEvent {
  id: number;
  number: number;
  author: string;
  event: "closed" | "reopened" | "merged";
  createdAt: number;
}

export interface Check {
  id: number;
  sha: string;
  name: string;
  /** A check run has a log; a commit status has only a description. */
  kind: "run" | "status";
  result: "pending" | "success" | "failure" | "cancelled";
  log: string;
}

/** The git side of one repository. */
export interface Branches {
  tip(branch: string): string | undefined;
  isAhead(head: string, base: string): boolean;
  conflicts(head: string, base: string): boolean;
  merge(head: string, base: string): void;
}
