import { chmodSync, rmSync, statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { type Health, healthEvent, messageOf, RetryLater, type RouterEvent, SetupError } from "@superagent/engine";
import { type Listening, startMetrics } from "@superagent/panel";
import { tryLock } from "@superagent/store/lock";
import { loadConfiguration, problemsIn } from "../settings/load.ts";
import { createState, type Env, statePaths } from "../state.ts";
import { oneLine } from "../terminal.ts";
import { type Assembly, assemble, cannotListen } from "./assemble.ts";
import { HEARTBEAT_MS } from "./health.ts";
import { HealthWriter } from "./health-writer.ts";
import { openLog } from "./log.ts";
import { createNotifier } from "./notify.ts";
import { afterParking } from "./park.ts";
import { refuseBesidePredecessor } from "./predecessor.ts";

const SETUP_RETRY_MS = 5000;
const LOCK_CHECK_MS = 1000;

export interface RunOptions {
  env: Env;
  /** Gets each line of the log. */
  echo?(line: string): void;
  /** Moves the agents' logins and caches out of the state directory. */
  agentsHome?: string;
  onAssembled?(assembly: Assembly): void;
}

/** Aborts once the lock's file is deleted or replaced. A second router could then start, and both would answer each request. */
function abortWhenLockIsLost(file: string, until: AbortSignal): AbortSignal {
  const { ino } = statSync(file);
  const lost = new AbortController();
  const timer = setInterval(
    () => statSync(file, { throwIfNoEntry: false })?.ino === ino || lost.abort(),
    LOCK_CHECK_MS,
  );
  const signal = AbortSignal.any([until, lost.signal]);
  signal.addEventListener("abort", () => clearInterval(timer));
  return signal;
}

/** Holds the state directory and runs a router in it until the signal aborts. What is not set up yet is waited for. */
export async function runRouter({ env, echo, agentsHome, onAssembled }: RunOptions, stop: AbortSignal): Promise<void> {
  const state = statePaths(env);
  createState(state);
  refuseBesidePredecessor(state);
  const release = tryLock(state.lock);
  if (!release) throw new Error(`A router is already running on ${state.directory}. See \`superagent status\`.`);
  const signal = abortWhenLockIsLost(state.lock, stop);
  chmodSync(state.directory, 0o700);
  const logger = openLog(state.log, echo);
  const health = new HealthWriter(state);
  health.write();
  const heartbeat = setInterval(() => health.write(true), HEARTBEAT_MS);
  let metrics: Listening | undefined;
  let notify: (event: RouterEvent) => void = () => {};

  function onNotified(error: string | null): void {
    health.notifyError = error && oneLine(health.assembly?.router.redact(error) ?? error, 500);
    if (signal.aborted) return;
    if (error) logger.warn("notify.failed", { error: health.notifyError });
    health.write();
  }

  async function attempt(closers: (() => void)[]): Promise<void> {
    const configuration = loadConfiguration(env);
    if (agentsHome) configuration.state.agents = agentsHome;
    health.warnings = configuration.warnings;
    notify = createNotifier(configuration, onNotified, signal);
    const { METRICS_LISTEN: address } = configuration.settings;
    if (address)
      metrics ??= await startMetrics({ ...address, router: () => health.assembly?.router ?? null }).catch(
        cannotListen("METRICS_LISTEN"),
      );
    const assembly = await assemble(configuration, logger, closers, signal, () => health.banners());
    const { router, about } = assembly;
    logger.info("router.start", {
      ...about,
      repos: about.repos.join(),
      agent: configuration.settings.AGENT,
      pid: process.pid,
    });
    for (const warning of configuration.warnings) logger.warn("settings.unknown", { warning });
    health.assembly = assembly;
    if (health.startupError) notify(healthEvent(router.health(), Date.now()));
    health.startupError = null;
    closers.push(
      router.subscribe(() => health.write()),
      router.onEvent(notify),
    );
    onAssembled?.(assembly);
    await router.run(afterParking(router, state, signal));
  }

  while (!signal.aborted) {
    const closers: (() => void)[] = [];
    let wait = 0;
    try {
      await attempt(closers);
    } catch (error) {
      const startupError = {
        setup: problemsIn(error),
        failing: error instanceof SetupError ? {} : { start: messageOf(error) },
      } as Health;
      if (!isDeepStrictEqual(startupError, health.startupError)) {
        for (const problem of startupError.setup) logger.error("router.setup", problem);
        if (startupError.failing.start) logger.error("router.failed", { error: startupError.failing.start });
      }
      if (!health.startupError) notify(healthEvent(startupError, Date.now()));
      health.startupError = startupError;
      wait = Math.max(SETUP_RETRY_MS, error instanceof RetryLater ? error.at - Date.now() : 0);
    }
    health.assembly = null;
    for (const close of closers.reverse()) close();
    if (wait > 0) health.write();
    await setTimeout(wait, undefined, { signal }).catch(() => {});
  }
  clearInterval(heartbeat);
  metrics?.close();
  if (stop.aborted) {
    logger.info("router.stop");
    for (const file of [state.health, state.setup]) rmSync(file, { force: true });
  }
  await logger.close();
  release();
  if (!stop.aborted)
    throw new Error(`The router has stopped, because ${state.lock} was removed or moved. Start it again.`);
}
