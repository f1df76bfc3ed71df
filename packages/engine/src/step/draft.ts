import { orUnreadable, UnreadableRecord } from "../errors.ts";
import type { Thread } from "../model/conversation.ts";
import type { Effect } from "../model/effects.ts";
import type { EventFields, EventName, TicketEvents } from "../model/events.ts";
import type { Changes, EarlyIds } from "../model/facts.ts";
import { personToAct } from "../model/mentions.ts";
import type { Notice, NoticeKind, ReplyTarget } from "../model/notice.ts";
import { noticeId } from "../model/notice-id.ts";
import type { Policy } from "../model/policy.ts";
import { defaultProfile, type ProfileWithLimits, withLimits } from "../model/profile.ts";
import { type RouterState, type StateReader, type ThreadState, threadStateSchema } from "../model/state.ts";
import { givesWay, type LiveStatus, type Ticket } from "../model/ticket.ts";
import { type Totals, utcDay } from "../model/totals.ts";

export interface StepContext {
  now: number;
  newId(): string;
  policy: Policy;
}

/** Remembers each record as it was read, so that only those that changed are written. */
class Records<T> {
  private readonly loaded = new Map<string, { record: T; before: string | null }>();

  get(id: string, load: () => T | undefined): T | undefined {
    if (!this.loaded.has(id)) {
      const record = load();
      if (record) this.loaded.set(id, { record, before: JSON.stringify(record) });
    }
    return this.loaded.get(id)?.record;
  }

  has(id: string): boolean {
    return this.loaded.has(id);
  }

  add(id: string, record: T): void {
    this.loaded.set(id, { record, before: null });
  }

  all(): T[] {
    return [...this.loaded.values()].map(({ record }) => record);
  }

  changed(): T[] {
    return [...this.loaded.values()].flatMap(({ record, before }) => (JSON.stringify(record) === before ? [] : record));
  }
}

/** The state as one step sees it: the stored records, with the step's own changes on top. */
export class Draft {
  readonly now: number;
  readonly policy: Policy;
  readonly newId: () => string;
  readonly router: RouterState;
  readonly changes: Changes = {
    router: null,
    threads: [],
    tickets: [],
    messages: [],
    decisions: [],
    cancelled: [],
    effects: [],
    happenings: [],
    tally: null,
  };
  /** Only the step of the verdict may assign an early worker. Later its workspace would be out of date. */
  early: EarlyIds | undefined;
  private readonly routerBefore: string;
  private readonly threads = new Records<ThreadState>();
  private readonly tickets = new Records<Ticket>();

  constructor(
    private readonly reader: StateReader,
    context: StepContext,
  ) {
    this.now = context.now;
    this.policy = context.policy;
    this.newId = context.newId;
    this.router = reader.router();
    this.routerBefore = JSON.stringify(this.router);
  }

  thread(id: string): ThreadState {
    const blank: ThreadState = threadStateSchema.parse({ id });
    return this.threads.get(id, () => this.reader.thread(id) ?? blank) ?? blank;
  }

  ticket(id: string | null | undefined): Ticket | undefined {
    return id ? this.tickets.get(id, () => this.reader.ticket(id)) : undefined;
  }

  profile(ticket: Ticket): ProfileWithLimits {
    return withLimits(ticket.profile ?? defaultProfile, this.policy);
  }

  addTicket(ticket: Ticket): void {
    this.tickets.add(ticket.id, ticket);
  }

  ticketsWith(status: LiveStatus): Ticket[] {
    for (const id of this.reader.ticketIds(status)) this.ticket(id);
    return this.tickets.all().filter((ticket) => ticket.status === status);
  }

  /** Counts without loading any ticket. */
  countWith(status: LiveStatus): number {
    const others = this.reader.ticketIds(status).filter((id) => !this.tickets.has(id));
    return others.length + this.tickets.all().filter((ticket) => ticket.status === status).length;
  }

