import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryDirectory } from "../../../test/support/tools.ts";
import { describeJob } from "../src/commands/service.ts";

test.each(["darwin", "linux"])("on %s the job outlasts brew upgrade node, and finds herdr's settings", (platform) => {
  const prefix = temporaryDirectory();
  mkdirSync(join(prefix, "opt/node@22/bin"), { recursive: true });
  writeFileSync(join(prefix, "opt/node@22/bin/node"), "");
  const bin = join(prefix, "Cellar/node@22/22.19.0_1/bin");
  const env = { HOME: "/home/a", PATH: bin, XDG_CONFIG_HOME: "/settings" };
  const [job] = Object.values(describeJob(platform, env, [join(bin, "node"), "/cli.js"]).files);
  expect(job).toContain(join(prefix, "opt/node@22/bin/node"));
  expect(job).not.toContain("Cellar");
  expect(job).toMatch(/XDG_CONFIG_HOME.*\/settings/);
});
