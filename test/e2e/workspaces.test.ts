/** A workspace's start and end, through the built program. */
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, test } from "vitest";
import { until, whenDone } from "../support/cleanup.ts";
import { commit, setStage } from "../support/stage.ts";

test("S-36 when a workspace with unpushed work is removed, `show` names the bundle", async () => {
  const dropped = { report: { status: "cancelled", summary: "Not wanted." } };
  const stage = await setStage({
    cues: [[/The task/, commit("new.txt", "hi"), dropped]],
    settings: { KEEP_WORKTREES: 0 },
  });
  await stage.start();
  stage.repo.openIssue("maintainer", "The task");
  await stage.notice(1, /dropped/);
  const bundle = join(stage.state, "saved", `${stage.ticket().id}.bundle`);
  await until("the workspace to go", () => !existsSync(stage.workspace()));
  expect([existsSync(bundle), (await stage.cli("show", "1")).stdout]).toEqual([true, expect.stringContaining(bundle)]);
});

test("S-22 set-up counts against MAX_MINUTES, so a submodule's silent server cannot hold a ticket", async () => {
  const sockets = [];
  const silent = createServer((socket) => sockets.push(socket.on("error", () => {}).resume()));
  await once(silent.listen(0, "127.0.0.1"), "listening");
  whenDone(() => silent.close());
  const stage = await setStage({ settings: { MAX_MINUTES: 0.05, SANDBOX: "off" } });
  const url = `http://127.0.0.1:${silent.address().port}/lib.git`;
  const link = (git) => git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},lib`);
  stage.repo.git.commit("main", { ".gitmodules": `[submodule "lib"]\npath = lib\nurl = ${url}\n` }, link);
  await stage.start();
  stage.repo.openIssue("maintainer", "The task");
  await stage.notice(1, /used its budget/, 45_000);
  await until("git to hang up", () => sockets.every(({ destroyed }) => destroyed));
  expect([stage.ticket().waiting.reason, stage.ticket().usage.ms >= 3000, stage.conversation()]).toEqual([
    "budget",
    true,
    "",
  ]);
});
