/** Upgrades: from the first release, and under a router that is running. */
import { spawn } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createJudge } from "../../packages/agents/src/index.ts";
import { createRouter } from "../../packages/engine/src/index.ts";
import { openStore } from "../../packages/store/src/index.ts";
import { play } from "../../packages/testkit/src/index.ts";
import { describeWith } from "../support/needs.ts";
import { commit, gate, isAlive, ready, run, setStage } from "../support/stage.ts";
import { needs, root, temporaryDirectory, tools } from "../support/tools.ts";
import { setWorkshop } from "../support/workshop.ts";

const released = join(tools, "released");

describeWith([needs.released, needs.agents], "the first release", () => {
  test("S-57 its router is stopped with a running, a parked and an in-review ticket, and this one finishes all three", async () => {
    const working = gate(commit("long.txt", "long"));
    const stage = await setStage({
      agent: "pi",
      cues: [
        [/answer-word/, commit("asked.txt", "asked"), ready("Answered.", { title: "Asked" })],
        [/review-word/, commit("first.txt", "second"), ready("Reviewed.")],
        [/steer-word/, ready("Steered.", { title: "Long" })],
        [/parked-task/, { bash: "echo kept > draft.txt" }, { report: { status: "blocked", summary: "Which one?" } }],
        [/reviewed-task/, commit("first.txt", "first"), ready("First.", { title: "First" })],
        [/running-task/, working, ready("Long.", { title: "Long" })],
      ],
    });
    const { repo, model, state } = stage;
    const old = (...args) =>
      run(process.execPath, [join(released, "apps/superagent/dist/superagent.cjs"), ...args], { env: stage.env });
    expect(await old("start")).toMatchObject({ code: 0 });
    const [parked, reviewed, running] = ["parked-task", "reviewed-task", "running-task"].map(
      (text) => repo.openIssue("maintainer", text).number,
    );
    await stage.notice(parked, /Which one/);
    await stage.notice(reviewed, /First\./);
    await expect.poll(() => working.reached).toBe(1);
    expect(await old("stop")).toMatchObject({ code: 0 });
    const oldWorkers = readdirSync(join(state, "workers")).map((name) =>
      Number(readFileSync(join(state, "workers", name, "pid"), "utf8")),
    );
    expect(oldWorkers.filter(isAlive)).toHaveLength(3);

    await stage.start();
    const ticket = (number) => stage.tickets().find(({ thread }) => thread.number === number);
    repo.comment("maintainer", running, "steer-word");
    repo.comment("maintainer", parked, "answer-word");
    repo.comment("maintainer", reviewed, "review-word");
    await stage.notice(parked, /Answered\./);
    await stage.notice(reviewed, /Reviewed\./);
    await expect.poll(() => ticket(running).messages.due).toBe(2);
    // The run under way is left alone.
    expect([oldWorkers.filter(isAlive).length, working.reached]).toEqual([1, 1]);
    working.open();
    await stage.notice(running, /Steered\./);
    expect(oldWorkers.filter(isAlive)).toEqual([]);

    const file = (number, name) => repo.git.run("show", `${ticket(number).branch}:${name}`);
    expect([file(parked, "draft.txt"), file(reviewed, "first.txt"), file(running, "long.txt")]).toEqual([
      "kept",
      "second",
      "long",
    ]);
    for (const [word, task] of [
      ["answer-word", "parked-task"],
      ["review-word", "reviewed-task"],
      ["steer-word", "running-task"],
    ]) {
      const { messages } = model.requests.find(
        ({ tools, messages }) => tools.length > 0 && messages.at(-1).text.includes(word),
      );
      // The same conversation: the task came before the agent's earlier replies.
      expect([messages[0].text, messages[1].role]).toEqual([expect.stringContaining(task), "assistant"]);
    }
    for (const number of [parked, reviewed, running]) repo.merge("maintainer", ticket(number).pull.number);
    await expect.poll(() => stage.tickets().map(({ ended }) => ended)).toEqual(["merged", "merged", "merged"]);
    expect([parked, reviewed, running].flatMap(stage.notices).join("\n") + stage.log()).not.toMatch(
      /crashed|worker\.failed/,
    );
  }, 240_000);

  test("its examples run unchanged on these libraries", async () => {
    const examples = temporaryDirectory();
    for (const name of ["package.json", "embed", "host", "provider", "source"])
      cpSync(join(released, "examples", name), join(examples, name), { recursive: true });
    symlinkSync(join(root, "examples/node_modules"), join(examples, "node_modules"));
    const { directory, settings, env, model, repo, github, token } = await setWorkshop({ agent: "pi" });
    model.script = play([
      [/folder-task/, commit("new.txt", "hi"), ready("Done.")],
      [/embedded-task/, ready("Embedded.")],
    ]);

    const { inProcessHost } = await import(join(examples, "host/in-process-host.js"));
    const { folderSource } = await import(join(examples, "source/folder-source.js"));
    const [inbox, outbox] = [temporaryDirectory(), temporaryDirectory()];
    const router = createRouter({
      store: openStore(":memory:"),
      source: folderSource({ inbox, outbox, repository: repo.git.directory }),
      judge: createJudge({ settings }),
      host: inProcessHost({ directory, agent: settings }),
    });
    const stop = new AbortController();
    writeFileSync(join(inbox, "task.md"), "folder-task");
    const routing = router.run(stop.signal);
    await expect
      .poll(() => router.history.tickets({ limit: 1 }))
      .toMatchObject([{ ended: "completed", assignment: null }]);
    stop.abort();
    await routing;

    mkdirSync(join(directory, "state"));
    const exchanges = github.record();
    const embedded = spawn(process.execPath, [join(examples, "embed/embed.js"), repo.name, join(directory, "state")], {
      env: { ...env, GITHUB_TOKEN: token, GITHUB_API_URL: github.apiUrl },
    });
    onTestFinished(() => embedded.kill("SIGKILL"));
    let log = "";
    embedded.stdout.on("data", (text) => (log += text));
    await expect.poll(() => exchanges.some(({ path }) => path.includes("/events"))).toBe(true);
    repo.openIssue("robot", "embedded-task");
    await expect
      .poll(() => [repo.comments.at(-1)?.body, log])
      .toEqual([expect.stringContaining("Embedded."), expect.stringContaining("worker.left")]);

    const info = await run(process.execPath, [join(examples, "provider/buzz-backend-local.js")], {
      input: '{"op":"info"}',
    });
    expect(JSON.parse(info.stdout)).toMatchObject({ ok: true });
  });
});

test("S-57 a router and its workers go on when their installed files are replaced", async () => {
  const stage = await setStage({ cues: [[/The task/, commit("new.txt", "hi"), ready("Done.", { title: "New" })]] });
  const installed = temporaryDirectory();
  for (const name of ["package.json", "dist"])
    cpSync(join(root, "apps/superagent", name), join(installed, name), { recursive: true });
  symlinkSync(join(root, "apps/superagent/node_modules"), join(installed, "node_modules"));
  expect(
    await run(process.execPath, [join(installed, "dist/superagent.cjs"), "start"], { env: stage.env }),
  ).toMatchObject({ code: 0 });
  rmSync(join(installed, "dist"), { recursive: true });

  await stage.notice(stage.repo.openIssue("maintainer", "The task").number, /Done\./);
  const page = await fetch(`${stage.health().panelUrl}/page.js`);
  expect([page.status, stage.log()]).toEqual([200, expect.not.stringMatching(/Cannot find module|crashed/)]);
});
