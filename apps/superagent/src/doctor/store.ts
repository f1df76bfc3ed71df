import { openHistory } from "../lookup.ts";
import type { Configuration } from "../settings/load.ts";
import type { Report } from "./report.ts";

export async function checkStore(report: Report, { state }: Configuration): Promise<void> {
  await report.check(
    "store",
    () => Object.values(openHistory(state).counts()).reduce((a, b) => a + b),
    (count) => `${count} tickets in ${state.directory}`,
  );
}
