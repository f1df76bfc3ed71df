/** The records that the step reads and writes. They are plain JSON. */
import type { Thread, Trigger } from "./conversation.ts";
import type { Usage } from "./work.ts";

export type Ending = "completed" | "merged" | "closed" | "dropped" | "stopped";

/** Only `running` holds a slot. */
export type TicketStatus = "queued" | "running" | "publishing" | "waiting" | "review" | "ended";

/** `launch` and `limit` end by themselves; the others need a person. */
export type WaitReason =
  "question" | "failed" | "crashed" | "budget" | "interrupted" | "push" | "checks" | "launch" | "limit";

/** One worker's attempt at a ticket. It is removed once the worker has gone. */
export interface Assignment {
  id: string;
  state: "pending" | "running";
  /** Where it runs, in the host's words. */
  place: string | null;
  /** The number of the last command sent, and of the last event received. */
  commands: number;
  events: number;
}

export interface Ticket {
  /** Unguessable, and never posted. */
  id: string;
  thread: Thread;
  author: string;
  status: TicketStatus;
  waiting: { reason: WaitReason; detail: string } | null;
  ended: Ending | null;
  createdAt: number;
  /** When its status last changed. */
  changedAt: number;
  /** When its agent last showed life. */
  activeAt: number;
  branch: string;
  /** The base of the pull request on which it was asked; null for the default branch. */
  base: string | null;
  /** Its commits go onto the pull request on which it was asked. */
  borrowsBranch: boolean;
  /** The pull request that it follows to the end. */
  pull: Thread | null;
  /** Where the person last wrote, and so where the answer goes. */
  answerAt: { thread: Thread; replyTo?: string };
  /** When it was asked for, by the source's clock: an older close does not stop it. */
  askedAt: number;
  /** Its thread or pull request closed while it was publishing, perhaps through the merge of that very work. */
  closing: boolean;
  assignment: Assignment | null;
  /** The current or last run: whether it began in the tab, the last message it began with, and whether it was cut short. */
  run: { number: number; byPerson: boolean; sent: number; overBudget: boolean };
  /** Message numbers: the last written, the last that calls for a run, and the last that the agent had. */
  messages: { last: number; due: number; read: number };
  /** Counts since a person last wrote. Each bounds a retry. */
  tries: Record<"crash" | "launch" | "reminder" | "uncommitted" | "push" | "checks" | "delay", number>;
  usage: Usage & { ms: number };
  /** What had been spent when the budget was last granted. */
  granted: { cost: number; ms: number };
}

export interface ThreadState {
  id: string;
  /** The live ticket that follows it. */
  ticket: string | null;
  /** Triggers that await their turn. The first is with the judge. */
  pending: Trigger[];
  /** Failed attempts to judge the first. */
  attempts: number;
  /** How its last ticket ended. */
  lastEnding: Ending | null;
  /** Its latest close, by the source's clock. */
  closed: { how: "closed" | "merged" | "deleted"; at: number } | null;
}

export interface RouterState {
  paused: boolean;
  /** Why the model's login was rejected. It holds all work. */
  loginError: string | null;
  /** Why the judge last gave up. The next verdict clears it. */
  judgeError: string | null;
  /** Repositories with queued tickets, the next to have its turn first. */
  turns: string[];
  /** Spending on one UTC day. */
  today: { day: string; cost: number };
  filtered: number;
}

export const initialRouterState: RouterState = {
  paused: false,
  loginError: null,
  judgeError: null,
  turns: [],
  today: { day: "", cost: 0 },
  filtered: 0,
};

/** What became of a trigger. Each heard or filtered one has exactly one. */
export interface Decision {
  trigger: string;
  at: number;
  thread: Pick<Thread, "id" | "repoName" | "number" | "url"> & { title?: string };
  author: string;
  kind: "accept" | "ignore" | "followUp" | "stop" | "filtered" | "askAgain" | "failed" | "withdrawn";
  reason: string;
  ticket: string | null;
}

/** The settings that decisions depend on. */
export interface Policy {
  maxWorkers: number;
  /** US dollars and running minutes a ticket, and US dollars a UTC day. */
  maxCost: number;
  maxMinutes: number;
  maxDailyCost: number;
  branchPrefix: string;
}

export const defaultPolicy: Policy = {
  maxWorkers: 4,
  maxCost: 20,
  maxMinutes: 240,
  maxDailyCost: 100,
  branchPrefix: "superagent/",
};

/** What the step may look up. Records are the caller's own copies. */
export interface StateReader {
  router(): RouterState;
  thread(id: string): ThreadState | undefined;
  ticket(id: string): Ticket | undefined;
  /** Ids of the tickets with a status other than `ended`. */
  ticketIds(status: Exclude<TicketStatus, "ended">): string[];
  /** Ids of a repository's queued tickets, oldest first. */
  oldestQueued(repo: string, limit: number): string[];
  /** The live ticket that pushes to a branch. */
  ticketIdOnBranch(repo: string, branch: string): string | undefined;
}
