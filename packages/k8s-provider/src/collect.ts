/** Removing what is no longer needed (K-31 to K-33). Ages come from the API server's clock alone. */
import type { V1Pod } from "@kubernetes/client-node";
import { agentState, isFinished } from "./classify.ts";
import type { Cluster } from "./cluster.ts";
import { isOurs, KEYS, type KubeObject, MANAGER, secretsNamedBy } from "./objects.ts";

/** Twice a deploy's time limit: a younger Secret may belong to a call that has yet to create its Pod. */
const ORPHAN_SECONDS = 1200;

interface Scope {
  labelSelector: string;
  owns(object: KubeObject): boolean;
  /** How long a finished Pod stays, in seconds. Null is not at all, whatever the clock says. */
  keepSeconds(object: KubeObject): number | null;
  /** At most so many Pods go in one pass. */
  limit: number;
}

/** Not a number, and so never old enough, when either time is unknown. */
function secondsBetween(then: Date | string | undefined, now: number | null): number {
  return ((now ?? Number.NaN) - Date.parse(String(then))) / 1000;
}

async function collect(cluster: Cluster, { labelSelector, owns, keepSeconds, limit }: Scope): Promise<string[]> {
  const [secrets, pods] = await Promise.all([cluster.secrets({ labelSelector }), cluster.pods({ labelSelector })]);
  const isDue = (pod: V1Pod): boolean => {
    const keep = keepSeconds(pod);
    const changes = pod.status?.conditions?.map(({ lastTransitionTime }) => String(lastTransitionTime)).sort();
    return (
      keep === null ||
      secondsBetween(
        agentState(pod).terminated?.finishedAt ?? changes?.at(-1) ?? pod.metadata?.creationTimestamp,
        pods.now,
      ) >= keep
    );
  };
  const removed: V1Pod[] = [];
  for (const pod of pods.items
    .filter((one) => owns(one) && isFinished(one) && !one.metadata?.deletionTimestamp && isDue(one))
    .slice(0, limit)) {
    if (await cluster.remove("pods", pod)) removed.push(pod);
  }

  const freed = new Set(removed.flatMap(secretsNamedBy));
  const inUse = (all: V1Pod[]) =>
    new Set(
      all.filter((pod) => !removed.some(({ metadata }) => metadata?.uid === pod.metadata?.uid)).flatMap(secretsNamedBy),
    );
  const isOld = (secret: KubeObject) =>
    secondsBetween(secret.metadata?.creationTimestamp, secrets.now) >=
    Math.max(ORPHAN_SECONDS, keepSeconds(secret) ?? 0);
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

/** One key's finished Pod with its Secret, and its old orphan Secrets. Returns what it removed. */
export function collectGarbage(cluster: Cluster, pubkey: string): Promise<string[]> {
  const labelSelector = `${KEYS.pubkey}=${pubkey.slice(0, 32)},${KEYS.managedBy}=${MANAGER}`;
  return collect(cluster, {
    labelSelector,
    owns: (object) => isOurs(object, pubkey),
    keepSeconds: () => null,
    limit: Infinity,
  });
}

/** The same for every key whose deploy marked it as prunable, once its keep time has passed. */
export function prune(
  cluster: Cluster,
  { limit = Infinity, keepSeconds }: { limit?: number; keepSeconds?: number } = {},
): Promise<string[]> {
  return collect(cluster, {
    labelSelector: `${KEYS.prune},${KEYS.managedBy}=${MANAGER}`,
    owns: (object) => isOurs(object, object.metadata?.annotations?.[KEYS.fullPubkey] ?? ""),
    keepSeconds: ({ metadata }) => keepSeconds ?? Number(metadata?.labels?.[KEYS.prune] || Number.NaN),
    limit,
  });
}
