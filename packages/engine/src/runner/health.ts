import { messageOf, RetryLater, SetupError } from "../errors.ts";

/** So many failures in a row make a part count as failing (S-10). */
export const FAILURE_THRESHOLD = 3;

export interface Failure {
  part: string;
  message: string;
  /** Set where only the operator can mend it. */
  fix: string | null;
}

/** What is going wrong just now. Each failure lasts until the thing that had it works, or is no longer wanted. */
export class HealthTracker {
  private readonly current = new Map<string, Failure>();

  constructor(private readonly changed: () => void) {}

  /** `key` names what failed, and `part` where that shows. */
  fail(key: string, part: string, error: unknown, failures = FAILURE_THRESHOLD): void {
    const needsSetup = error instanceof SetupError;
    if (failures < FAILURE_THRESHOLD && !needsSetup) return;
    // A refused write is followed by a wait in case it did arrive. The refusal is still what people need to know.
    if (error instanceof RetryLater && this.current.get(key)?.fix) return;
    this.current.set(key, {
      part,
      message: needsSetup ? error.message : messageOf(error),
      fix: needsSetup ? error.fix : null,
    });
    this.changed();
  }

  clear(key: string): void {
    if (this.current.delete(key)) this.changed();
  }

  failures(): Failure[] {
    return [...this.current.values()];
  }
}
