import type { Blocker, SourceFact, Thread, ThreadContext, Trigger } from "../model/conversation.ts";
import type { Publication } from "../model/facts.ts";
import type { Problem } from "../model/holds.ts";
import type { Notice } from "../model/notice.ts";
import type { Ticket } from "../model/ticket.ts";
import type { ThreadSnapshot } from "../model/tools.ts";
import type { Upstream } from "../model/upstream.ts";
import type { Report, Work } from "../model/work.ts";
import type { Checkout, Image } from "../model/worker-commands.ts";
import type { SettingsTexts } from "../profile/resolve.ts";
import type { Router } from "./router.ts";

/** The router's side of one poll. */
export interface Intake {
  /** A saved read position, as JSON. The keys are the source's own. */
  position(key: string): unknown;
  seen(factId: string): boolean;
  /**
   * The threads of live tickets, and whether each is a pull request whose checks its ticket follows. `checked` is the
   * digest of the reading of them that the ticket has; without it, the ticket wants one now.
   */
  followed(): readonly { thread: Thread; bound: boolean; checked?: string }[];
  /** Saves facts, in order, and positions in one transaction. A null position removes its key. */
  commit(facts: SourceFact[], positions: Record<string, unknown>): void;
  /** A write is waiting for this poll, so it should not be skipped to save requests. */
  awaited?: boolean;
  /**
   * Says that what people wrote is saved, except on the threads with these ids. Writes then go ahead, even if the rest of
   * the poll fails. A poll that resolves has caught up.
   */
  caughtUp?(except?: string[]): void;
}

export type Reading =
  /** With `accepted`, which gives the reason, the trigger is a request and no model is asked. */
  | { kind: "context"; context: ThreadContext; accepted?: string }
  | { kind: "refused"; reason: string }
  | { kind: "edited" };

export interface PostAttempt {
  /** When an earlier attempt, of unknown outcome, was sent, by the router's clock. */
  triedAt: number | null;
  /** It was owed before the router started, so if a backup was restored, it may have been sent with no record of that. */
  inherited?: boolean;
  /** Call it just before sending. It returns once the attempt is on record. */
  begin(): void;
}

export interface PublishRequest {
  ticket: Ticket;
  report: Report;
  work: Work | null;
  /** Of a step: its plan's thread. The pull request must not close that, which would stop the other steps. */
  parent?: Thread;
  /** Push and open nothing: only find the pull request that an earlier attempt may have opened. */
  findOnly: boolean;
  /** Markdown for the router's own section of the description. Without it, that section stays as it is. */
  evidence?: string;
  /** The work fails `verify`. It may go only into a draft, and is otherwise `withheld`. */
  failing?: boolean;
  /** The pull request was opened as a draft for a reason that has passed. */
  endsDraft?: boolean;
  /** For opening the pull request. */
  attempt: PostAttempt;
  /** Replaces `ticket.upstream`. It returns once that is on record. */
  saveUpstream?(upstream: Upstream): void;
}

export interface NoticeEdit {
  thread: Thread;
  /** The notice's id, and the name that `post` gave its comment. */
  notice: string;
  comment: string;
  /** The text with which it was posted. */
  firstText: string;
  /** It shows a change of phase, and not only progress. */
  isUrgent: boolean;
  /** Call it just before sending, so that a wait makes nothing stale. `isPublic`: anyone can read the thread. */
  text(isPublic: boolean): string;
}

export interface StepRequest {
  parent: Thread;
  /** Names the step for good, also across a restored backup. */
  key: string;
  title: string;
  body: string;
  /** The issues of the steps that it comes after. */
  after: Thread[];
  /** Its issue, if a poll has found it already. Only the links are then left to make. */
  opened: Thread | null;
  /** By the source's clock. No earlier attempt came before this. */
  since: number;
}

/** `at` is when the issue was opened, by the source's clock. */
export type OpenedStep = { thread: Thread; at: number } | { refusal: string };

