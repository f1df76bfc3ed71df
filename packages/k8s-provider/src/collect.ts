/** Removing what is no longer needed (K-31 to K-33). Ages come from the API server's clock alone. */
import type { V1Pod } from "@kubernetes/client-node";
import { agentState, delayOf, isFinished } from "./classify.ts";
import type { Cluster } from "./cluster.ts";
import { isOurs, KEYS, type KubeObject, MANAGER, secretsNamedBy } from "./objects.ts";

/** Twice a deploy's time limit. A younger Secret or starting Pod may belong to a deploy that is under way. */
const ORPHAN_SECONDS = 1200;

interface Scope {
  labelSelector: string;
  owns(object: KubeObject): boolean;
  /** `now` is the API server's time. */
  isDue(pod: V1Pod, now: number | null): boolean;
  /** At most so many Pods go in one pass. */
  limit?: number;
}

const timeOf = (time: Date | string | undefined): number => new Date(time ?? Number.NaN).getTime();

/** NaN, and so never old enough, when either time is unknown. */
function secondsBetween(then: number, now: number | null): number {
  return ((now ?? Number.NaN) - then) / 1000;
}

/** An evicted or rejected Pod may have no container that ended. */
function finishedAt(pod: V1Pod): number {
  const changes = pod.status?.conditions?.map(({ lastTransitionTime }) => lastTransitionTime) ?? [];
  const times = [agentState(pod).terminated?.finishedAt, ...changes, pod.metadata?.creationTimestamp].map(timeOf);
  return Math.max(...times.filter(Number.isFinite));
}

const hasNeverStarted = (pod: V1Pod): boolean => !isFinished(pod) && !agentState(pod).running;

async function collect(cluster: Cluster, { labelSelector, owns, isDue, limit }: Scope): Promise<string[]> {
  const [secrets, pods] = await Promise.all([cluster.secrets({ labelSelector }), cluster.pods({ labelSelector })]);
  const due = pods.items.filter((pod) => owns(pod) && !pod.metadata?.deletionTimestamp && isDue(pod, pods.now));
  const removed: V1Pod[] = [];
  for (const pod of due.slice(0, limit)) if (await cluster.remove("pods", pod)) removed.push(pod);

  const freed = new Set(removed.flatMap(secretsNamedBy));
  const removedIds = new Set(removed.map(({ metadata }) => metadata?.uid));
  const inUse = (all: V1Pod[]) =>
    new Set(all.filter(({ metadata }) => !removedIds.has(metadata?.uid)).flatMap(secretsNamedBy));
  const isOld = ({ metadata }: KubeObject) =>
    secondsBetween(timeOf(metadata?.creationTimestamp), secrets.now) >= ORPHAN_SECONDS;
  const nameOf = ({ metadata }: KubeObject) => metadata?.name ?? "";
  const usedByOurs = inUse(pods.items);
  const candidates = secrets.items.filter(
    (secret) => owns(secret) && !usedByOurs.has(nameOf(secret)) && (freed.has(nameOf(secret)) || isOld(secret)),
  );
  // A Pod that has lost our labels may still name one.
  const used = candidates.length > 0 ? inUse((await cluster.pods({})).items) : usedByOurs;
  const names = removed.map((pod) => `pod/${nameOf(pod)}`);
  for (const secret of candidates)
    if (!used.has(nameOf(secret)) && (await cluster.remove("secrets", secret))) names.push(`secret/${nameOf(secret)}`);
  return names;
}

function collectForKey(cluster: Cluster, pubkey: string, isDue: Scope["isDue"]): Promise<string[]> {
  const labelSelector = `${KEYS.pubkey}=${pubkey.slice(0, 32)},${KEYS.managedBy}=${MANAGER}`;
  return collect(cluster, { labelSelector, owns: (object) => isOurs(object, pubkey), isDue });
}

/** Removes one key's finished Pod with its Secret, and its old orphan Secrets. Returns what it removed. */
export function collectGarbage(cluster: Cluster, pubkey: string): Promise<string[]> {
  return collectForKey(cluster, pubkey, isFinished);
}

/** The same for a Pod that its host no longer waits for. One that has started is never deleted. */
export function removeNeverStarted(cluster: Cluster, pubkey: string): Promise<string[]> {
  return collectForKey(cluster, pubkey, hasNeverStarted);
}

/** Removes the finished and never-started Pods that were marked as prunable, once their keep time has passed. */
export function prune(
  cluster: Cluster,
  { limit, keepSeconds, except }: { limit?: number; keepSeconds?: number; except?: string } = {},
): Promise<string[]> {
  return collect(cluster, {
    labelSelector: `${KEYS.prune},${KEYS.managedBy}=${MANAGER}`,
    limit,
    owns(object) {
      const pubkey = object.metadata?.annotations?.[KEYS.fullPubkey] ?? "";
      return pubkey !== except && isOurs(object, pubkey);
    },
    isDue(pod, now) {
      const keep = keepSeconds ?? Number(pod.metadata?.labels?.[KEYS.prune] || Number.NaN);
      if (isFinished(pod)) return secondsBetween(finishedAt(pod), now) >= keep;
      const age = secondsBetween(timeOf(pod.metadata?.creationTimestamp), now);
      return hasNeverStarted(pod) && age >= keep && (delayOf(pod) !== "starting" || age >= ORPHAN_SECONDS);
    },
  });
}
