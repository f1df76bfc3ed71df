import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { DecisionView, StateView, TicketView } from "../views.ts";
import { api, useLive } from "./api.ts";
import { Chart } from "./chart.tsx";
import { Action, Badge, dollars, Frame, Markdown, Outside, ThreadLinks, TicketActions, Time } from "./parts.tsx";

const STATUSES = ["waiting", "running", "publishing", "queued", "review", "ended"] as const;
const [FIRST_PAGE, LAST_PAGE] = [10, 1000];
const DECISIONS = {
  accept: "accepted",
  ignore: "ignored",
  followUp: "follow-up",
  stop: "stop",
  filtered: "not heard",
  askAgain: "asked again",
  failed: "judge failed",
  withdrawn: "withdrawn",
};

function Row({ ticket }: { ticket: TicketView }): JSX.Element {
  const { id, thread, usage, waiting } = ticket;
  return (
    <li>
      <div class="split">
        <a class="title" href={`/ticket?id=${id}`}>
          <bdi>{thread.title}</bdi>
        </a>
        <Badge ticket={ticket} />
      </div>
      <p class="facts faint">
        <ThreadLinks ticket={ticket} />
        <span>cost {dollars(usage.cost)}</span>
        <Time at={ticket.changedAt} />
      </p>
      {waiting && <Markdown text={waiting.detail.slice(0, 2000)} />}
      {waiting && <TicketActions ticket={ticket} />}
    </li>
  );
}

function Group({
  title,
  tickets,
  total = tickets.length,
  more,
}: {
  title: string;
  tickets: TicketView[];
  total?: number;
  more?: () => void;
}): JSX.Element | null {
  if (total === 0) return null;
  return (
    <section class={tickets[0]?.needsPerson ? "card urgent" : "card"} aria-label={title}>
      <h2>
        {title} <span class="faint">{total.toLocaleString()}</span>
      </h2>
      <ul>
        {tickets.map((ticket) => (
          <Row key={ticket.id} ticket={ticket} />
        ))}
      </ul>
      {more && tickets.length < Math.min(total, LAST_PAGE) && (
        <button type="button" onClick={more}>
          Show more
        </button>
      )}
    </section>
  );
}

function Health({ state }: { state: StateView }): JSX.Element {
  const { sources, quota, filtered, costToday } = state;
  return (
    <section class="card">
      <h2>Health</h2>
      {sources.slice(0, 8).map(({ feed, polledAt, error }) => (
        <p key={feed} class="split">
          <span>{feed}</span>
          <span class={error ? "bad" : "faint"}>
            {error ? (
              "cannot be read"
            ) : polledAt ? (
              <>
                read <Time at={polledAt} />
              </>
            ) : (
              "not read yet"
            )}
          </span>
        </p>
      ))}
      {sources.length > 8 && <p class="faint">and {sources.length - 8} more repositories</p>}
      <p class="split">
        <span>GitHub quota</span>
        <span class="faint">
          {quota ? `${quota.remaining.toLocaleString()} of ${quota.limit.toLocaleString()} left` : "unknown"}
        </span>
      </p>
      <p class="split">
        <span>Reported cost today</span>
        <span class="faint">{dollars(costToday)}</span>
      </p>
      <p class="split">
        <span>Filtered (not heard)</span>
        <span class="faint">{filtered.toLocaleString()}</span>
      </p>
    </section>
  );
}

function Decisions({ decisions }: { decisions: DecisionView[] }): JSX.Element {
  return (
    <section class="card" aria-label="Decisions">
      <h2>Decisions</h2>
      {decisions.length === 0 && (
        <p class="faint">Each issue, comment and review shows here, with what became of it and why.</p>
      )}
      <ul>
        {decisions.map(({ trigger, kind, thread, author, reason, at }) => (
          <li key={trigger}>
            <div class="split">
              <Outside href={thread.url}>
                #{thread.number} · {author}
              </Outside>
              <span class={`badge ${kind}`}>{DECISIONS[kind]}</span>
            </div>
            <p class="faint">
              {reason} · <Time at={at} />
            </p>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Overview(): JSX.Element {
  const [limit, setLimit] = useState(FIRST_PAGE);
  const { value, error } = useLive(async () => {
    // All that waits is shown, so that no question hides behind "Show more".
    const lists = STATUSES.map((status) =>
      api<TicketView[]>(`tickets?status=${status}&limit=${status === "waiting" ? LAST_PAGE : limit}`),
    );
    const [state, decisions, ...tickets] = await Promise.all([
      api<StateView>("state"),
      api<DecisionView[]>(`decisions?limit=${Math.min(limit, 100)}`),
      ...lists,
    ]);
    return { state, decisions, tickets: tickets.flat() };
  }, [limit]);
  if (!value) return <Frame error={error}>{null}</Frame>;

  const { state, decisions, tickets } = value;
  const { counts, health, paused, sources } = state;
  const having = (...statuses: string[]) =>
    tickets.filter(({ status, needsPerson }) => statuses.includes(status) && !needsPerson);
  const urgent = tickets.filter(({ needsPerson }) => needsPerson);
  const problems = [
    ...health.setup.map(({ problem, fix }) => `${problem} ${fix}`),
    ...Object.entries(health.failing).map(([part, why]) => `${part}: ${why}`),
  ];
  const more = () => setLimit(Math.min(limit * 5, LAST_PAGE));
  const [tone, word] = error
    ? ["waiting", "offline"]
    : problems.length > 0
      ? ["failed", "needs attention"]
      : paused
        ? ["waiting", "paused"]
        : ["completed", "healthy"];
  document.title = `${urgent.length > 0 ? `(${urgent.length}) ` : ""}superagent`;
  const tools = (
    <div class="actions">
      <span class={`badge ${tone}`} role="status">
        {word}
      </span>
      <Action path="executor/pause" body={{ paused: !paused }}>
        {paused ? "Resume" : "Pause"}
      </Action>
    </div>
  );
  return (
    <Frame error={error} tools={tools}>
      {problems.map((problem) => (
        <p key={problem} class="banner" role="alert">
          {problem}
        </p>
      ))}
      {paused && (
        <p class="banner calm">
          Paused. Requests are still judged and queued, and runs under way finish, but no run starts.
        </p>
      )}
      <div class="columns">
        <div>
          {tickets.length === 0 && (
            <section class="card empty">
              <h2>No tickets yet</h2>
              <p>Open an issue in {sources[0]?.feed} that asks for something. It shows here within seconds.</p>
              <p class="faint">Issues from before the first start are left alone. Comment on one to hand it over.</p>
            </section>
          )}
          <Group title="Needs you" tickets={urgent} />
          <Group
            title="Running"
            tickets={having("running", "publishing")}
            total={counts.running + counts.publishing}
            more={more}
          />
          <Group
            title="Queued"
            tickets={having("queued", "waiting")}
            total={counts.queued + having("waiting").length}
            more={more}
          />
          <Group title="In review" tickets={having("review")} total={counts.review} more={more} />
          <Group title="Finished" tickets={having("ended")} total={counts.ended} more={more} />
        </div>
        <aside>
          <Health state={state} />
          <Chart days={state.days} />
          <Decisions decisions={decisions} />
        </aside>
      </div>
    </Frame>
  );
}
