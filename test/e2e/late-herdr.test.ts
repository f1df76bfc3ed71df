import { join } from "node:path";
import { expect, test } from "vitest";
import { play, startHerdr } from "../../packages/testkit/src/index.ts";
import { whenDone } from "../support/cleanup.ts";
import { ready, setStage } from "../support/stage.ts";

test("S-34 a router that started before herdr uses it once it is there, and status says so", async () => {
  const stage = await setStage({ settings: { WORKERS: "auto" } });
  stage.env.HERDR_SOCKET_PATH = join(stage.directory, "herdr.sock");
  stage.model.script = play([[/The task/, ready("Done.")]]);
  await stage.start();
  expect(stage.health().workers).not.toBe("herdr");
  const herdr = await startHerdr(stage.env.HERDR_SOCKET_PATH, stage.env);
  whenDone(() => herdr.close());
  stage.repo.openIssue("maintainer", "The task");
  await stage.notice(1, /^Done/);
  expect(herdr.panes.map(({ tabLabel }) => tabLabel)).toContain("#1 · The task");
  await expect.poll(() => stage.health().workers).toBe("herdr");
});
