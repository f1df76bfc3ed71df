/** The lists of all tickets and of all decisions. The search and the page are kept in the address. */
import type { Decision } from "@superagent/engine";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ListedTicket } from "../views.ts";
import { get } from "./api.ts";
import { DECISION_LABELS, DecisionRow } from "./decision-row.tsx";
import { useLive } from "./live.ts";
import { useRouterState } from "./router-state.ts";
import { Loaded } from "./shell.tsx";
import { TicketRow } from "./ticket-row.tsx";

const PAGE_SIZE = 25;
const FILTERS = ["text", "repo", "author", "status"] as const;
type Filters = Record<string, string>;

function queryOf(values: Filters): string {
  return new URLSearchParams(Object.entries(values).filter(([, value]) => value)).toString();
}

function readAddress(): { filters: Filters; page: number } {
  const given = new URLSearchParams(location.search);
  const page = Number(given.get("page"));
  const filters = Object.fromEntries(FILTERS.map((name) => [name, given.get(name) ?? ""]));
  return { filters, page: Number.isSafeInteger(page) && page > 0 ? page : 1 };
}

interface SearchProps<T> {
  of: "tickets" | "decisions";
  title: string;
  row(found: T): JSX.Element;
}

function SearchPage<T>({ of, title, row }: SearchProps<T>): JSX.Element {
  const [{ filters, page }, setSearch] = useState(readAddress);
  const state = useRouterState().value;
  document.title = `${title} · superagent`;
  // One more than is shown tells whether there is a next page.
  const query = queryOf({ ...filters, limit: String(PAGE_SIZE + 1), offset: String((page - 1) * PAGE_SIZE) });
  const live = useLive(() => get<T[]>(`${of}?${query}`), [query]);

  const addressOf = (values: Filters, page: number) =>
    `/${of}?${queryOf({ ...values, page: page > 1 ? String(page) : "" })}`.replace(/\?$/, "");
  const field = (name: (typeof FILTERS)[number], label: string) => ({
    name,
    "aria-label": label,
    value: filters[name],
    onInput({ currentTarget }: { currentTarget: { value: string } }) {
      const changed = { ...filters, [name]: currentTarget.value };
      setSearch({ filters: changed, page: 1 });
      history.replaceState(null, "", addressOf(changed, 1));
    },
  });

  return (
    <section class="card" aria-label={title}>
      <search>
        <input type="search" dir="auto" placeholder="Number, or words of the title" {...field("text", "Search")} />
        <input placeholder="Repository" list="repositories" {...field("repo", "Repository")} />
        <input placeholder="Author" {...field("author", "Author")} />
        <select {...field("status", "Status")}>
          <option value="">Any {of === "tickets" ? "status" : "decision"}</option>
          {state?.filters[of].map((status) => (
            <option key={status} value={status}>
              {(of === "decisions" && DECISION_LABELS[status]) || status}
            </option>
          ))}
        </select>
        <datalist id="repositories">
          {state?.sources.map(({ feed }) => (
            <option key={feed} value={feed} />
          ))}
        </datalist>
      </search>
      <Loaded live={live}>
        {(found) => (
          <>
            <ul class="rows">{found.slice(0, PAGE_SIZE).map(row)}</ul>
            {found.length === 0 && (
              <p class="empty faint">{queryOf(filters) || page > 1 ? "Nothing matches." : `No ${of} yet.`}</p>
            )}
            {(page > 1 || found.length > PAGE_SIZE) && (
              <p class="pages">
                <span>{page > 1 && <a href={addressOf(filters, page - 1)}>Newer</a>}</span>
                <span class="faint">page {page}</span>
                <span>{found.length > PAGE_SIZE && <a href={addressOf(filters, page + 1)}>Older</a>}</span>
              </p>
            )}
          </>
        )}
      </Loaded>
    </section>
  );
}

export function Tickets(): JSX.Element {
  const row = (ticket: ListedTicket) => <TicketRow key={ticket.id} ticket={ticket} />;
  return <SearchPage of="tickets" title="Tickets" row={row} />;
}

export function Decisions(): JSX.Element {
  const row = (decision: Decision) => <DecisionRow key={decision.trigger} decision={decision} />;
  return <SearchPage of="decisions" title="Decisions" row={row} />;
}
