/** A `config.env` from pi-superagent, with the built program. */
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { surprisesIn } from "../../apps/superagent/src/doctor/surprises.ts";
import { loadConfiguration } from "../../apps/superagent/src/settings/load.ts";
import { setStage } from "../support/stage.ts";
import { temporaryDirectory } from "../support/tools.ts";

function write(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { mode: 0o755 });
}

test("doctor names the settings that meant something else there, and still passes", async () => {
  const settings = {
    PREPARE: "git clone git@github.com:acme/widgets . && npm ci",
    BLOCKED: "gh,ssh",
    ALLOWED: "team-*",
  };
  const { code, stdout } = await (await setStage({ settings })).cli("doctor");
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/! PREPARE makes a checkout.*\n! BLOCKED does not turn.*\n! ALLOWED has team-\*/),
  ]);
});

test("pi's own MCP servers are named, and ordinary settings are not", () => {
  const HOME = temporaryDirectory();
  const settings = {
    GITHUB_REPO: "a/b",
    PREPARE: "git submodule update && npm ci",
    BLOCKED: "gh release",
    ALLOWED: "ada",
  };
  const env = Object.fromEntries(Object.entries(settings).map(([name, value]) => [`PI_SUPERAGENT_${name}`, value]));
  const surprises = (more = {}) => surprisesIn(loadConfiguration({ HOME, ...env, ...more }));
  expect(surprises()).toEqual([]);
  write(join(HOME, ".pi/agent/mcp.json"), "{}");
  expect(surprises()).toEqual([expect.stringContaining("MCP servers")]);
});
