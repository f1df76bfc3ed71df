import { spawnSync } from "node:child_process";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { describeWith } from "../../../test/support/needs.ts";
import { needs } from "../../../test/support/tools.ts";
import { launch } from "../src/index.ts";

describeWith(needs.sandbox, "a sandbox that is killed while it starts", () => {
  test("S-23 leaves no process, and its output ends", async () => {
    const seconds = `20.${process.pid}`;
    const args = ["--ro-bind", "/", "/", "--unshare-all", "--die-with-parent", "sleep", seconds];
    for (let round = 0; round < 60; round++) {
      const { child, end } = launch({ command: "bwrap", args, env: { PATH: process.env.PATH }, cwd: "/" }, "pipe");
      await Promise.all([text(child.stdout).catch(() => ""), end(round % 6)]);
    }
    const left = () => spawnSync("pgrep", ["-f", `sleep ${seconds}`], { encoding: "utf8" }).stdout;
    await expect.poll(left, { timeout: 5000 }).toBe("");
  });
});
