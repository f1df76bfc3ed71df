/** What keeps work from starting. The step, `status`, `tickets` and the panel all ask here. */
import type { RouterState } from "./state.ts";
import type { Ticket } from "./ticket.ts";
import { utcDay } from "./totals.ts";
import { WAITS } from "./waits.ts";

/** Something that cannot go on. There is one for each cause. */
export interface Problem {
  /** Names the cause, and stays the same while it lasts. */
  cause: string;
  /** `held`: a limit or the operator holds work back, and nothing is broken. */
  level: "setup" | "failing" | "held";
  problem: string;
  clearsItself: boolean;
  /** What to do. */
  fix: string;
}

/** Tickets with the same agent share a login. */
export function loginOf({ agent }: Pick<Ticket, "agent">): string {
  return agent ?? "default";
}

const PAUSED: Problem = {
  cause: "paused",
  level: "held",
  problem: "Work is paused: requests are queued, and no run starts.",
  clearsItself: false,
  fix: "Run `superagent resume`.",
};

const DAY_SPENT: Problem = {
  cause: "daySpent",
  level: "held",
  problem: "Today's budget is spent: requests wait to be judged, and no run starts.",
  clearsItself: true,
  fix: "Wait until midnight UTC, or raise MAX_DAILY_COST and restart.",
};

function loginRejected(error: string): Problem {
  return {
    cause: `login:${error}`,
    level: "setup",
    problem: `The model rejected its login: ${error}`,
    clearsItself: false,
    fix: "Run `superagent login`, or set a working API key and restart.",
  };
}

/** Another router counts as gone when none of its notices has been seen for an hour. */
export function otherRouter({ otherRouter }: RouterState, now: number): RouterState["otherRouter"] {
  return otherRouter && now - otherRouter.at < 3_600_000 ? otherRouter : null;
}

function dayHold(router: RouterState, now: number): Problem | null {
  return router.spentDay === utcDay(now) ? DAY_SPENT : null;
}

/** Why the judge is asked nothing just now. */
export function judgeHold(router: RouterState, now: number): Problem | null {
  return router.loginError === null ? dayHold(router, now) : loginRejected(router.loginError);
}

/** Why no run starts just now, for any ticket. */
export function routerHold(router: RouterState, now: number): Problem | null {
  return router.paused ? PAUSED : dayHold(router, now);
}

/** Why this ticket's run does not start, though there may be a free slot. */
export function runHold(router: RouterState, ticket: Pick<Ticket, "agent">, now: number): Problem | null {
  const login = router.logins[loginOf(ticket)];
  return routerHold(router, now) ?? (login && !login.mayTry ? loginRejected(login.error) : null);
}

export function allHolds(router: RouterState, now: number): Problem[] {
  const errors = [router.loginError, ...Object.values(router.logins).map(({ error }) => error)];
  const logins = [...new Set(errors)].map((error) => (error === null ? null : loginRejected(error)));
  return [...logins, dayHold(router, now), router.paused ? PAUSED : null].filter((hold) => hold !== null);
}

/** Why a live ticket is not moving, in a sentence or two. Null when it is, or when it only awaits a review. */
export function whyWaiting(ticket: Ticket, router: RouterState, now: number): string | null {
  if (ticket.waiting) return `${ticket.waiting.detail}\n${WAITS[ticket.waiting.reason].next}`;
  if (ticket.status !== "queued") return ticket.stuck ?? ticket.assignment?.delay ?? null;
  const hold = runHold(router, ticket, now);
  if (hold) return `${hold.problem} ${hold.fix}`;
  if (router.isAllReserved) return "The rest of today's budget (MAX_DAILY_COST) is reserved for the runs under way.";
  return "It waits for a free slot (MAX_WORKERS).";
}
