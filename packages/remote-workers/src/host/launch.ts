/** From nothing to a worker that has greeted the router. */
import type { WorkerDelay } from "@superagent/engine";
import { LINK_VERSION, versionMismatch } from "@superagent/worker";
import type { Telemetry } from "../envelope.ts";
import type { Connection } from "../nostr/connection.ts";
import { pause } from "../pause.ts";
import type { Capacity } from "./capacity.ts";
import { isStopping, type TicketChannel } from "./channel.ts";
import type { DeployResult } from "./deployer.ts";

/** For so long after a worker has gone, a provider may still see it running, and so start nothing. */
const STALE_MS = 15_000;
const GREETING_FRESH_MS = 3000;
/** As long as a provider that reports no delays would wait (P-23). */
const START_LIMIT_MS = 570_000;
const QUOTA_RETRY_MS = 15_000;
const TICK_MS = 500;
const NO_GREETING =
  "The worker was deployed twice, and did not greet the router. Check that it can reach RELAY_URL, and that the image starts superagent-worker.";

export interface LaunchDeps {
  channel: TicketChannel;
  connection: Connection;
  capacity: Capacity;
  greetingMs: number;
  /** What the worker's program comes from, for the message about another version. */
  image: string;
  relayError(): Error;
  deploy(): Promise<DeployResult>;
  onDelay(delay: WorkerDelay): void;
}

/** Tries again whenever room may have come free, for as long as this router's own workers hold the quota. */
async function waitForQuota({ capacity, deploy }: LaunchDeps, signal: AbortSignal): Promise<DeployResult> {
  for (let triedAt = performance.now(); ; ) {
    signal.throwIfAborted();
    capacity.makeWay();
    await pause(2 * TICK_MS, signal);
    signal.throwIfAborted();
    if (capacity.isOurs && !capacity.isFreeing && performance.now() - triedAt < QUOTA_RETRY_MS) continue;
    const result = await deploy();
    triedAt = performance.now();
    if (result.details.delay !== "quota") capacity.markTaken();
    if (result.details.delay !== "quota" || !capacity.isOurs) return result;
  }
}

async function deployWithinQuota(deps: LaunchDeps, signal: AbortSignal): Promise<DeployResult> {
  const { capacity, channel } = deps;
  const result = await deps.deploy();
  if (result.details.delay !== "quota") return result;
  capacity.starting.delete(channel);
  if (!capacity.isOurs) return result;
  signal.throwIfAborted();
  deps.onDelay({
    reason: "The quota for workers is full, so it waits for another ticket's worker to leave.",
    isFault: false,
  });
  const aborted = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  return Promise.race([aborted, capacity.queue(() => waitForQuota(deps, signal))]);
}

/** Resolves once the provider says that the key's instance runs. */
async function deployUntilRunning(deps: LaunchDeps, signal: AbortSignal): Promise<void> {
  for (let since: number | undefined; ; ) {
    const { error, details } = await deployWithinQuota(deps, signal);
    if (details.delay) deps.channel.save();
    signal.throwIfAborted();
    if (error === null) return;
    since ??= performance.now();
    if (!details.delay || details.delay === "quota" || performance.now() - since > START_LIMIT_MS)
      throw new Error(error);
    deps.capacity.starting.add(deps.channel);
    deps.onDelay({ reason: error, isFault: details.delay !== "starting" });
    if (details.delay === "unschedulable") deps.capacity.makeWay();
    await pause(TICK_MS, signal);
    signal.throwIfAborted();
  }
}

/** Deploys until it gives up. Its caller aborts the signal when a worker greets. */
async function keepDeploying(deps: LaunchDeps, signal: AbortSignal): Promise<never> {
  const { channel, connection, greetingMs } = deps;
  for (let deploys = 0; deploys < 2; ) {
    const deployedAt = performance.now();
    // The last worker may be heard leaving only now, after the deploy has taken it for a running one.
    const mayBeStale = () => deployedAt - channel.vacatedAt < Math.min(STALE_MS, greetingMs);
    await deployUntilRunning(deps, signal);
    // Only time on a working relay counts.
    for (
      let waited = 0;
      waited < (mayBeStale() ? 2000 : greetingMs);
      waited += connection.readySince === null ? 0 : TICK_MS
    ) {
      await pause(TICK_MS, signal);
      signal.throwIfAborted();
    }
    if (mayBeStale()) continue;
    if (channel.record.mayStillRun) {
      channel.record.mayStillRun = false;
      channel.addStandby();
    } else deploys++;
  }
  throw new Error(NO_GREETING);
}

async function awaitGreeting(deps: LaunchDeps, signal: AbortSignal): Promise<Telemetry> {
  const { channel, capacity } = deps;
  const done = new AbortController();
  const greeted = new Promise<Telemetry>((resolve) => {
    channel.listener = (telemetry) => {
      // One that has worked for a router already is from before a restore. It cannot begin again, and is sent away.
      if (telemetry.acknowledged) channel.retire(telemetry.startNonce);
      else if (telemetry.lifecycle && !isStopping(telemetry)) resolve(telemetry);
    };
  });
  const { unclaimed } = channel;
  if (unclaimed && performance.now() - unclaimed.at < GREETING_FRESH_MS) channel.listener?.(unclaimed);
  capacity.starting.add(channel);
  const stop = AbortSignal.any([signal, done.signal]);
  try {
    // A worker can greet before its provider has seen it run.
    return await Promise.race([
      greeted,
      pause(0)
        .then(() => stop.throwIfAborted())
        .then(() => keepDeploying(deps, stop)),
    ]);
  } finally {
    done.abort();
    capacity.starting.delete(channel);
    channel.listener = null;
  }
}

/** Returns the greeting of a fresh worker that speaks this router's version of the link. */
export async function launchWorker(deps: LaunchDeps, signal: AbortSignal): Promise<Telemetry> {
  const { channel, connection } = deps;
  for (let waited = 0; connection.readySince === null; waited += 50) {
    if (waited > deps.greetingMs) throw deps.relayError();
    await pause(50, signal);
    signal.throwIfAborted();
  }
  const greeting = await awaitGreeting(deps, signal);
  const { linkVersion = 1, startNonce } = greeting;
  Object.assign(channel.record, { isPending: false, mayStillRun: false });
  channel.unclaimed = null;
  if (linkVersion === LINK_VERSION) return greeting;
  // A retired start is dismissed at its next greeting.
  channel.retire(startNonce);
  throw new Error(versionMismatch(deps.image, linkVersion));
}
