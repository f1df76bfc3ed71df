import pLimit from "p-limit";
import type { RemoteWorkerHandle } from "./handle.ts";

/** A worker that has just settled may be about to get its next run. */
const MIN_IDLE_MS = 2000;
/** How long the substrate may take to free the room of a worker that has left. */
const RELEASE_MS = 10_000;

/** Shares a substrate that has less room than there are tickets: launches queue, and idle workers make way. */
export class Capacity {
  /** Launches that a full quota has refused, oldest first. Only the first tries again. */
  readonly queue = pLimit(1);
  /** The launches that are under way and that no quota has refused. */
  readonly starting = new Set<object>();
  private readonly handles = new Set<RemoteWorkerHandle>();
  private leftAt = -Infinity;
  private takenAt = -Infinity;

  add(handle: RemoteWorkerHandle): void {
    this.handles.add(handle);
    const remove = (): void => {
      this.handles.delete(handle);
      this.leftAt = performance.now();
    };
    handle.departure.then(remove, remove);
  }

  /** A launch has got room, so none is on its way to being free. */
  markTaken(): void {
    this.takenAt = performance.now();
  }

  /** A worker has just left, and no launch has taken its place. */
  get isFreeing(): boolean {
    return this.leftAt > this.takenAt && performance.now() - this.leftAt < RELEASE_MS;
  }

  /** Whether waiting can help: some of the room is held by this router's own workers. */
  get isOurs(): boolean {
    return this.handles.size > 0 || this.starting.size > 0 || performance.now() - this.leftAt < 6 * RELEASE_MS;
  }

  /** Dismisses the worker that has been idle longest, unless room is coming anyway. Its work is in its checkpoint. */
  makeWay(): void {
    const idle = [...this.handles].filter(({ idleSince }) => idleSince !== null);
    if (this.isFreeing || idle.some(({ dismissal }) => dismissal)) return;
    const [longest] = idle.sort((a, b) => Number(a.idleSince) - Number(b.idleSince));
    if (longest && performance.now() - Number(longest.idleSince) >= MIN_IDLE_MS) longest.dismiss("now").catch(() => {});
  }
}