/** `refusal` is final: a locked or deleted thread. `comment` names a comment that can be edited. */
export type Posted = { url: string; comment?: string } | { refusal: string };

/**
 * Where requests come from and results go. A method that rejects is called again after a back-off: throw a
 * `SetupError` for what only the operator can mend, and a `RetryLater` to name the time.
 */
export interface Source {
  /** Things that are polled, and fail, independently: a repository each, say. */
  feeds: readonly string[];
  /** The feed on which a thread is heard, or null if its repository is not watched. Without it, all are. */
  feedOf?(thread: Thread, signal: AbortSignal): Promise<string | null>;
  /** Called as a router starts, for a source that wakes it or looks tickets up. `until` aborts when it stops. */
  attach?(router: Router, until: AbortSignal): void;
  /** What a `Thread` must hold, for another source's ticket to be checked out and published through this one. */
  repository?(name: string, signal: AbortSignal): Promise<Pick<Thread, "repo" | "repoName">>;
  poll(feed: string, intake: Intake, signal: AbortSignal): Promise<void>;
  /** Checks the author again, and takes the snapshot that the judge and the worker read. */
  read(trigger: Trigger, signal: AbortSignal): Promise<Reading>;
  /** For `read_thread`: an issue or pull request of the ticket's own repository. Null if there is none. */
  readThread?(ticket: Ticket, number: number, signal: AbortSignal): Promise<ThreadSnapshot | null>;
  /** Fetches an attached image or file, or a check's log. One that cannot be had is an `error` value, not a rejection. */
  image(url: string, signal: AbortSignal): Promise<Image>;
  /** Fetches the current tips of the ticket's base and branch. The request may still be with the judge. */
  checkout(ticket: Ticket, signal: AbortSignal): Promise<Checkout>;
  /** The repository's `.superagent.toml`. With `fetch` off, a checkout was just made, and its tips will do. */
  settingsTexts?(
    thread: Thread,
    at: { base: string | null; fetch: boolean },
    signal: AbortSignal,
  ): Promise<SettingsTexts>;
  /** Idempotent. Pushes the work and opens or updates the pull request, or verifies the one that the report names. */
  publish(request: PublishRequest, signal: AbortSignal): Promise<Publication>;
  /** Posts a notice at most once. */
  post(notice: Notice, attempt: PostAttempt, signal: AbortSignal): Promise<Posted>;
  /** Replaces a notice's text, and must not hold up any other write. False if it never can: a person has edited or deleted it, say. */
  editNotice?(edit: NoticeEdit, signal: AbortSignal): Promise<boolean>;
  /**
   * Idempotent. Ends the router's own draft, and requests these reviews. Gives a sentence for each thing that was refused.
   * Call `begin` just before each write: it throws if that is no longer wanted.
   */
  callReviewers?(pull: Thread, reviewers: string[], signal: AbortSignal, begin?: () => void): Promise<string[]>;
  /** Idempotent. Closes the issue; with `merged`, only if that says so and went into another branch than the default. */
  closeIssue?(issue: Thread, merged: Thread | null, signal: AbortSignal): Promise<void>;
  /** Opens a step's issue at most once. Polls must then give it as `stepOpened`, and the plan's notice as `noticeSeen`. */
  openStep?(request: StepRequest, attempt: PostAttempt, signal: AbortSignal): Promise<OpenedStep>;
  blockers?(thread: Thread, signal: AbortSignal): Promise<Blocker[]>;
  /** Shows that a trigger's `comment` was heard. */
  react?(thread: Thread, comment: string, signal: AbortSignal): Promise<void>;
  /** The changes of the pull request that a ticket's commits are on, as a git diff. Null with none, or one too large. */
  diff?(ticket: Ticket, signal: AbortSignal): Promise<string | null>;
  /** Limits that hold its writes back just now, though nothing is failing. They are listed with the router's problems. */
  holds?(): Problem[];
  quota?(): { remaining: number; limit: number; resetAt: number } | null;
}
