import { messageOf, redact, SetupError } from "@superagent/engine";
import { problemsIn } from "../settings/load.ts";
import { paint, print, stripControls, withProgress } from "../terminal.ts";

interface Result {
  part: string;
  ok: boolean;
  detail?: string;
  problems?: { problem: string; fix: string }[];
}

/** Runs the doctor's checks, keeps their results and, unless `quiet`, prints each as it ends. */
export class Report {
  readonly results: Result[] = [];
  /** Values that no problem may show. */
  secrets = (): string[] => [];

  constructor(private readonly quiet: boolean) {}

  /** Gives what `attempt` returned, or undefined if it threw. A `SetupError` brings its own remedy. */
  async check<T>(
    part: string,
    attempt: () => T | Promise<T>,
    describe: (value: T) => string = String,
  ): Promise<T | undefined> {
    try {
      const value = await withProgress(`Trying ${part}`, async () => attempt());
      this.add({ part, ok: true, detail: describe(value) });
      return value;
    } catch (error) {
      const found =
        error instanceof SetupError
          ? problemsIn(error)
          : [{ problem: messageOf(error), fix: "Mend that. If its cause was temporary, try again." }];
      const problems = found.map(({ problem, fix }) => ({ problem: redact(problem, this.secrets()), fix }));
      this.add({ part, ok: false, problems });
      return undefined;
    }
  }

  private add(result: Result): void {
    this.results.push(result);
    if (this.quiet) return;
    const { part, detail, problems } = result;
    if (!problems) print(`${paint("green", "✓")} ${part}: ${detail}`);
    for (const { problem, fix } of problems ?? [])
      print(`${paint("red", "✗")} ${part}: ${stripControls(problem)}\n  ${fix}`);
  }
}
