import type { WorkerHandle } from "../ports/host.ts";
import { ChangeSignal } from "./change-signal.ts";

/** The handles that `attend` effects hold open, by assignment, for other effects to use. */
export class WorkerHandles {
  private readonly handles = new Map<string, WorkerHandle>();
  private readonly added = new ChangeSignal();
  private readonly launches = new Map<string, AbortController>();

  /** Returns the signal that `cancelLaunch` aborts. */
  beginLaunch(assignment: string): AbortSignal {
    const launch = new AbortController();
    this.launches.set(assignment, launch);
    return launch.signal;
  }

  /** Does nothing once the worker is there. */
  cancelLaunch(assignment: string): void {
    this.launches.get(assignment)?.abort();
  }

  add(assignment: string, handle: WorkerHandle): void {
    this.launches.delete(assignment);
    this.handles.set(assignment, handle);
    this.added.notify();
  }

  remove(assignment: string): void {
    this.launches.delete(assignment);
    this.handles.delete(assignment);
  }

  /** Waits until the worker is there. If it never comes, the step cancels the caller's lane, which aborts the signal. */
  async get(assignment: string, signal: AbortSignal): Promise<WorkerHandle> {
    for (;;) {
      const handle = this.handles.get(assignment);
      if (handle) return handle;
      await this.added.next(signal);
    }
  }
}
