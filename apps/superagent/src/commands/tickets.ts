import type { TicketStatus } from "@superagent/engine";
import { openHistory, SHORT_ID } from "../lookup.ts";
import { statePaths } from "../state.ts";
import { localTime, oneLine, paint, print, printJson, table } from "../terminal.ts";
import { costOf, stateOf } from "../ticket-text.ts";

export function tickets({ json, ...query }: { json: boolean; status?: TicketStatus; limit: number }): void {
  if (!Number.isInteger(query.limit) || query.limit < 1) throw new Error("--limit takes a whole number of at least 1.");
  const found = openHistory(statePaths(process.env)).tickets(query);
  const rows = found.map((ticket) => {
    const { id, thread, pull, changedAt } = ticket;
    return [
      id.slice(0, SHORT_ID),
      `${thread.repoName}#${thread.number}`,
      stateOf(ticket),
      pull ? `#${pull.number}` : "",
      costOf(ticket),
      localTime(changedAt).slice(0, 16),
      oneLine(thread.title, 50),
    ];
  });
  const [heading = "", ...lines] = table([["TICKET", "THREAD", "STATE", "PULL", "COST", "SINCE", "TITLE"], ...rows]);
  if (json) printJson(found);
  else if (found.length > 0) print(paint("dim", heading), lines.join("\n"));
  else
    print(
      query.status
        ? `No ticket has the status ${query.status}.`
        : "No tickets yet. Open an issue that asks for something.",
    );
}
