import { spawnSync } from "node:child_process";
import { describe } from "vitest";

/** What a suite needs of the machine, and the command that provides it. */
export function need(what, present, enable) {
  return { what, present: Boolean(present), enable };
}

/** A need that not even CI can always meet. Its suite is skipped by name there too, and the run still passes. */
export function optionalNeed(what, present, enable) {
  return need(`${what} (optional)`, present, enable);
}

/** A need that is met when the command runs and exits 0. */
export function needProgram([command, ...args], enable) {
  return need(command, spawnSync(command, args, { stdio: "ignore" }).status === 0, enable);
}

/** `describe`, skipped by name where the machine lacks something. */
export function describeWith(needs, title, body) {
  const missing = [needs].flat().filter(({ present }) => !present);
  if (missing.length === 0) return describe(title, body);
  const advice = missing.map(({ what, enable }) => `${what}: ${enable}`).join("; ");
  return describe.skip(`${title} [needs ${advice}]`, body);
}
