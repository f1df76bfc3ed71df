/** What the API answers. */
import {
  DECISION_KINDS,
  type Happening,
  type Router,
  runHold,
  runningMs,
  TICKET_FILTERS,
  type Ticket,
  ticketView,
  utcDay,
  whyWaiting,
} from "@superagent/engine";
import { type Banner, bannersFor } from "./banners.ts";

const CHART_DAYS = 14;
const DAY_MS = 86_400_000;

export type ListedTicket = ReturnType<typeof listedTickets>[number];
export type TicketDetails = ListedTicket & { timeline: Happening[] };
export type StateView = ReturnType<typeof stateView>;

export function listedTickets(router: Router, tickets: Ticket[], now: number) {
  const state = router.state();
  return tickets.map((ticket) => ({
    ...ticketView(ticket, now),
    why: whyWaiting(ticket, state, now),
    /** It is queued, and would not start in a free slot either. */
    held: ticket.status === "queued" && runHold(state, ticket, now) !== null,
    /** With the run under way. */
    workedMs: ticket.usage.ms + runningMs(ticket, now),
  }));
}

export function costToday(router: Router, now: number): number {
  const { today } = router.state();
  return today.day === utcDay(now) ? today.cost : 0;
}

export function stateView(router: Router, now: number, moreBanners: Banner[] = []) {
  const { paused, filtered } = router.state();
  const names = Array.from({ length: CHART_DAYS }, (_, index) => utcDay(now - (CHART_DAYS - 1 - index) * DAY_MS));
  const days = new Map(router.history.days(names[0] ?? "").map((day) => [day.day, day]));
  return {
    paused,
    filtered,
    costToday: costToday(router, now),
    counts: router.history.counts(),
    health: router.health(),
    banners: [...bannersFor(router.problems()), ...moreBanners],
    quota: router.quota(),
    sources: router.feeds(),
    days: names.map((day) => days.get(day) ?? { day, tickets: 0, cost: 0 }),
    /** What a search's `status` can be. */
    filters: { tickets: TICKET_FILTERS, decisions: DECISION_KINDS },
  };
}
