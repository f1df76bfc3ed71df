import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runAgent } from "../../packages/agents/src/index.ts";
import { play } from "../../packages/testkit/src/index.ts";
import { describeWith } from "../support/needs.ts";
import { ready } from "../support/stage.ts";
import { needs } from "../support/tools.ts";
import { setWorkshop } from "../support/workshop.ts";

describeWith([needs.agents, needs.sandbox], "one task in a folder", () => {
  test("S-79 runAgent gives pi's report and cost, keeps to the folder, the budget and the signal, and leaves nothing", async () => {
    const { directory, settings, model } = await setWorkshop({ agent: "pi" });
    const folder = join(directory, "project");
    mkdirSync(folder);
    const stop = new AbortController();
    model.script = play([
      [/Write/, { bash: "echo hello > made; echo hello > ../outside" }, ready("Written.")],
      [/Loop/, ...Array(50).fill({ bash: "true" })],
      [/Hang/, { bash: "true" }, () => new Promise(() => stop.abort())],
    ]);
    const run = (prompt, more) => runAgent({ settings, folder, prompt, ...more });
    const [written, looped, stopped, late] = await Promise.all([
      run("Write"),
      run("Loop", { budget: { cost: 0.01 } }),
      run("Hang", { signal: stop.signal }),
      run("Loop", { budget: { minutes: 0.0001 } }),
    ]);

    expect(written).toEqual({
      outcome: "ready",
      text: "Written.",
      usage: { cost: expect.closeTo(0.009, 6), tokens: 2200 },
    });
    expect([readFileSync(join(folder, "made"), "utf8"), existsSync(join(directory, "outside"))]).toEqual([
      "hello\n",
      false,
    ]);
    expect(looped).toMatchObject({ outcome: "halted", usage: { tokens: 3300 } });
    expect(stopped).toMatchObject({
      outcome: "interrupted",
      usage: { tokens: expect.toSatisfy((tokens) => tokens >= 1100) },
    });
    expect(late.outcome).toBe("halted");
    await Promise.all([
      expect(run("Loop", { onUsage: () => JSON.parse("thrown") })).rejects.toThrow("thrown"),
      expect(run("Loop", { onTranscript: () => Promise.reject(new Error("rejected")) })).rejects.toThrow("rejected"),
    ]);
    expect(readdirSync(join(settings.home, "temporary"))).toEqual([]);
    await expect(run("Write", { folder: join(directory, "missing") })).rejects.toThrow(/missing/);
  });
});
