/** What a source gives this package: facts about its forge, and the requests that it can make to one repository. */
import type { Thread } from "@superagent/engine";
import type { Comment, InlineComment, Issue, IssueEvent, Pull, Repository, Review, User } from "./shapes.ts";
import { visibleLine } from "./text/invisible.ts";

/** What differs from one forge to the next, apart from its API. */
export interface Forge {
  /** For people: "GitHub". */
  name: string;
  /** The folders whose files define CI, and so run with the repository's secrets. */
  ciPaths: string[];
  /** Matches the path of an image or file that someone attached to a comment. */
  attachmentPaths: RegExp;
  /** Matches the start of a title that makes a pull request a draft. */
  draftPrefix?: RegExp;
  /** The most characters in a comment or a description. */
  maxBodyLength: number;
  /** The limits on creating content, and on reading. */
  pace: Pace;
  /** The settings that error messages tell the operator to change. */
  settings: { repos: string; self: string };
}

export interface Pace {
  gapMs: number;
  perHour: number;
  /** For each credential. Without it there is no limit. */
  readsPerMinute?: number;
}

/** A check run or a commit status, as the forge gives it. `OUTCOMES` says what its status and conclusion mean. */
export interface Check {
  /** A check that is run again gets a new id. */
  id: string;
  name: string;
  url: string;
  status: string;
  /** A commit status's state goes here. */
  conclusion: string | null;
  /** What it says of itself. */
  summary: string;
  /** The path of its workflow, or its app's name, and what started it. Each is empty where there is none to be had. */
  workflow: string;
  event: string;
  /** The run of that workflow to which it belongs. A later one has a higher number. */
  suite: number;
  /** The job whose log it has. */
  job: number | null;
}

export interface CheckDetails {
  /** The name of the step that failed. */
  step: string | null;
  annotations: string[];
}

export interface Edit {
  at: number;
  /** Null for a deleted account. */
  editor: User | null;
}

/** The last edit of each part. Null for one that has had none. */
export type LastEdits = Record<"title" | "body", Edit | null>;

export interface PullText {
  title: string;
  body: string;
}

export interface NewPull extends PullText {
  head: string;
  base: string;
  draft?: boolean;
}

/** Names a comment on a thread, an inline comment or a review. The engine stores it as `kind:id`. */
export interface CommentRef {
  kind: "comment" | "inline" | "review";
  id: number;
}

export function parseCommentRef(text: string): CommentRef {
  const [kind, id] = text.split(":");
  return { kind: kind === "inline" || kind === "review" ? kind : "comment", id: Number(id) };
}

/** A review that only comments. Its lines are those of the new version, and lie within one hunk of the diff. */
export interface NewReview {
  commit: string;
  body: string;
  comments: { path: string; line: number; startLine?: number; body: string }[];
}

/** One repository. A request that the forge refuses rejects with a `ForgeError`. Listings give every page. */
export interface Repo {
  readonly forge: Forge;
  /** It survives a rename, and differs from the id of any repository on another forge. */
  readonly id: string;
  /** Starts the ids of its comments, reviews and events, which another forge numbers alike. GitHub's have none. */
  readonly idPrefix?: string;
  /** `owner/name`, as it is now. */
  readonly name: string;
  readonly info: Repository;
  /** The time by the forge's clock. */
  now(): number;
  /** Reads `info` again. */
  refresh(signal: AbortSignal): Promise<void>;
  /** Runs requests, and once more under the new name if the repository turns out to be renamed. */
  retryIfRenamed<T>(requests: () => Promise<T>, signal: AbortSignal): Promise<T>;
  /** Called before a write is put on record, so that one which cannot be sent is not left in doubt. */
  throwIfRateLimited?(): void;

  /** False for a login that does not exist. */
  canWrite(login: string, signal: AbortSignal): Promise<boolean>;
  /** An issue or a pull request. Null once it is deleted or transferred. */
  issue(number: number, signal: AbortSignal): Promise<Issue | null>;
  lastEdits(of: Issue | Comment | InlineComment | Review, signal: AbortSignal): Promise<LastEdits>;
  /** The main conversation, oldest first. A source may leave out those updated before `since`, and about the first `skip`. */
  comments(number: number, range: { since?: number; skip?: number }, signal: AbortSignal): Promise<Comment[]>;

