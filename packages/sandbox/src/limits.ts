/** Bounds a command's memory, CPU and processes with Linux cgroups, so that a greedy build dies and the machine does not. */
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmdirSync, writeFileSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";
import { join } from "node:path";
import { messageOf, SetupError } from "@superagent/engine";
import which from "which";
import * as z from "zod";
import { namesIn } from "./files/system.ts";

type Env = Record<string, string | undefined>;

export const limitsSchema = z.object({
  memoryBytes: z.number(),
  cpus: z.number(),
  /** Threads count too. */
  processes: z.number(),
  /** Cgroup folders below which each command gets one of its own. */
  cgroups: z.array(z.string()),
  /** Otherwise, what goes before a command to have systemd make the cgroup. */
  systemdRun: z.array(z.string()),
  /** Those of the three that this machine was seen to enforce. */
  enforced: z.array(z.enum(["memory", "CPU", "processes"])),
});
export type Limits = z.infer<typeof limitsSchema>;
type Amounts = Pick<Limits, "memoryBytes" | "cpus" | "processes">;
export type LimitsOptions = Partial<Amounts & Pick<Limits, "cgroups">>;

const CPU_PERIOD_US = 100_000;
const PREFIX = "superagent-";

/** The files of cgroup v2 and v1. A cgroup has those of its own version and controllers. */
function limitFiles({
  memoryBytes,
  cpus,
  processes,
}: Amounts): { name: string; value: string | number; bounds?: Limits["enforced"][number] }[] {
  const quota = Math.round(cpus * CPU_PERIOD_US);
  return [
    { name: "memory.max", value: memoryBytes, bounds: "memory" },
    { name: "memory.swap.max", value: 0 },
    { name: "memory.limit_in_bytes", value: memoryBytes, bounds: "memory" },
    { name: "memory.memsw.limit_in_bytes", value: memoryBytes },
    { name: "cpu.max", value: `${quota} ${CPU_PERIOD_US}`, bounds: "CPU" },
    { name: "cpu.cfs_quota_us", value: quota, bounds: "CPU" },
    { name: "pids.max", value: processes, bounds: "processes" },
  ];
}

function enforcedBy(files: string[], amounts: Amounts): Limits["enforced"] {
  return limitFiles(amounts).flatMap(({ name, bounds }) => (bounds && files.includes(name) ? bounds : []));
}

function removeCgroup(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // Its last processes are still ending. A later command removes it.
  }
}

function createCgroup(parent: string, amounts: Amounts): string {
  for (const name of namesIn(parent)) {
    const owner = new RegExp(`^${PREFIX}(\\d+)-`).exec(name)?.[1];
    if (owner && !existsSync(`/proc/${owner}`)) removeCgroup(join(parent, name));
  }
  const folder = join(parent, `${PREFIX}${process.pid}-${randomUUID()}`);
  try {
    if (!existsSync(join(parent, "cgroup.procs"))) throw new Error("it is no cgroup");
    // In v2, a cgroup has only the controllers that its parent passes down.
    if (existsSync(join(parent, "cgroup.controllers"))) {
      const controllers =
        readFileSync(join(parent, "cgroup.controllers"), "utf8").match(/\b(memory|cpu|pids)\b/g) ?? [];
      writeFileSync(join(parent, "cgroup.subtree_control"), controllers.map((name) => `+${name}`).join(" "));
    }
    mkdirSync(folder);
    for (const { name, value } of limitFiles(amounts))
      if (existsSync(join(folder, name))) writeFileSync(join(folder, name), String(value));
    return folder;
  } catch (error) {
    removeCgroup(folder);
    throw new SetupError(
      `No cgroup can be made in ${parent}: ${messageOf(error)}.`,
      "In SANDBOX_CGROUPS, name only cgroups that you may write and that hold no process.",
    );
  }
}

function systemdRunArguments(version: number, { memoryBytes, cpus, processes }: Amounts): string[] {
  const properties = [
    `MemoryMax=${memoryBytes}`,
    "MemorySwapMax=0",
    `CPUQuota=${Math.round(cpus * 100)}%`,
    `TasksMax=${processes}`,
  ];
  // Otherwise systemd would end the whole scope, agent and all, when the kernel kills one greedy process in it.
  if (version >= 253) properties.push("OOMPolicy=continue");
  return [
    ...(process.getuid?.() === 0 ? [] : ["--user"]),
    ...["--scope", "--quiet", "--collect", ...(version >= 254 ? ["--expand-environment=no"] : [])],
    ...properties.map((property) => `--property=${property}`),
  ];
}

/** Makes one scope to see which controllers systemd gives this user. */
function trySystemd(env: Env, amounts: Amounts): Pick<Limits, "systemdRun" | "enforced"> {
  const none = { systemdRun: [], enforced: [] };
  const program = existsSync("/run/systemd/system") && which.sync("systemd-run", { path: env.PATH, nothrow: true });
  if (!program) return none;
  const run = (command: string, ...args: string[]) =>
    spawnSync(command, args, { env: {}, encoding: "utf8", timeout: 10_000 }).stdout ?? "";
  const version = Number(/\d+/.exec(run(program, "--version"))?.[0]);
  const bus = `XDG_RUNTIME_DIR=${env.XDG_RUNTIME_DIR ?? `/run/user/${process.getuid?.()}`}`;
  const systemdRun = [
    bus,
    program,
    ...systemdRunArguments(version, amounts),
    "--",
    "/usr/bin/env",
    "-u",
    "XDG_RUNTIME_DIR",
  ];
  const files = run(
    "/usr/bin/env",
    ...systemdRun,
    "/bin/sh",
    "-c",
    'ls "/sys/fs/cgroup$(sed -n s/^0:://p /proc/self/cgroup)"',
  );
  const enforced = enforcedBy(files.split("\n"), amounts);
  return enforced.length > 0 ? { systemdRun: ["/usr/bin/env", ...systemdRun], enforced } : none;
}

/** Finds out how this user can have limits here. By default: half the memory, nine tenths of the CPUs, 8,192 processes. */
export function findLimits({ cgroups = [], memoryBytes, cpus, processes }: LimitsOptions, env: Env): Limits {
  const amounts = {
    memoryBytes: Math.round(memoryBytes ?? totalmem() / 2),
    cpus: cpus ?? availableParallelism() * 0.9,
    processes: processes ?? 8192,
  };
  if (cgroups.length === 0) return { ...amounts, cgroups, ...trySystemd(env, amounts) };
  const files = cgroups.flatMap((parent) => {
    const folder = createCgroup(parent, amounts);
    const names = namesIn(folder);
    removeCgroup(folder);
    return names;
  });
  return { ...amounts, cgroups, systemdRun: [], enforced: enforcedBy(files, amounts) };
}

/** What goes before a command on Linux to bound it, and how to tidy up once it has ended. */
export function limitPrefix(limits: Limits | undefined): { prefix: string[]; remove(): void } {
  const folders = limits?.cgroups.map((parent) => createCgroup(parent, limits)) ?? [];
  // The score needs no cgroup: when the machine runs out of memory, the kernel picks from the sandbox first.
  const script = `echo 1000 2>/dev/null >/proc/self/oom_score_adj
while [ "$1" != -- ]; do echo $$ >"$1/cgroup.procs" || exit; shift; done; shift; exec "$@"`;
  return {
    prefix: ["/bin/sh", "-c", script, "sh", ...folders, "--", ...(limits?.systemdRun ?? [])],
    remove: () => folders.forEach(removeCgroup),
  };
}
