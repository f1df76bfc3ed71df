import { existsSync } from "node:fs";
import type { AgentSettings } from "@superagent/agents";
import { checkDiskSpace } from "@superagent/herdr-workers";
import { DEFAULT_REGISTRIES, type Limits, type NetworkRules } from "@superagent/sandbox";
import type { Configuration } from "../settings/load.ts";
import type { Report } from "./report.ts";

function describeNetwork({ open, hosts, ports, upstream }: NetworkRules): string {
  const further = hosts.filter((host) => !DEFAULT_REGISTRIES.includes(host));
  const proxy = upstream.https ?? upstream.http;
  return [
    `agents reach ${[open ? "any public host" : "the common package registries", ...further].join(", ")}`,
    ports.length > 0 && `forwarded ports: ${ports.join(", ")}`,
    proxy && `through your proxy at ${proxy.replace(/^.*(@|\/\/)/, "")}`,
  ]
    .filter(Boolean)
    .join("; ");
}

function describeLimits(limits: Limits | undefined): string {
  const amounts = {
    memory: `${((limits?.memoryBytes ?? 0) / 1e9).toFixed(1)} GB of memory`,
    CPU: `${limits?.cpus.toFixed(1)} CPUs`,
    processes: `${limits?.processes} processes`,
  };
  const enforced: string[] = limits?.enforced ?? [];
  const bounded = Object.entries(amounts).flatMap(([name, amount]) => (enforced.includes(name) ? amount : []));
  const unbounded = Object.keys(amounts).filter((name) => !enforced.includes(name));
  const why =
    process.platform === "linux" ? "That needs systemd with cgroup v2, or SANDBOX_CGROUPS." : "Only Linux has cgroups.";
  const lines = [
    bounded.length > 0 ? `each worker may use ${bounded.join(", ")}` : "none",
    ...(unbounded.length > 0 ? [`Not bounded: ${unbounded.join(", ")}. ${why}`] : []),
  ];
  return lines.join("\n! ");
}

/** Says what the sandbox allows on this machine. That it holds was tested when the agent was started. */
export async function checkMachine(
  report: Report,
  { settings, state }: Configuration,
  { sandbox }: AgentSettings,
): Promise<void> {
  if (settings.WORKERS.startsWith("provider:")) return;
  await report.check("network", () => (sandbox ? describeNetwork(sandbox.network) : "not restricted (SANDBOX=off)"));
  await report.check("limits", () => (sandbox ? describeLimits(sandbox.limits) : "none (SANDBOX=off)"));
  const folder = existsSync(settings.WORKTREES) ? settings.WORKTREES : state.directory;
  await report.check("disk", () => `${checkDiskSpace(folder, settings.MIN_FREE_GB * 1e9)} free`);
}
