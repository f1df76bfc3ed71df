/** The effects of plans and dependencies. */
import { directlyAfter, stepKey } from "../../model/plan.ts";
import { isUnstarted, type Ticket } from "../../model/ticket.ts";
import type { Checkout } from "../../model/worker-commands.ts";
import { stepIssueBody } from "../../texts/plans.ts";
import type { Deps, Handler } from "./handler.ts";

/** A stop may be waiting on the forge. One poll serves for several openings in a row. */
const READ_WITHIN_MS = 3000;

export const openStep: Handler<"openStep"> = {
  part: "outbox",
  async run({ ticket: id, step: number }, { store, source, feeds }, attempt) {
    const thread = store.ticket(id)?.thread;
    if (!thread) return null;
    await feeds.read([thread], READ_WITHIN_MS, attempt.signal);
    const parent = store.ticket(id);
    const plan = parent?.approvedPlan;
    const step = plan?.steps[number - 1];
    if (!parent || !plan || !step) return null;
    const key = stepKey(plan, number);
    const request = {
      parent: thread,
      key,
      title: step.title,
      body: stepIssueBody(parent, plan, step, number),
      // Each link is a write, and 20 steps can name 190.
      after: directlyAfter(plan.steps, number).flatMap((earlier) => plan.steps[earlier - 1]?.thread ?? []),
      opened: step.thread,
      since: plan.postedAt ?? 0,
    };
    const opened = (await source.openStep?.(request, attempt, attempt.signal)) ?? {
      refusal: "This source opens no issues.",
    };
    return "refusal" in opened
      ? { type: "stepRefused", ticket: id, step: number, ...opened }
      : { type: "stepOpened", id: `step:${key}`, parent: thread.id, key, ...opened };
  },
};

export const readBlockers: Handler<"readBlockers"> = {
  part: "workers",
  async run({ ticket: id }, { store, source }, { signal }) {
    const ticket = store.ticket(id);
    if (!ticket) return null;
    return { type: "blockersRead", ticket: id, blockers: (await source.blockers?.(ticket.thread, signal)) ?? [] };
  },
};

/** A blocker may have been added while the ticket was queued. The step then cancels the delivery of its first run. */
export async function recheckBlockers(ticket: Ticket, { source, commit }: Deps, signal: AbortSignal): Promise<void> {
  const hasWaited = ticket.changedAt > ticket.createdAt;
  if (!hasWaited || !isUnstarted(ticket) || ticket.thread.kind !== "issue") return;
  // A run needs only git, so it starts on the last reading if the API does not answer.
  const blockers = await source.blockers?.(ticket.thread, signal).catch(() => undefined);
  signal.throwIfAborted();
  if (blockers?.length) commit({ type: "blockersRead", ticket: ticket.id, blockers });
  signal.throwIfAborted();
}

/** A checkout falls back to the default branch, where a backport must not be made. */
export function missingStepBase(ticket: Ticket, checkout: Checkout, { store }: Deps): string | null {
  if (!ticket.step || !isUnstarted(ticket)) return null;
  const base = store.ticket(ticket.step.parent)?.approvedPlan?.steps[ticket.step.number - 1]?.base;
  return base && checkout.base !== base ? base : null;
}
