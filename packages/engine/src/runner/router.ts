import pLimit from "p-limit";
import { silentLogger, steadyClock, systemClock } from "../clock.ts";
import { messageOf, UnreadableRecord } from "../errors.ts";
import type { EffectRow } from "../model/effects.ts";
import type { Changes, Fact } from "../model/facts.ts";
import { defaultPolicy } from "../model/policy.ts";
import { LIVE_STATUSES, type Ticket } from "../model/ticket.ts";
import type { Router, RouterOptions } from "../ports/router.ts";
import type { Logger } from "../ports/runtime.ts";
import type { Intake } from "../ports/source.ts";
import { redact, redactAll } from "../redact.ts";
import { step } from "../step/step.ts";
import { ChangeSignal } from "./change-signal.ts";
import type { Deps } from "./effects/handler.ts";
import { endWorkers } from "./end-workers.ts";
import { eventsIn, healthCauses, healthEvent } from "./events.ts";
import { Feed } from "./feed.ts";
import { Feeds } from "./feeds.ts";
import { HealthTracker } from "./health.ts";
import { Lanes } from "./lanes.ts";
import { EventListeners, guarded } from "./listeners.ts";
import { healthOf, listProblems } from "./problems.ts";
import { runEffect } from "./run-effect.ts";
import { WorkerHandles } from "./worker-handles.ts";

/** Each question to the judge may be a process of its own. */
const QUESTIONS_AT_ONCE = 4;

