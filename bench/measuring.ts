import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

export const RUNS = Number(process.env.BENCH_RUNS ?? 7);
export const IDLE_MS = Number(process.env.BENCH_IDLE_MINUTES ?? 10) * 60_000;

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Each side measures once a turn, and gives its figure. The first turn only warms both up. */
export async function interleave(ours, baseline, runs = RUNS) {
  const figures = { ours: [], baseline: [] };
  for (let turn = 0; turn <= runs; turn++) {
    figures.ours.push(await ours(turn));
    figures.baseline.push(await baseline(turn));
  }
  return { ours: median(figures.ours.slice(1)), baseline: median(figures.baseline.slice(1)) };
}

/** A process's RSS, in MiB. */
export function ownMemory(pid) {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024;
}

/** Of a process and its children, in MiB. */
export function residentMemory(pid) {
  const children = execFileSync("sh", ["-c", `pgrep -P ${pid} || true`], { encoding: "utf8" })
    .split("\n")
    .filter(Boolean);
  return children.reduce((sum, child) => sum + residentMemory(child), ownMemory(pid));
}
