import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { AgentSettings } from "@superagent/agents";
import type { Forges } from "../router/forges.ts";
import { buildHost } from "../router/hosts.ts";
import type { Configuration } from "../settings/load.ts";
import type { Report } from "./report.ts";

async function startWorker(configuration: Configuration, agent: AgentSettings, source: Forges): Promise<string> {
  const directory = mkdtempSync(join(configuration.state.directory, "doctor-"));
  const controller = new AbortController();
  try {
    const { name, host, close } = await buildHost(configuration, { agent, source, directory });
    controller.signal.addEventListener("abort", close);
    const id = crypto.randomUUID().replaceAll("-", "");
    const launch = {
      ticket: id,
      assignment: id,
      label: "doctor",
      repoName: source.feeds[0] ?? "",
      findOnly: false,
    };
    const handle = await host.open(launch, () => {}, controller.signal);
    await handle.dismiss("now");
    const departure = await handle.departure;
    await host.sweep({ ownsWorker: () => false, isLive: () => false, keepsWorkspace: () => true }, controller.signal);
    if (departure.kind !== "left") throw new Error(departure.error);
    return `started one (${name}), and heard from it`;
  } finally {
    controller.abort();
    rmSync(directory, { recursive: true, force: true });
  }
}

/** Starts a worker on the configured host, and dismisses it. */
export async function checkWorkers(
  report: Report,
  configuration: Configuration,
  agent: AgentSettings,
  source: Forges,
): Promise<void> {
  await report.check("workers", () => startWorker(configuration, agent, source));
}
