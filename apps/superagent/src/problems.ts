import type { Problem } from "@superagent/engine";
import { oneLine, paint, print } from "./terminal.ts";

/** For the commands that read the store, where these explain what is missing or does not move. */
export function printProblems(problems: Problem[]): void {
  for (const { problem, fix } of problems) print(`${paint("yellow", "!")} ${oneLine(problem, 400)}`, `  ${fix}`);
}
