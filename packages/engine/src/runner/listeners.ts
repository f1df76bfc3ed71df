import { messageOf } from "../errors.ts";
import type { RouterEvent } from "../model/events.ts";
import type { Logger } from "../ports/runtime.ts";

/** An embedder's listener that throws, or rejects, must not disturb the router or the other listeners. */
export function guarded<Args extends unknown[]>(
  listener: (...args: Args) => unknown,
  logger: Logger,
): (...args: Args) => void {
  const log = (error: unknown) => logger.error("listener.failed", { error: messageOf(error) });
  return (...args) => {
    try {
      Promise.resolve(listener(...args)).catch(log);
    } catch (error) {
      log(error);
    }
  };
}

/** Gives every listener all events in one order, also when a listener acts on the router and so causes more. */
export class EventListeners {
  private readonly listeners = new Set<(event: RouterEvent) => void>();
  private readonly queue: RouterEvent[] = [];

  get isEmpty(): boolean {
    return this.listeners.size === 0;
  }

  add(listener: (event: RouterEvent) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  emit(events: RouterEvent[]): void {
    const isDelivering = this.queue.length > 0;
    for (const event of events) this.queue.push(event);
    if (isDelivering) return;
    // An event shares objects with effects that have yet to run, so each listener gets a copy.
    for (const event of this.queue) for (const listener of [...this.listeners]) listener(structuredClone(event));
    this.queue.length = 0;
  }
}
