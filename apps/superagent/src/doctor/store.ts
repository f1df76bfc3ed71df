import { LIVE_STATUSES, SetupError, unreadableProblems } from "@superagent/engine";
import { openHistory } from "../lookup.ts";
import type { Configuration } from "../settings/load.ts";
import type { Report } from "./report.ts";

export async function checkStore(report: Report, { state }: Configuration): Promise<void> {
  const countTickets = (): number => {
    const history = openHistory(state);
    const counts = history.counts();
    // A record is checked only when it is read.
    for (const status of LIVE_STATUSES) history.tickets({ status, limit: counts[status] });
    history.effects();
    history.router();
    const [unreadable] = unreadableProblems(history.unreadable());
    if (unreadable) throw new SetupError(unreadable.problem, unreadable.fix);
    return Object.values(counts).reduce((a, b) => a + b);
  };
  await report.check("store", countTickets, (count) => `${count} tickets in ${state.directory}`);
}
