import type { V1Pod } from "@kubernetes/client-node";
import { agentState, classify, condition, isFinished, permanentPullFailure } from "./classify.ts";
import { byName, type Cluster, RefusedError } from "./cluster.ts";
import { type Desired, isOurs, podName, secretsNamedBy } from "./objects.ts";

async function secretIsMissing(cluster: Cluster, pod: V1Pod | undefined): Promise<boolean> {
  if (!pod || agentState(pod).waiting?.reason !== "CreateContainerConfigError") return false;
  return (await cluster.secrets(byName(secretsNamedBy(pod)[0]))).items.length === 0;
}

/** Why the Pod that this call created, or lost the race to, will never run. */
function startFailure(pod: V1Pod | undefined, isBroken: boolean): string {
  if (pod?.status?.reason)
    return `its node did not run it (${condition(pod)}). Lower the requests or make room on the node, then deploy again.`;
  if (pod && isFinished(pod))
    return `the agent ended at once (${condition(pod)}). See \`kubectl logs ${pod.metadata?.name}\`, and check that the image holds the harness.`;
  const cause = isBroken ? ": its Secret is missing or its image name is invalid" : "";
  return `it did not start (${condition(pod)}${cause}). Deploy again.`;
}

/**
 * Brings one key to one running Pod, and returns its name (K-15 to K-28). It creates at most once. After that it only
 * watches and reports, so that two calls never replace each other's Pods. `observed` is given each reading of the Pod.
 */
export async function reconcile(
  cluster: Cluster,
  desired: Desired,
  observed: (pod: V1Pod | undefined) => void = () => {},
): Promise<string> {
  const name = podName(desired.pubkey);
  const ownSecret = desired.secret.metadata?.name ?? "";
  const failure = (why: string) => new Error(`${name}: ${why}`);
  let attempt: "none" | "lost" | "made" = "none";

  async function dropOwnSecret(): Promise<void> {
    const [secret] = (await cluster.secrets(byName(ownSecret))).items;
    if (secret) await cluster.remove("secrets", secret);
  }

  for (let refusal: RefusedError | undefined; ; ) {
    const { items, version } = await cluster.pods(byName(name));
    const [pod] = items;
    if (attempt === "lost") {
      // If our first create succeeded but its reply was lost, the retry got AlreadyExists for our own Pod.
      if (!pod || !secretsNamedBy(pod).includes(ownSecret)) await dropOwnSecret();
      attempt = "made";
    }
    if (pod && !isOurs(pod, desired.pubkey)) {
      throw failure(
        "a Pod of that name exists, but it is another key's or lacks this provider's marks. It was left alone: delete it, or use another namespace.",
      );
    }
    observed(pod);
    const state = classify(pod, desired.intent, await secretIsMissing(cluster, pod));
    if (state === "started") return name;

    if (attempt === "none" && state === "absent") {
      // The Secret's name is unique to this call, so AlreadyExists can only come from a retry of this request.
      await cluster.create("secrets", desired.secret);
      // A full quota refuses before the name is checked, so a refusal may also mean that another call has won.
      const created = await cluster.create("pods", desired.pod).catch((error: unknown) => {
        if (!(error instanceof RefusedError)) throw error;
        refusal = error;
        return false;
      });
      attempt = created ? "made" : "lost";
    } else if (attempt === "none" && pod && (state === "finished" || state === "broken" || state === "outdated")) {
      await cluster.remove("pods", pod);
    } else if (state === "pending" || state === "outdated" || (attempt === "none" && state === "terminating")) {
      const why = pod && permanentPullFailure(pod);
      if (why) throw failure(`its image cannot be pulled: ${why}, then deploy again.`);
      await cluster.changed(byName(name), version);
    } else throw refusal ?? failure(startFailure(pod, state === "broken"));
  }
}
