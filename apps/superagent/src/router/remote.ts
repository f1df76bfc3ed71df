import { dirname } from "node:path";
import { portableSettings } from "@superagent/agents";
import { messageOf, SetupError } from "@superagent/engine";
import { completeConfig, providerInfo } from "@superagent/provider-protocol";
import { createRemoteHost, type RemoteHostOptions } from "@superagent/remote-workers";
import { HttpsProxyAgent } from "https-proxy-agent";
import type { Configuration } from "../settings/load.ts";
import { readStatus } from "./health.ts";
import type { BuiltHost, HostOptions } from "./hosts.ts";
import { authorities, proxyTo } from "./network.ts";

/** The provider's own defaults suit a desktop: a new namespace each time, and two idle hours. */
const KUBERNETES_DEFAULTS = { namespace: "superagent-workers", inactivity_seconds: 600 };

/** How to reach someone else's relay from a company's network. */
export function relaySocket(url: string, env: Configuration["env"]): RemoteHostOptions["relaySocket"] {
  const ca = authorities(env);
  const proxy = proxyTo(url.replace(/^ws/, "http"), env);
  return { ca, agent: proxy ? new HttpsProxyAgent(proxy, { ca }) : undefined };
}

export async function buildRemoteHost(
  { settings, state, env }: Configuration,
  { agent, agentFor, source, logger, directory }: HostOptions,
): Promise<BuiltHost> {
  const { WORKERS: name, RELAY_LISTEN: relayListen } = settings;
  const provider = {
    id: name.slice("provider:".length),
    env,
    hostDirectory: dirname(process.argv[1] ?? ""),
    cwd: state.directory,
  };
  const isKubernetes = ["kubernetes", "superagent-kubernetes"].includes(provider.id);
  const given: Record<string, unknown> = { ...(isKubernetes && KUBERNETES_DEFAULTS), ...settings.PROVIDER_CONFIG };
  const failWith = (fix: string) => (error: unknown) => Promise.reject(new SetupError(messageOf(error), fix));
  const { config_schema } = await providerInfo(provider).catch(
    failWith(isKubernetes ? "Run `buzz-backend-kubernetes install`." : "Install that provider, or correct WORKERS."),
  );
  // The schema's defaults are dropped: its namespace is new at each start, which would scatter a ticket's Pods, and its
  // image does not hold our worker.
  const properties = Object.fromEntries(
    Object.entries(config_schema.properties ?? {}).map(([field, { type }]) => [field, { type }]),
  );
  const providerConfig = await Promise.resolve()
    .then(() => completeConfig({ ...config_schema, properties }, given))
    .catch(failWith("Correct PI_SUPERAGENT_PROVIDER_CONFIG."));

  const host = await createRemoteHost({
    provider,
    providerConfig,
    logger,
    relayListen,
    relaySocket: relayListen ? undefined : relaySocket(settings.RELAY_URL ?? "", env),
    relayUrl: settings.RELAY_URL ?? "",
    relayIsRunning: directory !== undefined && readStatus(state).workers === name,
    directory: directory ?? state.directory,
    keysDirectory: state.relay,
    agent: portableSettings(agent, settings.WORKER_ENV ?? []),
    agentFor: agentFor && ((...given) => portableSettings(agentFor(...given), settings.WORKER_ENV ?? [])),
    silenceMs: settings.WORKER_SILENCE * 1000,
    orphanMs: settings.ORPHAN_HOURS * 3_600_000,
    graceMs: settings.GRACE * 1000,
    cloneToken: source.cloneToken,
  }).catch(failWith("Check PI_SUPERAGENT_RELAY_LISTEN and PI_SUPERAGENT_PROVIDER_CONFIG."));
  return { name, host, secrets: host.secrets, close: host.close };
}
