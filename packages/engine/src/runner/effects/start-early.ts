/** Sets a worker up while its request is still being judged, since both take seconds (S-100). */
import type { ThreadContext, Trigger } from "../../model/conversation.ts";
import type { EarlyIds } from "../../model/facts.ts";
import { routerHold } from "../../model/holds.ts";
import type { RunStart } from "../../model/worker-commands.ts";
import { newTicket } from "../../step/tickets.ts";
import { launchFor } from "./attend.ts";
import type { Deps } from "./handler.ts";
import { readStart } from "./read-start.ts";

/** Past this, the base may have moved on, and a workspace that exists is not moved with it. */
const FRESH_MS = 30_000;
/** Most comments on an issue that has no ticket ask for nothing. */
const LIKELY_REQUESTS: Trigger["kind"][] = ["opened", "labeled", "assigned"];

export interface EarlyWorker {
  /** For the verdict. A worker that has waited too long has none, and so is not assigned. */
  ids(): EarlyIds | undefined;
  start: Promise<RunStart>;
  /** Call it when the verdict is on its way to the step. The worker is removed unless the step then assigns it. */
  release(): Promise<void>;
}

function wouldStartAtOnce(trigger: Trigger, { blockers = [] }: ThreadContext, deps: Deps): boolean {
  const { store, policy, questionLimit, wallClock } = deps;
  const thread = store.thread(trigger.thread.id);
  if (trigger.thread.kind !== "issue" || thread?.ticket || thread?.step || blockers.length > 0) return false;
  const router = store.router();
  // A ticket that is publishing holds a slot for as long as its `verify` runs.
  const slots = store.ticketIds("running").length + store.ticketIds("publishing").length + questionLimit.activeCount;
  return slots <= policy.maxWorkers && router.turns.length === 0 && !routerHold(router, wallClock.now());
}

export function startEarly(
  trigger: Trigger,
  context: ThreadContext,
  deps: Deps,
  signal: AbortSignal,
): EarlyWorker | undefined {
  const { host, source, clock, lanes, earlyStarts, newId, policy } = deps;
  if (!host.startEarly || !LIKELY_REQUESTS.includes(trigger.kind) || !wouldStartAtOnce(trigger, context, deps))
    return undefined;
  const ids = { ticket: newId(), assignment: newId() };
  const ticket = newTicket(trigger, { id: ids.ticket, now: deps.wallClock.now(), policy });
  const start = readStart(ticket, deps, signal).then((first) =>
    first.profile.base ? readStart({ ...ticket, base: first.profile.base }, deps, signal) : first,
  );
  const { remove } = host.startEarly(launchFor(ticket, ids.assignment, source), start);
  const freshUntil = clock.now() + FRESH_MS;
  earlyStarts.set(ids.assignment, { start, freshUntil });
  async function removeUnlessAssigned(): Promise<void> {
    if (lanes.length(`attend:${ids.assignment}`) > 0) return;
    earlyStarts.delete(ids.assignment);
    await remove();
  }
  // After an abort no step follows, and a router that stops must wait for the worker to go.
  const release = async () => (signal.aborted ? removeUnlessAssigned() : void setImmediate(removeUnlessAssigned));
  return { ids: () => (clock.now() < freshUntil ? ids : undefined), start, release };
}

/** What the worker was set up with, if that is still fresh. It is given once. */
export async function takeEarlyStart(assignment: string, { earlyStarts, clock }: Deps): Promise<RunStart | undefined> {
  const early = earlyStarts.get(assignment);
  earlyStarts.delete(assignment);
  return early && clock.now() < early.freshUntil ? early.start.catch(() => undefined) : undefined;
}
