import { describeMergeCost, describePeriod, type Period, spendingReport, spendingTable } from "@superagent/engine";
import { openHistory } from "../lookup.ts";
import { statePaths } from "../state.ts";
import { oneLine, paint, print, printJson, table } from "../terminal.ts";

export function report(period: Period, json: boolean): void {
  const spending = spendingReport(openHistory(statePaths(process.env)).totalsSince, period, Date.now());
  if (json) {
    printJson(spending);
    return;
  }
  const [heading = "", ...rows] = table(spendingTable(spending).map((row) => row.map((cell) => oneLine(cell))));
  print(
    paint("bold", describePeriod(spending)),
    paint("dim", heading.toUpperCase()),
    ...rows,
    "",
    describeMergeCost(spending),
  );
}
