import { messageOf, SetupError, type UnreadableRecord } from "../errors.ts";
import type { RouterState } from "../model/state.ts";
import type { Health } from "../ports/router.ts";

/** So many failures in a row make a part count as failing (S-10). */
export const FAILURE_THRESHOLD = 3;

/** What is going wrong just now. Each failure lasts until the thing that had it works, or is no longer wanted. */
export class HealthTracker {
  private readonly current = new Map<string, { part: string; error: unknown }>();

  constructor(private readonly changed: () => void) {}

  /** `key` names what failed, and `part` where that shows. */
  fail(key: string, part: string, error: unknown, failures = FAILURE_THRESHOLD): void {
    if (failures < FAILURE_THRESHOLD && !(error instanceof SetupError)) return;
    this.current.set(key, { part, error });
    this.changed();
  }

  clear(key: string): void {
    if (this.current.delete(key)) this.changed();
  }

  report({ loginError, judgeError }: RouterState, unreadable: UnreadableRecord[]): Health {
    const failing: Health["failing"] = judgeError === null ? {} : { judge: judgeError };
    const fixes = new Map<string, string>();
    if (loginError !== null) {
      fixes.set(
        `The model rejected its login: ${loginError}`,
        "Run `superagent login`, or set a working API key and restart.",
      );
    }
    for (const { part, error } of this.current.values()) {
      if (error instanceof SetupError) fixes.set(error.message, error.fix);
      else failing[part] = messageOf(error);
    }
    const [first, ...others] = unreadable;
    if (first) {
      const more = others.length > 0 ? ` Nor can ${others.length} more.` : "";
      failing.store = `${first.message}${more} Nothing was deleted, and other work goes on. Install the superagent that wrote it, or restore a backup.`;
    }
    return { failing, setup: [...fixes].map(([problem, fix]) => ({ problem, fix })) };
  }
}
