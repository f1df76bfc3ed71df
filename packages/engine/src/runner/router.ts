import { backOff, silentLogger, systemClock } from "../clock.ts";
import { messageOf, RetryLater } from "../errors.ts";
import type { Effect, EffectRow, Fact } from "../facts.ts";
import type { Intake, Logger } from "../ports.ts";
import { redact, redactAll } from "../redact.ts";
import type { Router, RouterOptions } from "../router-types.ts";
import { defaultPolicy } from "../state.ts";
import { step } from "../step/step.ts";
import { Feed } from "./feed.ts";
import { Lanes } from "./lanes.ts";
import { Performer } from "./performer.ts";
import { Troubles } from "./troubles.ts";
import { Bell } from "./waiting.ts";

/** The part of health, and of the log, to which an effect's failures belong. */
const PARTS: Partial<Record<Effect["type"], string>> = {
  judge: "judge",
  probeLogin: "judge",
  post: "outbox",
  publish: "publish",
};

/** Joins a store, a source, a judge and a worker host. Nothing happens until `run` is called. */
export function createRouter(options: RouterOptions): Router {
  const { store, source, judge, host, clock = systemClock, secrets = () => [] } = options;
  const { tickMs = 5000, keepWorkspaces = 20, newId = () => crypto.randomUUID().replaceAll("-", "") } = options;
  const policy = { ...defaultPolicy, ...options.policy };
  const logger = redacting(options.logger ?? silentLogger, secrets);
  const changed = new Bell();
  const troubles = new Troubles(() => changed.ring());
  const lanes = new Lanes(perform);
  const world = { store, source, judge, host, clock, logger, lanes, troubles, changed, keepWorkspaces };
  const performer = new Performer({ ...world, commit: (fact) => commit([fact]) });
  let running = false;
  let followed: ReturnType<Intake["followed"]> | null = null;

  /** Saves facts with all that follows from them, and `also`, in one transaction. Only then does anything act on it. */
  function commit(facts: Fact[], also?: () => void): void {
    const save = (raw: Fact) => {
      if ("id" in raw && store.seen(raw.id)) return [];
      const fact = redactAll(raw, secrets());
      const now = clock.now();
      const changes = step(store, fact, { now, newId, policy });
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
      troubles.note("store", "store", error);
      throw error;
    }
    troubles.clear("store");
    for (const { changes, rows } of saved) {
      if (changes.threads.length > 0) followed = null;
      for (const lane of changes.cancelled) lanes.cancel(lane);
      if (running) for (const row of rows) lanes.add(row);
      for (const { level, event, ticket, thread, fields } of changes.happenings) {
        logger[level](event, { ticket: ticket ?? undefined, thread: thread ?? undefined, ...fields });
      }
    }
    if (saved.length > 0) changed.ring();
  }

  async function perform(row: EffectRow, signal: AbortSignal): Promise<void> {
    const part = PARTS[row.effect.type] ?? "workers";
    let dueAt = row.dueAt;
    for (let failures = 0; !signal.aborted; ) {
      try {
        // A laptop's timers stand still while it sleeps, so a long wait looks at the clock again.
        while (dueAt > clock.now()) await clock.sleep(Math.min(dueAt - clock.now(), 10 * 60_000), signal);
        const fact = await performer.attempt(row, failures, signal);
        if (!signal.aborted) commit(fact ? [fact] : [], () => store.finishEffect(row.id));
        break;
      } catch (error) {
        if (signal.aborted) break;
        failures++;
        dueAt = error instanceof RetryLater ? error.at : clock.now() + backOff(failures, 500, 60_000);
        logger.warn(`${part}.retry`, { lane: row.lane, failures, error: messageOf(error) });
        troubles.note(`effect:${row.id}`, part, error, failures);
      }
    }
    troubles.clear(`effect:${row.id}`);
  }

  const intake: Intake = {
    position: (key) => store.position(key),
    seen: (id) => store.seen(id),
    followed: () => {
      followed ??= (["queued", "running", "publishing", "waiting", "review"] as const)
        .flatMap((status) => store.ticketIds(status))
        .flatMap((id) => store.ticket(id) ?? [])
        .flatMap(({ thread, pull }) => [{ thread, bound: false }, ...(pull ? [{ thread: pull, bound: true }] : [])]);
      return followed;
    },
    commit: (facts, positions) =>
      commit(facts, () => {
        for (const [key, value] of Object.entries(positions)) store.setPosition(key, value);
      }),
  };
  const feeds = source.feeds.map(
    (name) =>
      new Feed(name, {
        poll: (signal) => source.poll(name, intake, signal),
        tickMs,
        clock,
        logger,
        troubles,
        changed: () => changed.ring(),
      }),
  );

  const commitIf = (allowed: boolean, fact: Fact): boolean => {
    if (allowed) commit([fact]);
    return allowed;
  };

  return {
    async run(signal) {
      commit([{ type: "routerStarted" }]);
      running = true;
      for (const row of store.effects()) lanes.add(row);
      const polling = feeds.map((feed) => feed.run());
      await new Bell().next(signal).catch(() => {});
      running = false;
      for (const feed of feeds) feed.stop();
      await Promise.all([lanes.close(), ...polling]);
    },
    wake(name) {
      for (const feed of feeds) if (name === undefined || feed.name === name) feed.wake();
    },
    stop: (ticket, by) => commitIf(store.ticket(ticket)?.ended === null, { type: "stopAsked", ticket, by }),
    retry: (ticket) => commitIf(store.ticket(ticket)?.status === "waiting", { type: "retryAsked", ticket }),
    setPaused: (paused) => commit([{ type: "pauseSet", paused }]),
    state: () => store.router(),
    health: () => redactAll(troubles.health(store.router()), secrets()),
    feeds: () =>
      redactAll(
        feeds.map(({ name, polledAt, error }) => ({ feed: name, polledAt, error })),
        secrets(),
      ),
    quota: () => source.quota?.() ?? null,
    transcriptFile: (ticket) => host.transcriptFile(ticket),
    redact: (text) => redact(text, secrets()),
    history: store,
    subscribe: (listener) => changed.subscribe(listener),
  };
}

function redacting(logger: Logger, secrets: () => Iterable<string>): Logger {
  const at =
    (level: keyof Logger): Logger["info"] =>
    (event, fields = {}) =>
      logger[level](event, redactAll(fields, secrets()));
  return { info: at("info"), warn: at("warn"), error: at("error") };
}
