import { randomBytes } from "node:crypto";
import type { Provider } from "@superagent/provider-protocol";
import { collectGarbage, prune } from "./collect.ts";
import { type Config, configSchema, parseConfig } from "./config.ts";
import type { Env } from "./kubeconfig.ts";
import { desiredObjects, podName } from "./objects.ts";
import { reconcile } from "./reconcile.ts";

/** Keeps a deploy's share of the pruning short. */
const MAX_PRUNED_PER_DEPLOY = 10;

/** Every deploy begins with an `info` in a process of its own, which has no use for the client's libraries. */
async function client() {
  return { ...(await import("./kubeconfig.ts")), ...(await import("./api.ts")) };
}

export interface KubernetesOptions {
  /** For `KUBECONFIG` and `HOME`, and for credential plugins. */
  env: Env;
  version: string;
  /** Prefills the host's form. */
  defaultImage?: string;
  /** Hears of failures that do not fail a deploy. */
  warn?(message: string): void;
}

/** The Kubernetes binding, for `serveProvider`. */
export function kubernetesProvider({ env, version, defaultImage, warn }: KubernetesOptions): Provider<Config> {
  return {
    name: "kubernetes",
    version,
    description: "Runs each agent as a Pod in a Kubernetes namespace",
    configSchema: () => configSchema(defaultImage),
    parseConfig,
    async deploy({ pubkey, config, environment, signal }) {
      const generation = randomBytes(4).toString("hex");
      const desired = desiredObjects(
        pubkey,
        generation,
        config,
        environment({ generation, inactivitySeconds: config.inactivitySeconds }),
        version,
      );
      const { loadAccess, connectCluster } = await client();
      const signIn = () => loadAccess(env, config.context);
      const cluster = connectCluster(await signIn(), signIn, config.namespace, signal);
      const warned = (error: Error) => warn?.(`Clean-up failed: ${error.message}`);
      let latest = "the cluster did not answer";
      try {
        await cluster.ensureNamespace();
        await collectGarbage(cluster, pubkey).catch(warned);
        const pruning = prune(cluster, { limit: MAX_PRUNED_PER_DEPLOY }).catch(warned);
        const name = await reconcile(cluster, desired, (condition) => {
          latest = condition;
        });
        await pruning;
        return name;
      } catch (error) {
        if (!signal.aborted) throw error;
        throw new Error(
          `${podName(pubkey)}: startup not confirmed in time (${latest}). Nothing was removed: mend the cause or wait, then deploy again.`,
        );
      }
    },
  };
}

export interface PruneOptions extends Pick<KubernetesOptions, "env"> {
  context?: string;
  /** The context's own, by default. */
  namespace?: string;
  /** In place of the keep time that each Pod was given. */
  keepSeconds?: number;
}

/** Removes a namespace's prunable, finished Pods and their Secrets. Returns their names. */
export async function pruneNamespace(
  { env, context, namespace, keepSeconds }: PruneOptions,
  signal: AbortSignal,
): Promise<string[]> {
  const { loadAccess, connectCluster } = await client();
  const signIn = () => loadAccess(env, context);
  const access = await signIn();
  const chosen = namespace ?? access.namespace;
  if (!chosen) throw new Error("The kubeconfig's context names no namespace. Give one with --namespace.");
  return prune(connectCluster(access, signIn, encodeURIComponent(chosen), signal), { keepSeconds });
}
