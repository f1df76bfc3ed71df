/** What a Pod's state means. No I/O. */
import type { V1ContainerState, V1Pod } from "@kubernetes/client-node";
import type { DeployDelay } from "@superagent/provider-protocol";
import { KEYS } from "./objects.ts";

type PodState = "terminating" | "absent" | "finished" | "started" | "broken" | "pending" | "outdated";

/** Admission may have added other containers. */
export function agentState({ status }: V1Pod): V1ContainerState {
  return status?.containerStatuses?.find(({ name }) => name === "agent")?.state ?? {};
}

export function isFinished(pod: V1Pod): boolean {
  return (
    pod.status?.phase === "Succeeded" || pod.status?.phase === "Failed" || agentState(pod).terminated !== undefined
  );
}

/** The seven cases, K-16 to K-22, in order. `secretIsMissing` must come from a current read. */
export function classify(pod: V1Pod | undefined, intent: string, secretIsMissing: boolean): PodState {
  if (pod?.metadata?.deletionTimestamp) return "terminating";
  if (!pod) return "absent";
  if (isFinished(pod)) return "finished";
  const { running, waiting } = agentState(pod);
  if (running) return "started";
  if (secretIsMissing || waiting?.reason === "InvalidImageName") return "broken";
  return pod.metadata?.annotations?.[KEYS.intent] === intent ? "pending" : "outdated";
}

const PERMANENT_PULL_FAILURES: [RegExp, string][] = [
  [
    /(?<![\w:.-])40[13](?![\w.-])|unauthorized|denied|authentication required/,
    "the registry refuses access. Set service_account to one that has a pull secret",
  ],
  [/manifest[ _]unknown|not found|repository does not exist/, "the registry does not have it. Correct image"],
  [
    /no match for platform|no matching manifest/,
    "it is not built for the node's architecture. Use a multi-architecture image",
  ],
];

/** K-35: why waiting for this Pod's image is pointless, if it is. */
export function permanentPullFailure(pod: V1Pod): string | undefined {
  const { reason, message = "" } = agentState(pod).waiting ?? {};
  if (reason !== "ErrImagePull" && reason !== "ImagePullBackOff") return undefined;
  return PERMANENT_PULL_FAILURES.findLast(([sign]) => sign.test(message.toLowerCase()))?.[1];
}

/** K-23. A container's own messages are left out, since they can hold credentials. */
export function condition(pod: V1Pod | undefined): string {
  if (!pod) return "there is no Pod";
  if (pod.metadata?.deletionTimestamp) return "the Pod is being deleted";
  // The kubelet's own reason, such as OutOfcpu or Evicted, says more than the container's state.
  if (pod.status?.reason) return [pod.status.reason, pod.status.message?.trim()].filter(Boolean).join(": ");
  const { waiting, terminated } = agentState(pod);
  if (terminated) return `${terminated.reason}, exit code ${terminated.exitCode}`;
  const unmet = pod.status?.conditions?.find(({ status, reason }) => status === "False" && reason);
  if (waiting?.reason) return waiting.reason;
  return unmet ? [unmet.reason, unmet.message].filter(Boolean).join(": ") : (pod.status?.phase ?? "Pending");
}

/** What holds up a Pod that has not started. */
export function delayOf(pod: V1Pod | undefined): DeployDelay {
  if (pod?.status?.conditions?.some(({ reason }) => reason === "Unschedulable")) return "unschedulable";
  const reason = pod && agentState(pod).waiting?.reason;
  return reason && reason !== "ContainerCreating" && reason !== "PodInitializing" ? "blocked" : "starting";
}
