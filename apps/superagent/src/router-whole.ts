/**
 * `superagent run`, built as one file. The CLI loads its parts when they are first needed, and a router may need one days
 * later, when an upgrade has removed it. All of this file stays in memory, so it leaves out the other commands.
 */
import { run } from "./commands/run.ts";
import { reportFailure } from "./failure.ts";

export function main(background: boolean): Promise<void> {
  return reportFailure(() => run(background));
}
