import type { UnreadableRecord } from "../errors.ts";
import type { EffectRow } from "../model/effects.ts";
import type { Changes, Fact } from "../model/facts.ts";
import type { Decision, Happening } from "../model/history.ts";
import type { StateReader } from "../model/state.ts";
import type { Ticket, TicketStatus } from "../model/ticket.ts";
import type { RepoTotals } from "../model/totals.ts";
import type { Message } from "../model/worker-commands.ts";

/** Listings give the newest first. */
export interface Page {
  limit: number;
  offset?: number;
}

/** All that is given must match. Case does not count. */
export interface Search {
  /** Words of the title, a number, `owner/name#12`, an address, a repository or an author. */
  text?: string;
  repo?: string;
  author?: string;
  /** A ticket's status or ending; a decision's kind. */
  status?: string;
}

/** What people look up. Searches apart, the cost of each call follows its answer, not the length of the history. */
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
  /** In the order of `tickets` and `decisions`. */
  searchTickets?(query: Page & Search): Ticket[];
  searchDecisions?(query: Page & Search): Decision[];
  /** Each repository's sums from this day on. */
  totalsSince?(day: string): RepoTotals[];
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
  /** Records that failed their schema. They are kept: listings leave them out, and asking for one by its id throws. */
  unreadable?(): UnreadableRecord[];
  /** Drops the fields of a live ticket that cannot be read, so that it can be stopped. */
  salvageTicket?(id: string): void;
}
