import { messageOf, SetupError } from "../errors.ts";
import type { Health } from "../router-types.ts";
import type { RouterState } from "../state.ts";

/** So many failures in a row make a part count as failing (S-10). */
export const PATIENCE = 3;

/** What is going wrong just now. Each trouble lasts until the thing that had it works, or is no longer wanted. */
export class Troubles {
  private readonly current = new Map<string, { part: string; error: unknown }>();

  constructor(private readonly changed: () => void) {}

  note(key: string, part: string, error: unknown, failures = PATIENCE): void {
    if (failures < PATIENCE && !(error instanceof SetupError)) return;
    this.current.set(key, { part, error });
    this.changed();
  }

  clear(key: string): void {
    if (this.current.delete(key)) this.changed();
  }

  health({ loginError, judgeError }: RouterState): Health {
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
    return { failing, setup: [...fixes].map(([problem, fix]) => ({ problem, fix })) };
  }
}
