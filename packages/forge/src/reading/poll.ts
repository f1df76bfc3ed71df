/** The steps that every forge's poll takes with what its listings show. */
import { isDeepStrictEqual } from "node:util";
import type { Intake } from "@superagent/engine";
import * as z from "zod";
import type { Repo } from "../repo.ts";
import type { Comment, Issue, Review } from "../shapes.ts";
import type { Admission } from "./admission.ts";
import { EditReader } from "./edits.ts";
import { EventReader, type PendingEvent, resolveAll } from "./events.ts";

/** Part of every poller's position: when polling began, and the ids that the first poll found. Those start nothing (S-7). */
export const firstLookShape = z.object({ firstLook: z.number(), history: z.array(z.string()) });
type FirstLook = z.infer<typeof firstLookShape>;

/** How a poller keeps its place in a repository. */
export interface PositionFormat<Position extends FirstLook> {
  key(repo: Repo): string;
  shape: z.ZodType<Position>;
  /** That of a repository which has never been polled. */
  first(look: FirstLook): Position;
  /** From when the listings are read. */
  since(position: Position): number;
}

export interface PollContext {
  repo: Repo;
  admission: Admission;
  intake: Intake;
  /** Failures that leave the rest of the poll to go on. */
  errors: unknown[];
  signal: AbortSignal;
}

/** One poll of one repository for what people wrote. Add all that the listings show, and then `save`. */
export class Poll<Position extends FirstLook> {
  readonly saved: Position | undefined;
  /** Saved with the facts, if it has changed. */
  readonly position: Position;
  /** Further positions to save with them. */
  readonly positions: Record<string, unknown> = {};
  readonly since: number;
  readonly events: EventReader;
  readonly edits: EditReader;
  /** The events that are yet to be saved. */
  readonly found: PendingEvent[] = [];
  private readonly key: string;

  constructor(
    private readonly context: PollContext,
    format: PositionFormat<Position>,
  ) {
    const { repo, admission, intake, signal } = context;
    this.key = format.key(repo);
    this.saved = format.shape.optional().parse(intake.position(this.key));
    // Forges give whole seconds, and `now` is up to one behind.
    const firstLook = Math.floor(repo.now() / 1000) * 1000 - 1000;
    this.position = structuredClone(this.saved) ?? format.first({ firstLook, history: [] });
    this.since = Math.max(this.position.firstLook, format.since(this.position));
    this.events = new EventReader(repo, admission, signal);
    this.edits = new EditReader({
      ...context,
      events: this.events,
      isNew: (event) => this.isNew(event),
      since: this.since,
    });
  }

  /** Whether an event is yet to be saved. */
  isNew({ id, at }: Pick<PendingEvent, "id" | "at">): boolean {
    const { firstLook, history } = this.position;
    return at >= firstLook && !history.includes(id) && !this.context.intake.seen(id);
  }

  add(events: PendingEvent[]): void {
    for (const event of events) if (this.isNew(event)) this.found.push(event);
  }

  addIssue(issue: Issue): void {
    this.events.cacheIssue(issue);
    this.add([...this.events.opened(issue), ...this.edits.issue(issue)]);
  }

  addComment(number: number, comment: Comment): void {
    this.add([...this.events.comment(number, comment), ...this.edits.comment(number, comment)]);
  }

  /** The review itself, and any edit of its text. */
  eventsOfReview(number: number, review: Review): PendingEvent[] {
    return [...this.events.review(number, review), ...this.edits.review(number, review)];
  }

  /**
   * Saves the facts and the positions together. Gives the threads that are held back: the `unread`, and those with an event
   * that could not be resolved. `advance` is called with them just before, to move `position`.
   */
  async save(advance: (held: Set<number>) => void, unread = new Set<number>()): Promise<Set<number>> {
    const { found, position, saved } = this;
    if (!saved) position.history = found.splice(0).map(({ id }) => id);
    const { facts, held, error } = await resolveAll(found.filter(({ number }) => !unread.has(number)));
    if (held.size > 0) this.context.errors.push(error);
    for (const number of unread) held.add(number);
    advance(held);
    const positions = { ...this.positions, ...this.edits.positions };
    Object.assign(positions, !isDeepStrictEqual(position, saved) && { [this.key]: position });
    if (facts.length > 0 || Object.keys(positions).length > 0) this.context.intake.commit(facts, positions);
    return held;
  }

  /** Lets writes go ahead, except on these threads. */
  caughtUp(except: Iterable<number>): void {
    const { intake, repo } = this.context;
    intake.caughtUp?.([...except].map((number) => `${repo.id}#${number}`));
  }
}
