import type { AgentSettings } from "@superagent/agents";
import type { Logger, WorkerHost } from "@superagent/engine";
import { chooseTabs, createLocalHost, type Tabs, tabChoices } from "@superagent/herdr-workers";
import type { Configuration } from "../settings/load.ts";
import type { Forges } from "./forges.ts";
import type { Repositories } from "./repositories.ts";

export interface HostOptions {
  agent: AgentSettings;
  agentFor?: Repositories["agentFor"];
  source: Forges;
  logger?: Logger;
  /** Keeps the doctor's worker apart from the router's. */
  directory?: string;
}

export interface BuiltHost {
  /** Where the newest worker was started, or else where one would have been at start-up. */
  readonly name: string;
  host: WorkerHost;
  secrets(): string[];
  close(): void;
}

function tabArguments({ settings, env }: Configuration, wanted = settings.WORKERS): Parameters<typeof chooseTabs> {
  const herdr = { program: settings.HERDR, session: settings.HERDR_SESSION, workspace: settings.HERDR_WORKSPACE };
  return [wanted as "auto" | Tabs["name"], env, herdr];
}

/** Where a worker would run just now. */
export function tabsFor(configuration: Configuration, wanted?: string): Promise<Tabs> {
  return chooseTabs(...tabArguments(configuration, wanted));
}

export async function buildHost(configuration: Configuration, options: HostOptions): Promise<BuiltHost> {
  const { settings, state } = configuration;
  if (settings.WORKERS.startsWith("provider:"))
    return (await import("./remote.ts")).buildRemoteHost(configuration, options);
  const { agent, agentFor, logger, directory } = options;
  const common = {
    directory: directory ?? state.directory,
    logger,
    agentFor,
    graceMs: settings.GRACE * 1000,
  };
  let { name }: { name: string } = await tabsFor(configuration);
  const tabs = tabChoices(...tabArguments(configuration));
  const routerPaths = directory ? {} : { workspaces: settings.WORKTREES, logFile: state.log };
  const host = createLocalHost({ ...common, ...routerPaths, tabs, agent, minFreeBytes: settings.MIN_FREE_GB * 1e9 });
  const open: WorkerHost["open"] = async (...launch) => {
    const handle = await host.open(...launch);
    if (!handle.adopted) name = handle.place;
    return handle;
  };
  return {
    get name() {
      return name;
    },
    host: { ...host, open },
    secrets: () => [],
    close() {},
  };
}