  /** For ids in the router's own lists, where one ticket that cannot be read must not hold up the rest. */
  listedTicket(id: string): Ticket | undefined {
    const ticket = orUnreadable(() => this.ticket(id));
    return ticket instanceof UnreadableRecord ? undefined : ticket;
  }

  /** Those that this step has looked at, and so may have changed. */
  loadedTickets(): Ticket[] {
    return this.tickets.all();
  }

  readableWith(status: LiveStatus): Ticket[] {
    for (const id of this.reader.ticketIds(status)) this.listedTicket(id);
    return this.tickets.all().filter((ticket) => ticket.status === status);
  }

  oldestQueued(repo: string): Ticket | undefined {
    return this.queuedIn(repo, 1)[0];
  }

  /** The head of a repository's queue. */
  queuedIn(repo: string, limit: number): Ticket[] {
    // The stored queue may begin with tickets that this step has already moved on.
    const movedOn = this.tickets.all().filter(({ status }) => status !== "queued").length;
    // It may also begin with steps, which give way to the requests behind them.
    const passedOver = movedOn + this.router.queuedSteps.length;
    for (const id of this.reader.oldestQueued(repo, passedOver + limit)) this.listedTicket(id);
    return this.tickets
      .all()
      .filter((ticket) => ticket.status === "queued" && ticket.thread.repo === repo)
      .sort((a, b) => Number(givesWay(a)) - Number(givesWay(b)) || a.createdAt - b.createdAt)
      .slice(0, limit);
  }

  knowsNotice(unique: string): boolean {
    return this.reader.knowsNotice?.(unique) ?? true;
  }

  ticketOnBranch({ repo, branch }: Thread): Ticket | undefined {
    return branch ? this.ticket(this.reader.ticketIdOnBranch(repo, branch)) : undefined;
  }

  plan(lane: string, effect: Effect, delayMs = 0): void {
    this.changes.effects.push({ lane, effect, dueAt: this.now + delayMs });
  }

  cancel(lane: string): void {
    this.changes.cancelled.push(lane);
    this.changes.effects = this.changes.effects.filter((planned) => planned.lane !== lane);
  }

  post(ticket: Ticket | null, at: ReplyTarget, kind: NoticeKind, text: string, lane = `post:${at.thread.id}`): Notice {
    const notice = {
      id: noticeId(this.newId(), kind, this.router.id),
      kind,
      thread: at.thread,
      replyTo: at.replyTo,
      text,
      mention: ticket ? personToAct(ticket, kind) : undefined,
    };
    this.plan(lane, { type: "post", ticket: ticket?.id ?? null, notice });
    this.log("outbox.queued", ticket ?? at.thread.id, `Queued the ${kind} notice.`, { notice: notice.id, kind });
    return notice;
  }

  /** `about` is a ticket, a thread's id, or null for the router itself. */
  log<Name extends EventName>(
    event: Name,
    about: Name extends keyof TicketEvents ? Ticket : Ticket | string | null,
    text: string,
    fields: EventFields[Name],
    warn = false,
  ): void {
    const subject: Ticket | string | null = about;
    const [ticket, thread] = subject && typeof subject === "object" ? [subject.id, subject.thread.id] : [null, subject];
    this.changes.happenings.push({ at: this.now, level: warn ? "warn" : "info", event, thread, ticket, text, fields });
  }

  get day(): string {
    return utcDay(this.now);
  }

  /** Adds to today's totals, and to those of the thread's repository. */
  count(thread: Thread | undefined, add: Partial<Totals>, day = this.day): void {
    const { changes } = this;
    changes.tally ??= { day: this.day, tickets: 0, cost: 0 };
    changes.tally.tickets += add.accepted ?? 0;
    changes.tally.cost += (add.agentCost ?? 0) + (add.judgeCost ?? 0);
    changes.totals ??= [];
    changes.totals.push({ day, repo: thread?.repo ?? "", repoName: thread?.repoName ?? "", add });
  }

  finish(): Changes {
    const router = JSON.stringify(this.router) === this.routerBefore ? null : this.router;
    return { ...this.changes, router, threads: this.threads.changed(), tickets: this.tickets.changed() };
  }
}
