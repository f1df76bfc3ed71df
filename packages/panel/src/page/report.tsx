import { describeMergeCost, describePeriod, type Period, type SpendingReport, spendingTable } from "@superagent/engine";
import type { JSX } from "preact";
import { get } from "./api.ts";
import { useLive } from "./live.ts";
import { Loaded } from "./shell.tsx";

const PERIOD_NAMES: Record<Period, string> = { day: "Today", week: "7 days", month: "30 days", all: "All time" };

function Table({ report }: { report: SpendingReport }): JSX.Element {
  const [headings = [], ...rows] = spendingTable(report);
  return (
    <table>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...cells], index) => {
          const repository = report.repositories[index]?.repository;
          return (
            <tr key={index}>
              <th scope="row">
                {repository ? <a href={`/tickets?repo=${encodeURIComponent(repository)}`}>{name}</a> : name}
              </th>
              {cells.map((cell, column) => (
                <td key={column} data-heading={headings[column + 1]} class={cell === "0" ? "zero" : ""}>
                  {cell}
                </td>
              ))}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function Report(): JSX.Element {
  const period = new URLSearchParams(location.search).get("period") ?? "week";
  const live = useLive(() => get<SpendingReport>(`report?period=${encodeURIComponent(period)}`), [period]);
  document.title = "Spending · superagent";
  return (
    <section class="card spending" aria-label="Spending">
      <nav aria-label="Period">
        {Object.entries(PERIOD_NAMES).map(([one, name]) => (
          <a key={one} href={`/report?period=${one}`} aria-current={one === period ? "page" : undefined}>
            {name}
          </a>
        ))}
      </nav>
      <Loaded live={live}>
        {(report) => (
          <>
            <h1>{describePeriod(report)}</h1>
            <p>{describeMergeCost(report)}</p>
            <Table report={report} />
            <p class="faint">
              The judge decides which issues and comments are requests, so it also spends on those that get no ticket.
              Work whose cost is not known counts as nothing.
            </p>
          </>
        )}
      </Loaded>
    </section>
  );
}
