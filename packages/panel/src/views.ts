/** What the API answers. */
import { type Decision, isSilent, needsPerson, type Router, type Ticket } from "@superagent/engine";

const CHART_DAYS = 14;
const DAY_MS = 86_400_000;

export type TicketView = Ticket & { needsPerson: boolean; silent: boolean };
export type StateView = ReturnType<typeof stateView>;
export type DecisionView = Decision;

export function ticketView(ticket: Ticket, now: number): TicketView {
  return { ...ticket, needsPerson: needsPerson(ticket), silent: isSilent(ticket, now) };
}

export function stateView(router: Router, now: number) {
  const { paused, filtered, today } = router.state();
  const names = Array.from({ length: CHART_DAYS }, (_, index) =>
    new Date(now - (CHART_DAYS - 1 - index) * DAY_MS).toISOString().slice(0, 10),
  );
  const days = new Map(router.history.days(names[0] ?? "").map((day) => [day.day, day]));
  return {
    paused,
    filtered,
    costToday: today.day === names.at(-1) ? today.cost : 0,
    counts: router.history.counts(),
    health: router.health(),
    quota: router.quota(),
    sources: router.feeds(),
    days: names.map((day) => days.get(day) ?? { day, tickets: 0, cost: 0 }),
  };
}
