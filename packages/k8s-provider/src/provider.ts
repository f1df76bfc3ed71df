import { randomBytes } from "node:crypto";
import type { V1Pod } from "@kubernetes/client-node";
import type { Deployment, Provider } from "@superagent/provider-protocol";
import { condition, delayOf, isFinished } from "./classify.ts";
import { type Cluster, QuotaError } from "./cluster.ts";
import { collectGarbage, prune, removeNeverStarted } from "./collect.ts";
import { type Config, configSchema, parseConfig } from "./config.ts";
import { desiredObjects, isOurs, podName } from "./objects.ts";
import { reconcile } from "./reconcile.ts";

/** Keeps a deploy's share of the pruning short. */
const MAX_PRUNED_PER_DEPLOY = 10;

export interface KubernetesOptions {
  /** For `KUBECONFIG`, `HOME` and the proxy variables, and for credential plugins. */
  env: Record<string, string | undefined>;
  version: string;
  /** Prefills the host's form. */
  defaultImage?: string;
  /** Is told of failures that do not fail a deploy. */
  warn?(message: string): void;
}

/** The client is loaded late: every deploy begins with an `info` in a process of its own, which does not need it. */
async function connect({ env, context, namespace }: PruneOptions, signal: AbortSignal) {
  const [{ loadAccess }, { connectCluster }] = await Promise.all([import("./kubeconfig.ts"), import("./api.ts")]);
  const access = await loadAccess(env, context);
  const chosen = namespace ?? access.namespace;
  if (!chosen) throw new Error("The kubeconfig's context names no namespace. Give one with --namespace.");
  return connectCluster(access.config, async () => (await loadAccess(env, context)).config, chosen, signal);
}

/** Calls back with how the key's finished Pod ended, when it is deleted: nothing else would remember. */
function notingRemovals(cluster: Cluster, pubkey: string, note: (ending: string) => void): Cluster {
  return {
    ...cluster,
    async remove(kind, object) {
      const isGone = await cluster.remove(kind, object);
      if (isGone && kind === "pods" && isOurs(object, pubkey) && isFinished(object)) note(condition(object));
      return isGone;
    },
  };
}

async function deploy(deployment: Deployment<Config>, { env, version, warn }: KubernetesOptions): Promise<string> {
  const { pubkey, config, environment } = deployment;
  const name = podName(pubkey);
  const generation = randomBytes(4).toString("hex");
  const variables = environment({ generation, inactivitySeconds: config.inactivitySeconds });
  const desired = desiredObjects(pubkey, generation, config, variables, version);
  const report = config.reportAfterSeconds === undefined ? () => {} : deployment.report;
  const reportIsDue = new AbortController();
  const signal = AbortSignal.any([deployment.signal, reportIsDue.signal]);
  const connected = await connect({ ...config, env }, signal);
  const cluster = notingRemovals(connected, pubkey, (replaced) => report({ replaced }));
  if (config.withdraw) {
    await removeNeverStarted(cluster, pubkey);
    report({ withdrawn: true });
    throw new Error(`${name}: withdrawn, as provider_config asks.`);
  }

  const warnOf = (error: Error) => warn?.(`Clean-up failed: ${error.message}`);
  let latest: { pod: V1Pod | undefined } | undefined;
  let timer: NodeJS.Timeout | undefined;
  try {
    await connected.ensureNamespace();
    await collectGarbage(cluster, pubkey).catch(warnOf);
    const pruning = prune(cluster, { limit: MAX_PRUNED_PER_DEPLOY, except: pubkey }).catch(warnOf);
    await reconcile(cluster, desired, (pod) => {
      latest = { pod };
      if (!pod) report({ wasAbsent: true });
      // The time starts once there is a Pod, so that a slow API server cannot cut every attempt short of creating one.
      if (pod && config.reportAfterSeconds !== undefined)
        timer ??= setTimeout(() => reportIsDue.abort(), config.reportAfterSeconds * 1000);
    });
    await pruning;
    return name;
  } catch (error) {
    if (error instanceof QuotaError) report({ delay: "quota" });
    if (!signal.aborted) throw error;
    const why = latest ? condition(latest.pod) : "the cluster did not answer";
    if (deployment.signal.aborted)
      throw new Error(
        `${name}: startup not confirmed in time (${why}). Nothing was removed: mend the cause or wait, then deploy again.`,
      );
    report({ delay: delayOf(latest?.pod) });
    throw new Error(`${name} has not started (${why}).`);
  } finally {
    clearTimeout(timer);
  }
}

/** The Kubernetes binding, for `serveProvider`. */
export function kubernetesProvider(options: KubernetesOptions): Provider<Config> {
  return {
    name: "kubernetes",
    version: options.version,
    description: "Runs each agent as a Pod in a Kubernetes namespace",
    configSchema: () => configSchema(options.defaultImage),
    parseConfig,
    deploy: (deployment) => deploy(deployment, options),
  };
}

export interface PruneOptions extends Pick<KubernetesOptions, "env"> {
  context?: string;
  /** The context's own, by default. */
  namespace?: string;
  /** In place of the keep time that each Pod was given. */
  keepSeconds?: number;
}

/** Removes a namespace's prunable Pods that have finished or never started, and their Secrets. Returns their names. */
export async function pruneNamespace(options: PruneOptions, signal: AbortSignal): Promise<string[]> {
  return prune(await connect(options, signal), { keepSeconds: options.keepSeconds });
}
