/** Workers that were started for requests with no verdict yet, until `open` takes them over or they are removed (S-100). */
import type { Launch } from "@superagent/engine";

interface Entry<Started> {
  launch: Launch;
  started: Promise<Started>;
  removal?: Promise<void>;
}

export class EarlyWorkers<Started> {
  /** By ticket. */
  private readonly entries = new Map<string, Entry<Started>>();

  /** `remove` ends a worker and deletes all that it made. It gets null if the start failed, and never rejects. */
  constructor(
    private readonly isAlive: (started: Started) => boolean,
    private readonly remove: (launch: Launch, started: Started | null) => Promise<void>,
  ) {}

  add(launch: Launch, started: Promise<Started>): { remove(): Promise<void> } {
    const entry = { launch, started };
    this.entries.set(launch.ticket, entry);
    return { remove: async () => (this.hasTicket(launch.ticket) ? this.discard(entry) : undefined) };
  }

  hasTicket(ticket: string): boolean {
    return this.entries.has(ticket);
  }

  hasAssignment(assignment: string): boolean {
    return [...this.entries.values()].some(({ launch }) => launch.assignment === assignment);
  }

  /** Null if the launch has no live early worker. By then, any other of its ticket has left the ticket's folder. */
  async take({ ticket, assignment }: Launch): Promise<Started | null> {
    const entry = this.entries.get(ticket);
    if (!entry) return null;
    const started = await entry.started.catch(() => null);
    // A worker that ended before it had a ticket, as when its tab was closed, is no crash of that ticket's.
    const isUsable = started !== null && this.isAlive(started) && !entry.removal;
    if (!isUsable || entry.launch.assignment !== assignment) return this.discard(entry).then(() => null);
    this.entries.delete(ticket);
    return started;
  }

  private discard(entry: Entry<Started>): Promise<void> {
    entry.removal ??= entry.started
      .catch(() => null)
      .then((started) => this.remove(entry.launch, started))
      .finally(() => this.entries.delete(entry.launch.ticket));
    return entry.removal;
  }
}
