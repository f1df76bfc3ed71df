/** What the router needs of the world. Adapters implement these. */
import type { Notice, SourceFact, Thread, ThreadContext, Trigger } from "./conversation.ts";
import type { Changes, EffectRow, Fact, Happening, LogFields, Publication } from "./facts.ts";
import type { Decision, StateReader, Ticket, TicketStatus } from "./state.ts";
import type { Checkout, Departure, Image, Message, Report, Usage, Work, WorkerCommand } from "./work.ts";

export type Logger = Record<"info" | "warn" | "error", (event: string, fields?: LogFields) => void>;

export interface Clock {
  now(): number;
  /** Rejects when the signal aborts. */
  sleep(ms: number, signal: AbortSignal): Promise<void>;
}

/** The router's side of one poll. */
export interface Intake {
  /** A saved read position, as JSON. The keys are the source's own. */
  position(key: string): unknown;
  seen(factId: string): boolean;
  /** The threads of live tickets, and whether each is a pull request that its ticket follows to the end. */
  followed(): readonly { thread: Thread; bound: boolean }[];
  /** Saves facts, in order, and positions in one transaction. A null position removes its key. */
  commit(facts: SourceFact[], positions: Record<string, unknown>): void;
}

export type Reading =
  { kind: "context"; context: ThreadContext } | { kind: "refused"; reason: string } | { kind: "edited" };

export interface PostAttempt {
  /** When an earlier attempt, of unknown outcome, was sent, by the router's clock. */
  triedAt: number | null;
  /** Call it just before sending. It returns once the attempt is on record. */
  begin(): void;
}

export interface PublishRequest {
  ticket: Ticket;
  report: Report;
  work: Work | null;
  /** Push and open nothing: only find the pull request that an earlier attempt may have opened. */
  findOnly: boolean;
  /** For opening the pull request. */
  attempt: PostAttempt;
}

/**
 * Where requests come from and results go. A method that rejects is called again after a back-off: throw a
 * `SetupError` for what only the operator can mend, and a `RetryLater` to name the time.
 */
export interface Source {
  /** Things that are polled, and fail, independently: a repository each, say. */
  feeds: readonly string[];
  poll(feed: string, intake: Intake, signal: AbortSignal): Promise<void>;
  /** Checks the author again, and takes the snapshot that the judge and the worker read. */
  read(trigger: Trigger, signal: AbortSignal): Promise<Reading>;
  /** An image that cannot be had is an `error` value, not a rejection. */
  image(url: string, signal: AbortSignal): Promise<Image>;
  /** Fetches the current tips of the ticket's base and branch. */
  checkout(ticket: Ticket, signal: AbortSignal): Promise<Checkout>;
  /** Idempotent. Pushes the work and opens or updates the pull request, or verifies the one that the report names. */
  publish(request: PublishRequest, signal: AbortSignal): Promise<Publication>;
  /** Posts a notice at most once. `refusal` is final: a locked or deleted thread. */
  post(notice: Notice, attempt: PostAttempt, signal: AbortSignal): Promise<{ url: string } | { refusal: string }>;
  quota?(): { remaining: number; limit: number; resetAt: number } | null;
}

export interface JudgeQuestion {
  /** Standing instructions and the question, both complete. */
  system: string;
  prompt: string;
  /** Absent when the question only tries the model's login. */
  trigger?: Trigger;
}

export type JudgeAnswer = { usage?: Usage } & (
  | { kind: "accept" | "ignore"; reason: string }
  /** `error` covers nonsense and time-outs; `limited` is the model's usage limit. */
  | { kind: "login" | "limited" | "error"; error: string }
);

export interface Judge {
  /** One question in a fresh conversation. `parseVerdict` reads a model's reply. */
  ask(question: JudgeQuestion, signal: AbortSignal): Promise<JudgeAnswer>;
}

export interface Launch {
  ticket: string;
  assignment: string;
  /** `#12 · Fix the typo`: people's text. */
  label: string;
  repoName: string;
  /** Start nothing: the worker was started before, or is no longer wanted. One that cannot be found has crashed. */
  findOnly: boolean;
}

/** The router's hold on one worker. */
export interface WorkerHandle {
  /** It was already running. */
  adopted: boolean;
  place: string;
  /**
   * Resolves once the worker has acknowledged the command, or has gone. Numbers start at 1 and are sent one at a time;
   * a repeated number takes effect once.
   */
  send(seq: number, command: WorkerCommand): Promise<void>;
  /**
   * `now` ends all its processes within the grace period, overtaking any command. `idle` lets it leave in its own
   * time. Resolves once the worker has been told, or has gone.
   */
  dismiss(when: "now" | "idle"): Promise<void>;
  /** Settles after the worker's last event. It rejects only when the signal given to `open` aborts. */
  departure: Promise<Departure>;
}

export interface SweepRules {
  ownsWorker(assignment: string): boolean;
  /** It has not ended, or its worker has yet to go. */
  isLive(ticket: string): boolean;
  keepsWorkspace(ticket: string): boolean;
}

/** Where workers run. */
export interface WorkerHost {
  /**
   * Starts the assignment's worker, or finds it again: never a second one. Rejects when the launch fails, leaving none.
   * Events come in order, numbered from 1, and again after a restart; each is acknowledged when `receive` returns, and
   * kept if it throws. Aborting the signal lets go of the worker, which carries on.
   */
  open(launch: Launch, receive: (seq: number, event: unknown) => void, signal: AbortSignal): Promise<WorkerHandle>;
  /** Closes workers that nothing owns, and removes workspaces, saving unpushed work first. Ask the rules afresh. */
  sweep(rules: SweepRules, signal: AbortSignal): Promise<void>;
  /** The file to which the ticket's transcript is appended. It may not exist. */
  transcriptFile(ticket: string): string;
}

/** Listings give the newest first. */
export interface Page {
  limit: number;
  offset?: number;
}

/** What people look up. The cost of each call follows its answer, not the length of the history. */
export interface History {
  ticket(id: string): Ticket | undefined;
  /** Ordered by their last change of status. */
  tickets(query: Page & { status?: TicketStatus }): Ticket[];
  counts(): Record<TicketStatus, number>;
  /** Ids of the threads with this number on which anything was decided, or that a ticket follows. */
  threadsNumbered(number: number): { id: string; repoName: string }[];
  ticketsOnThread(thread: string): Ticket[];
  /** At most two of the tickets whose id begins so. */
  ticketsStartingWith(prefix: string): Ticket[];
  decisions(query: Page & { thread?: string }): Decision[];
  /** Oldest first. */
  timeline(of: { ticket: string } | { thread: string }): Happening[];
  /** Tickets accepted and dollars spent, for the days since `from` (`2027-01-31`, UTC) that had any. */
  days(from: string): { day: string; tickets: number; cost: number }[];
}

/** Synchronous and durable: what a transaction wrote survives a crash once it returns. */
export interface Store extends StateReader, History {
  transaction<T>(work: () => T): T;
  /** Returns the new effects' rows. A fact with an id is `seen` from then on. */
  save(fact: Fact, changes: Changes, at: number): EffectRow[];
  seen(factId: string): boolean;
  position(key: string): unknown;
  setPosition(key: string, value: unknown): void;
  /** Oldest first. */
  effects(): EffectRow[];
  markTried(effect: number, at: number): void;
  finishEffect(effect: number): void;
  messages(ticket: string, after: number, upTo: number): Message[];
}
