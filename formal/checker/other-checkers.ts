/** Checkers that we did not write. Each must find the same number of states as ours, and no error. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { check_spec_with_cfg, initSync } from "tla-checker";

initSync({ module: readFileSync(createRequire(import.meta.url).resolve("tla-checker/tla_checker_bg.wasm")) });

/** Invariants only: it passes a violated `~>` without a word. */
export function withTlaChecker({ source, constants, invariants }) {
  const cfg = [
    "INIT Init",
    "NEXT Next",
    ...constants.map((line) => `CONSTANT ${line}`),
    ...invariants.map((name) => `INVARIANT ${name}`),
  ].join("\n");
  const { success, states_explored, error_type, error_message } = JSON.parse(
    check_spec_with_cfg(source, cfg, "{}", 2_000_000, 10_000, true, false),
  );
  return { states: states_explored, error: success === true ? null : `${error_type}: ${error_message}` };
}

export function withTlc({ name }, jar) {
  const scratch = mkdtempSync(join(tmpdir(), "tlc-"));
  const { stdout, stderr, error } = spawnSync(
    "java",
    ["-cp", jar, "tlc2.TLC", "-metadir", scratch, "-workers", "auto", name],
    { cwd: new URL("..", import.meta.url), encoding: "utf8" },
  );
  rmSync(scratch, { recursive: true, force: true });
  const states = Number(/(\d+) distinct states found, 0 states left on queue\.\s+The depth/.exec(stdout ?? "")?.[1]);
  return { states, error: stdout?.includes("No error has been found") ? null : (error?.message ?? stdout + stderr) };
}