/** Joins a store, a source, a judge and a worker host. Nothing happens until `run` is called. */
export function createRouter(options: RouterOptions): Router {
  const { store, source, judge, host, clock = systemClock, secrets = () => [] } = options;
  const { tickMs = 5000, keepWorkspaces = 20, newId = () => crypto.randomUUID().replaceAll("-", "") } = options;
  const policy = { ...defaultPolicy, ...options.policy };
  const logger = redacting(options.logger ?? silentLogger, secrets);
  const changed = new ChangeSignal();
  const health = new HealthTracker(() => changed.notify());
  const listeners = new EventListeners();
  const lanes = new Lanes(perform);
  const steady = steadyClock(clock);
  const feeds = source.feeds.map(
    (name) =>
      new Feed(name, {
        poll: (progress, signal) => source.poll(name, { ...intake, ...progress }, signal),
        tickMs,
        clock: steady,
        wallClock: clock,
        logger,
        health,
        changed: () => changed.notify(),
      }),
  );
  const deps: Deps = {
    store,
    source,
    judge,
    host,
    clock: steady,
    policy,
    wallClock: clock,
    feeds: new Feeds(source, feeds),
    logger,
    lanes,
    health,
    changed,
    keepWorkspaces,
    profiles: options.profiles ?? {},
    newId,
    handles: new WorkerHandles(),
    earlyStarts: new Map(),
    questionLimit: pLimit(QUESTIONS_AT_ONCE),
    commit: (fact) => commit([fact]),
  };
  let running = false;
  let closing = new AbortController();
  let stopped = Promise.resolve();
  let followed: ReturnType<Intake["followed"]> | null = null;

  function wantsOtherChecks(ticket: Ticket): boolean {
    const wanted = followedBy(ticket).find(({ bound }) => bound);
    return (
      wanted !== undefined && wanted.checked !== followed?.find(({ thread }) => thread.id === wanted.thread.id)?.checked
    );
  }

  function decide(fact: Fact, now: number): Changes {
    try {
      return step(store, fact, { now, newId, policy });
    } catch (error) {
      // Failing the poll would hold up the whole repository for one bad record.
      if (!(error instanceof UnreadableRecord) || !("id" in fact) || fact.type === "deferred") throw error;
      return decide({ type: "deferred", id: fact.id, fact }, now);
    }
  }

  /** Saves facts with all that follows from them, and `also`, in one transaction. Only then does anything act on it. */
  function commit(facts: Fact[], also?: () => void): void {
    const save = (raw: Fact) => {
      if ("id" in raw && store.seen(raw.id)) return [];
      const fact = redactAll(raw, secrets());
      const now = clock.now();
      const changes = decide(fact, now);
      return [{ changes, rows: store.save(fact, changes, now) }];
    };
    let saved: ReturnType<typeof save>;
    try {
      saved = store.transaction(() => {
        also?.();
        return facts.flatMap(save);
      });
    } catch (error) {
      logger.error("store.failed", { error: messageOf(error) });
      health.fail("store", "store", error);
      throw error;
    }
    health.clear("store");
    for (const { changes, rows } of saved) {
      if (changes.threads.length > 0 || changes.tickets.some(wantsOtherChecks)) followed = null;
      for (const lane of changes.cancelled) lanes.cancel(lane);
      if (running) for (const row of rows) lanes.add(inSteadyTime(row));
      for (const { level, event, ticket, thread, fields } of changes.happenings) {
        logger[level](event, { ticket: ticket ?? undefined, thread: thread ?? undefined, ...fields });
      }
    }
    if (!listeners.isEmpty) listeners.emit(saved.flatMap(({ changes }) => eventsIn(changes, store)));
    if (saved.length > 0) changed.notify();
  }

  let knownCauses = "";
  function announceHealth(): void {
    if (listeners.isEmpty) return;
    const current = router.health();
    if (healthCauses(current) === knownCauses) return;
    knownCauses = healthCauses(current);
    listeners.emit([healthEvent(current, clock.now())]);
  }
  changed.subscribe(guarded(announceHealth, logger));

  function inSteadyTime(row: EffectRow): EffectRow {
    return { ...row, dueAt: row.dueAt + steady.now() - clock.now() };
  }

  /** The clock may have been set since a row was stored. So only a timer keeps its time, and an attempt counts as just made. */
  function inherit(row: EffectRow): EffectRow {
    const dueAt = row.effect.type === "wait" ? inSteadyTime(row).dueAt : 0;
    return { ...row, dueAt, triedAt: row.triedAt && steady.now(), inherited: true };
  }

  function perform(row: EffectRow, signal: AbortSignal): Promise<void> {
    const finish = (result: Fact | null) => commit(result ? [result] : [], () => store.finishEffect(row.id));
    return runEffect(row, deps, finish, signal);
  }

  const intake: Intake = {
    position: (key) => store.position(key),
    seen: (id) => store.seen(id),
    followed: () => {
      followed ??= LIVE_STATUSES.flatMap((status) => store.ticketIds(status))
        .flatMap((id) => store.ticket(id) ?? [])
        .flatMap(followedBy);
      return followed;
    },
    commit: (facts, positions) =>
      commit(facts, () => {
        for (const [key, value] of Object.entries(positions)) store.setPosition(key, value);
      }),
  };
  const commitIf = (allowed: boolean, fact: Fact): boolean => {
    if (allowed) commit([fact]);
    return allowed;
  };

  async function runUntil(signal: AbortSignal): Promise<void> {
    commit([{ type: "routerStarted" }]);
    running = true;
    source.attach?.(router, signal);
    for (const row of store.effects()) lanes.add(inherit(row));
    for (const { message } of store.unreadable?.() ?? []) logger.error("store.unreadable", { error: message });
    const polling = feeds.map((feed) => feed.run());
    await new ChangeSignal().next(signal).catch(() => {});
    running = false;
    for (const feed of feeds) feed.stop();
    await Promise.all([lanes.close(), ...polling]);
  }

  const router: Router = {
    run(signal) {
      // A second set of polls and effects would do everything twice.
      if (running) return Promise.reject(new Error("This router is running already. Await its `run` before the next."));
      const own = new AbortController();
      const stop = () => own.abort();
      // Not `AbortSignal.any`: Node 20 collects an `AbortSignal.timeout` to which only that refers, and it never fires.
      signal.addEventListener("abort", stop, { signal: own.signal });
      if (signal.aborted) stop();
      closing = own;
      stopped = runUntil(own.signal);
      return stopped;
    },
    async listening() {
      await Promise.all(feeds.map((feed) => feed.read([], Infinity, closing.signal)));
    },
    async close() {
      // Only a running router can reach its workers.
      if (!running) router.run(new AbortController().signal).catch(() => {});
      try {
        await endWorkers(deps);
      } finally {
        closing.abort();
        await stopped;
      }
    },
    wake(name) {
      for (const feed of feeds) if (name === undefined || feed.name === name) feed.wake();
    },
    stop(ticket, by) {
      store.salvageTicket?.(ticket);
      return commitIf(store.ticket(ticket)?.ended === null, { type: "stopAsked", ticket, by });
    },
    retry: (ticket) => commitIf(store.ticket(ticket)?.status === "waiting", { type: "retryAsked", ticket }),
    park: () => void commit([{ type: "parkRequested" }]),
    setPaused: (paused) => commit([{ type: "pauseSet", paused }]),
    state: () => store.router(),
    health: () => healthOf(router.problems()),
    problems: () =>
      redactAll([...listProblems(store, health.failures(), clock.now()), ...(source.holds?.() ?? [])], secrets()),
    feeds: () =>
      redactAll(
        feeds.map(({ name, polledAt, error }) => ({ feed: name, polledAt, error })),
        secrets(),
      ),
    quota: () => source.quota?.() ?? null,
    async diff(id, signal) {
      const ticket = store.ticket(id);
      return (ticket && (await source.diff?.(ticket, signal))) ?? null;
    },
    transcriptFile: (ticket) => host.transcriptFile(ticket),
    redact: (text) => redact(text, secrets()),
    history: store,
    subscribe: (listener) => changed.subscribe(guarded(listener, logger)),
    onEvent: (listener) => listeners.add(guarded(listener, logger)),
  };
  return router;
}

function followedBy({ thread, pull, borrowsBranch, checksHandled }: Ticket): ReturnType<Intake["followed"]> {
  const checked = checksHandled.digest ?? undefined;
  if (!pull) return [borrowsBranch ? { thread, bound: true, checked } : { thread, bound: false }];
  return [
    { thread, bound: false },
    { thread: pull, bound: true, checked },
  ];
}

function redacting(logger: Logger, secrets: () => Iterable<string>): Logger {
  const at =
    (level: keyof Logger): Logger["info"] =>
    (event, fields = {}) =>
      logger[level](event, redactAll(fields, secrets()));
  return { info: at("info"), warn: at("warn"), error: at("error") };
}
