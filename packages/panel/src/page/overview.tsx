import { type Decision, dollars, type TicketStatus } from "@superagent/engine";
import type { JSX } from "preact";
import type { ListedTicket, StateView } from "../views.ts";
import { get } from "./api.ts";
import { Chart } from "./chart.tsx";
import { DecisionRow } from "./decision-row.tsx";
import { Time } from "./format.tsx";
import { useLive } from "./live.ts";
import { useRouterState } from "./router-state.ts";
import { Loaded } from "./shell.tsx";
import { TicketRow } from "./ticket-row.tsx";

/** In the order shown. */
const HEADINGS: Record<TicketStatus, string> = {
  waiting: "Waiting",
  running: "Running",
  publishing: "Publishing",
  queued: "Queued",
  review: "In review",
  ended: "Finished",
};
const STATUSES = Object.keys(HEADINGS) as TicketStatus[];
const ROWS = { group: 8, needsYou: 25, decisions: 5, sources: 8 };

interface GroupProps {
  title: string;
  status: TicketStatus;
  tickets: ListedTicket[];
  total: number;
}

function Group({ title, status, tickets, total }: GroupProps): JSX.Element | null {
  if (total === 0) return null;
  const isUrgent = tickets[0]?.needsPerson;
  const shown = tickets.slice(0, isUrgent ? ROWS.needsYou : ROWS.group);
  return (
    <section class={isUrgent ? "card urgent" : "card"} aria-label={title}>
      <h2>
        {title} <span class="faint">{total.toLocaleString()}</span>
      </h2>
      <ul class="rows">
        {shown.map((ticket) => (
          <TicketRow key={ticket.id} ticket={ticket} />
        ))}
      </ul>
      {shown.length < total && (
        <a class="more" href={`/tickets?status=${status}`}>
          {(total - shown.length).toLocaleString()} more
        </a>
      )}
    </section>
  );
}

function LastPoll({ polledAt, error }: StateView["sources"][number]): JSX.Element {
  if (error) return <span class="faint bad">cannot be read</span>;
  return (
    <span class="faint">
      {polledAt ? (
        <>
          read <Time at={polledAt} />
        </>
      ) : (
        "not read yet"
      )}
    </span>
  );
}

function Health({ state }: { state: StateView }): JSX.Element {
  const { sources, quota, filtered, costToday } = state;
  const failingFirst = sources.toSorted((a, b) => Number(b.error !== null) - Number(a.error !== null));
  const figures = {
    ...(quota && { "GitHub quota": `${quota.remaining.toLocaleString()} of ${quota.limit.toLocaleString()} left` }),
    "Reported cost today": <a href="/report?period=day">{dollars(costToday)}</a>,
    "Not heard": <a href="/decisions?status=filtered">{filtered.toLocaleString()}</a>,
  };
  return (
    <section class="card">
      <h2>Health</h2>
      {failingFirst.slice(0, ROWS.sources).map((source) => (
        <p key={source.feed} class="split">
          <span>{source.feed}</span>
          <LastPoll {...source} />
        </p>
      ))}
      {sources.length > ROWS.sources && <p class="faint">and {sources.length - ROWS.sources} more repositories</p>}
      {Object.entries(figures).map(([name, figure]) => (
        <p key={name} class="split">
          <span>{name}</span>
          <span class="faint">{figure}</span>
        </p>
      ))}
    </section>
  );
}

function Decisions({ decisions }: { decisions: Decision[] }): JSX.Element {
  return (
    <section class="card" aria-label="Decisions">
      <h2>Decisions</h2>
      <ul class="rows">
        {decisions.map((decision) => (
          <DecisionRow key={decision.trigger} decision={decision} />
        ))}
      </ul>
      {decisions.length === 0 ? (
        <p class="faint">Each issue, comment and review shows here, with what became of it and why.</p>
      ) : (
        <a class="more" href="/decisions">
          Search all decisions
        </a>
      )}
    </section>
  );
}

async function load(): Promise<{ tickets: ListedTicket[]; decisions: Decision[] }> {
  // All that waits is loaded, to tell those that need a person from the rest.
  const lists = STATUSES.map((status) =>
    get<ListedTicket[]>(`tickets?status=${status}&limit=${status === "waiting" ? 1000 : ROWS.group}`),
  );
  const [decisions, ...tickets] = await Promise.all([get<Decision[]>(`decisions?limit=${ROWS.decisions}`), ...lists]);
  return { decisions, tickets: tickets.flat() };
}

function Content({ tickets, decisions }: Awaited<ReturnType<typeof load>>): JSX.Element {
  const state = useRouterState().value as StateView;
  const urgent = tickets.filter(({ needsPerson }) => needsPerson);
  document.title = `${urgent.length > 0 ? `(${urgent.length}) ` : ""}superagent`;
  return (
    <div class="columns">
      <div>
        {tickets.length === 0 && (
          <section class="card empty">
            <h2>No tickets yet</h2>
            <p>Open an issue in {state.sources[0]?.feed} that asks for something. It shows here within seconds.</p>
            <p class="faint">Issues from before the first start are left alone. Comment on one to hand it over.</p>
          </section>
        )}
        <Group title="Needs you" status="waiting" tickets={urgent} total={urgent.length} />
        {STATUSES.map((status) => {
          const listed = tickets.filter((ticket) => ticket.status === status && !ticket.needsPerson);
          const total = status === "waiting" || listed.length < ROWS.group ? listed.length : state.counts[status];
          return <Group key={status} title={HEADINGS[status]} status={status} tickets={listed} total={total} />;
        })}
      </div>
      <aside>
        <Health state={state} />
        <Chart days={state.days} />
        <Decisions decisions={decisions} />
      </aside>
    </div>
  );
}

export function Overview(): JSX.Element {
  return <Loaded live={useLive(load, [])}>{(value) => <Content {...value} />}</Loaded>;
}