  pull(number: number, signal: AbortSignal): Promise<Pull>;
  /** The pull requests from a branch of this repository, open or not, newest first. It may give others as well. */
  pullsFrom(branch: string, signal: AbortSignal): Promise<Pull[]>;
  /** One page of pull requests, the last updated first. */
  recentPulls?(state: "open" | "all", signal: AbortSignal): Promise<Pull[]>;
  /** A thread's events. Those that count are `reopened`, `labeled`, `assigned`, `convert_to_draft` and `ready_for_review`. */
  events?(number: number, signal: AbortSignal): Promise<IssueEvent[]>;
  /** Null when it is too large for the forge to show. */
  diff(number: number, signal: AbortSignal): Promise<string | null>;
  reviews(number: number, signal: AbortSignal): Promise<Review[]>;
  /** With their lines. */
  reviewComments(number: number, review: number, signal: AbortSignal): Promise<InlineComment[]>;
  inlineComments(number: number, range: { since?: number }, signal: AbortSignal): Promise<InlineComment[]>;
  /** Needed where inline comments have an `in_reply_to_id`. */
  inlineComment?(number: number, id: number, signal: AbortSignal): Promise<InlineComment>;
  /** Of a commit's id, or of `heads/BRANCH`. Those of a workflow's earlier runs may be among them. */
  checks(ref: string, signal: AbortSignal): Promise<Check[]>;
  checkDetails?(check: Check, signal: AbortSignal): Promise<CheckDetails>;
  /** Needed where checks have a `job`. */
  jobLog?(job: number, signal: AbortSignal): Promise<string>;

  /** Rejects with status 423 when the thread is locked or the repository is archived. */
  createComment(number: number, body: string, signal: AbortSignal): Promise<Comment>;
  /** Without it, the answer to an inline comment goes to the main conversation. */
  createReply?(number: number, inlineComment: string, body: string, signal: AbortSignal): Promise<Comment>;
  /** One comment on that thread, as it is now. Without both of these, the acknowledgement stays as it was posted. */
  comment?(number: number, comment: CommentRef, signal: AbortSignal): Promise<Comment>;
  editComment?(comment: CommentRef, body: string, signal: AbortSignal): Promise<void>;
  /** Reacts with 👀. A second call changes nothing. */
  addEyes?(number: number, comment: CommentRef, signal: AbortSignal): Promise<void>;
  /** Rejects with status 409 when the branch already has one, and with 422 when it is invalid or can be no draft. */
  createPull(pull: NewPull, signal: AbortSignal): Promise<Pull>;
  /** Of a login, or of a team as `org/name`. Rejects with status 422 for one who cannot be asked. */
  requestReview?(number: number, reviewer: string, signal: AbortSignal): Promise<void>;
  /** Rejects with status 422 when it is invalid. Without it, a review is posted as a comment. */
  createReview?(number: number, review: NewReview, signal: AbortSignal): Promise<Review>;
  /** Issues in any state that have changed since then, and perhaps others. Needed with `createIssue`. */
  issuesSince?(since: number, signal: AbortSignal): Promise<Issue[]>;
  /** Without it, a plan's steps are refused. Rejects with status 404 or 410 where issues are turned off. */
  createIssue?(issue: PullText, signal: AbortSignal): Promise<Issue>;
  /** Each rejects with status 404 where the forge lacks such links, and with 409 or 422 when the link is there already. */
  addSubIssue?(parent: number, issue: Issue, signal: AbortSignal): Promise<void>;
  addBlocker?(number: number, blocker: Issue, signal: AbortSignal): Promise<void>;
  /** What an issue is blocked by, open or closed, in any repository. Empty where the forge has no dependencies. */
  blockers?(issue: Issue, signal: AbortSignal): Promise<Issue[]>;
  /** As completed. */
  closeIssue?(number: number, signal: AbortSignal): Promise<void>;
  /** Ends a draft. False for one that a person has marked in a way of their own. Without it, the forge is taken to have no drafts. */
  markReady?(pull: Pull, signal: AbortSignal): Promise<boolean>;
  updatePull(number: number, text: Partial<PullText>, signal: AbortSignal): Promise<Pull>;
}

/** The id of the fact that carries a comment, a review or an event. */
export function factId(repo: Repo, kind: "comment" | "review" | "event", id: number): string {
  return `${repo.idPrefix ?? ""}${kind}:${id}`;
}

/** False for another tracker's card that is published to this repository. Its number is some other issue's here. */
export function isThreadOf(repo: Repo, { id, number }: Thread): boolean {
  return id === `${repo.id}#${number}`;
}

export function threadOf(repo: Repo, item: Issue | Pull): Thread {
  return {
    id: `${repo.id}#${item.number}`,
    repo: repo.id,
    repoName: repo.name,
    number: item.number,
    kind: "head" in item || item.pull_request ? "pull" : "issue",
    title: visibleLine(item.title),
    url: item.html_url,
    ...(repo.forge.name !== "GitHub" && { forge: repo.forge.name }),
    ...("head" in item && item.head.repo?.id === repo.info.id && { branch: item.head.ref }),
  };
}

export function stateOf(pull: Pull): "open" | "closed" | "merged" {
  if (pull.merged_at) return "merged";
  return pull.state === "open" ? "open" : "closed";
}
