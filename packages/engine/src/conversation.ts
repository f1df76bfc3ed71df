/** What a source tells the engine about people and their words. Times are epoch milliseconds. */

/** One issue or pull request. Ids are the source's own and survive a rename. */
export interface Thread {
  id: string;
  repo: string;
  /** `owner/name`, for people. */
  repoName: string;
  number: number;
  kind: "issue" | "pull";
  title: string;
  url: string;
  /** A pull request's head branch, when it lives in the same repository. */
  branch?: string;
}

/** Somebody's visible words. Untrusted ones reach a model only as quoted material. */
export interface Passage {
  author: string;
  text: string;
  trusted: boolean;
}

export interface InlineComment {
  path: string;
  line: number | null;
  hunk: string;
  text: string;
}

/** One thing that a heard person did on a thread. Its text holds only what GitHub renders. */
export interface Trigger {
  id: string;
  thread: Thread;
  kind: "opened" | "reopened" | "comment" | "review";
  author: string;
  /** Empty for an issue by a stranger that a heard person reopened: its body comes with the context. */
  text: string;
  url: string;
  /** By the source's clock. */
  at: number;
  /** False when a mention is required and the text has none. */
  mentioned: boolean;
  review?: "approved" | "changes_requested" | "commented";
  /** A lone inline comment, or all those of a review. */
  inline?: InlineComment[];
  /** What the person replied to. */
  quoted?: Passage[];
  /** Addresses of the images that the person attached. */
  images?: string[];
  /** Names the inline conversation in which an answer belongs. */
  replyTo?: string;
}

/** A thread as it stood when a request on it was judged. The worker gets this same snapshot. */
export interface ThreadContext {
  title: string;
  /** Its author is the thread's, and its trust covers the title too. */
  body: Passage;
  /** Earlier comments, oldest first, without the trigger itself. */
  history: Passage[];
  /** People, other than the agent's own accounts, to whom the thread is assigned. */
  assignees: string[];
  /** Addresses of the images that heard people attached to the body or the history. */
  images: string[];
  pull?: {
    base: string;
    /** The branch that takes the ticket's commits. Null for a fork, the default branch or a closed pull request. */
    pushBranch: string | null;
    /** A fork's changes, as material to read. */
    diff?: string;
  };
}

export interface FailedCheck {
  name: string;
  url: string;
  /** The end of its log, or its description. */
  log: string;
}

/** Who was not heard. Their words are never kept. */
export interface Filtered {
  thread: Pick<Thread, "id" | "repoName" | "number" | "url">;
  author: string;
  reason: string;
}

/** Something seen on GitHub. Each id takes effect once, however often it is seen. */
export type SourceFact = { id: string } & (
  | { type: "heard"; trigger: Trigger }
  | ({ type: "filtered" } & Filtered)
  | { type: "closed"; thread: Thread; how: "closed" | "merged" | "deleted"; at: number }
  /** A followed pull request's newest commit: settled checks, a conflict, or neither once all is well. */
  | { type: "checked"; thread: Thread; sha: string; failures: FailedCheck[]; conflict: boolean }
);

/** A comment that the router owes a thread. */
export interface Notice {
  id: string;
  kind: NoticeKind;
  thread: Thread;
  replyTo?: string;
  text: string;
}

export type NoticeKind =
  | "acknowledged"
  | "askAgain"
  | "judgeFailed"
  | "withdrawn"
  | "question"
  | "ready"
  | "completed"
  | "failed"
  | "dropped"
  | "crashed"
  | "launchFailed"
  | "pushRefused"
  | "budget"
  | "delayed"
  | "stillRed"
  | "merged"
  | "closed"
  | "stopped";
