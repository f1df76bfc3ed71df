import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { describeWith } from "../../../test/support/needs.ts";
import { setUpRemoteHost } from "../../../test/support/remote-host.ts";
import { commit, gate, ready } from "../../../test/support/stage.ts";
import { needs, tools } from "../../../test/support/tools.ts";
import { play } from "../../testkit/src/index.ts";
import { harnessProgram } from "../src/index.ts";

describeWith(needs.released, "the first release's remote worker", () => {
  test("S-57 finishes its run under this router, and is replaced with its work and conversation; its image is a failed launch", async () => {
    const packages = join(tools, "released/packages");
    const { createRemoteHost } = await import(join(packages, "remote-workers/src/index.ts"));
    const { agentSettings, portableSettings } = await import(join(packages, "agents/src/index.ts"));
    const { host, model, checkout, push, settings, env, useProgram, repo } = await setUpRemoteHost();
    const working = gate({ bash: "echo $((6*7)) > draft.txt; git stash -qu" });
    model.script = play([
      [/second/, { bash: "git stash pop -q; cat draft.txt; git add -A; git commit -qm Draft" }, ready("Second.")],
      [/first/, commit("first.txt", "1"), working, ready("First.")],
    ]);
    const outcomes = [];
    const life = new AbortController();
    onTestFinished(() => life.abort());
    const open = (made, assignment, signal = life.signal) =>
      made.open(
        { ticket: "one", assignment, label: "#1" },
        (_, { outcome }) => outcome && outcomes.push(outcome),
        signal,
      );
    const messages = ["the first task", "the second task"].map((text, index) => ({ seq: index + 1, text, images: [] }));
    const run = (number) => ({ type: "run", run: number, checkout, messages: messages.slice(0, number) });

    useProgram(join(packages, "../apps/superagent/dist/harness.js"));
    const agent = portableSettings(agentSettings({ agent: settings.agent, env, home: "", sandbox: false }), []);
    const oldRouter = new AbortController();
    const before = await open(await host(undefined, { agent }, createRemoteHost), "old", oldRouter.signal);
    before.departure.catch(() => {});
    await before.send(1, run(1));
    await expect.poll(() => working.reached).toBe(1);
    oldRouter.abort();

    const made = await host();
    const adopted = await open(made, "old");
    working.open();
    await expect.poll(() => outcomes).toMatchObject([{ report: { summary: "First." } }]);
    expect(await push(outcomes[0].work)).toMatchObject({ pushed: true });
    await adopted.send(2, run(2));
    expect(await adopted.departure).toEqual({ kind: "left" });
    await expect(open(made, "stale")).rejects.toThrow(
      /speaks version 1 of the link, and this program speaks version \d/,
    );

    useProgram(harnessProgram);
    const next = await open(made, "new");
    await next.send(1, run(2));
    await expect.poll(() => outcomes).toHaveLength(2);
    await push(outcomes[1].work);
    await next.dismiss("now");
    const heard = model.requests
      .at(-1)
      .messages.map(({ text }) => text)
      .join("\n");
    expect([heard.split("the first task").length, repo.git.run("show", `${checkout.branch}:draft.txt`)]).toEqual([
      2,
      "42",
    ]);
  });
});
