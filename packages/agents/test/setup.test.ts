import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryDirectory } from "../../../test/support/tools.ts";
import { agentSettings, checkAgent } from "../src/index.ts";

test("a pi that lacks an option that we use is called too old, with the fix", async () => {
  const HOME = temporaryDirectory();
  mkdirSync(join(HOME, "bin"));
  writeFileSync(join(HOME, "bin/pi"), "#!/bin/sh\necho --no-extensions --no-skills --no-prompt-templates\n", {
    mode: 0o755,
  });
  const env = { HOME, PATH: `${HOME}/bin:${process.env.PATH}` };
  await expect(
    checkAgent(agentSettings({ agent: "pi", env, home: join(HOME, "agents"), sandbox: false })),
  ).rejects.toMatchObject({
    message: expect.stringMatching(/too old/),
    fix: expect.stringContaining("Node 22.19"),
  });
});
