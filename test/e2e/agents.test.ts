/** The same duties for every agent. `TEST_AGENTS=claude,gemini` tries others that are on the PATH. */
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { checkAgent, createJudge, installFiles } from "../../packages/agents/src/index.ts";
import { play } from "../../packages/testkit/src/index.ts";
import { Worker } from "../../packages/worker/src/index.ts";
import { until } from "../support/cleanup.ts";
import { describeWith } from "../support/needs.ts";
import { gate, ready, run } from "../support/stage.ts";
import { needs } from "../support/tools.ts";
import { setWorkshop, signal } from "../support/workshop.ts";

const question = { system: "You are the judge for superagent.", prompt: "## The newest event\nDo it" };

async function setUp(agent, cues, options = {}) {
  const workshop = await setWorkshop({
    agent,
    choices: { prices: { scripted: { input: 3, output: 15 } } },
    ...options,
  });
  workshop.model.script = play(cues);
  const checkout = await workshop.fetch();
  const events = [];
  const messages = [];
  const say = (text) => messages.push({ seq: messages.length + 1, text, images: [] }) && [...messages];
  const settled = () => events.filter(({ type }) => type === "settled");
  const start = (more) => {
    const worker = new Worker({
      id: crypto.randomUUID(),
      directory: join(workshop.directory, "ticket"),
      terminal: null,
      progressMs: 10,
      emit: (event) => events.push(event),
      transcript() {},
      ...more,
    });
    worker.departure.then((departure) => departure.kind === "left" || events.push({ type: "settled", departure }));
    const leave = () => worker.dismiss("now") ?? worker.departure;
    onTestFinished(leave);
    const take = (command) =>
      worker.take({ command, setup: { agent: workshop.settings, prepare: null, graceMs: 30_000, parkedMs: 600_000 } });
    const run = async (text) => {
      const before = settled().length;
      take({ type: "run", run: before + 1, checkout, messages: say(text) });
      await expect.poll(() => settled().length).toBe(before + 1);
      return settled().at(-1);
    };
    return { run, leave, take, steer: (text) => take({ type: "steer", messages: say(text) }) };
  };
  const heard = () =>
    workshop.model.requests
      .at(-1)
      .messages.map(({ text }) => text)
      .join("\n");
  return { ...workshop, start, events, heard };
}

for (const agent of process.env.TEST_AGENTS?.split(",") ?? ["pi", "codex", "scripted"]) {
  describeWith(agent === "scripted" ? [] : needs.agents, agent, () => {
    test("S-16 S-17 it takes a follow-up mid-run, reports, counts its usage, and resumes in a new process", async () => {
      const step = gate({ bash: "echo working" });
      const { start, heard, events } = await setUp(agent, [
        [/third-word/, { text: "Prose only." }],
        [/second-word/, { bash: "true" }, ready("Both.")],
        [/first-word/, step, { bash: "sleep 1" }],
      ]);
      const worker = start();
      const first = worker.run("first-word");
      await expect.poll(() => step.reached).toBe(1);
      worker.steer("second-word");
      setTimeout(step.open, 300);
      expect(await first).toMatchObject({ read: 2, outcome: { kind: "report", report: { summary: "Both." } } });
      const usage = events.flatMap(({ usage }) => usage ?? []);
      expect({ tokens: usage.some(({ tokens }) => tokens > 0), cost: usage.some(({ cost }) => cost > 0) }).toEqual({
        tokens: true,
        cost: agent !== "scripted",
      });
      await worker.leave();
      expect(await start().run("third-word")).toMatchObject({ read: 3, outcome: { kind: "silent" } });
      expect(
        ["first-word", "second-word", "nobody at the keyboard"].map((word) => heard().split(word).length - 1),
      ).toEqual([1, 1, 1]);
    });

    if (agent !== "scripted")
      test("S-69 the transcript has each command with its outcome, and both ends of long output", async () => {
        const long = 'for n in $(seq 500); do printf "\\033[31mline $n %060d\\n" 0; done; exit 3';
        const piTools = [
          { tool: "write", input: { path: "a.txt", content: "old\n" } },
          { tool: "edit", input: { path: "a.txt", edits: [{ oldText: "old", newText: "new" }] } },
          { tool: "write", input: { path: "/etc/refused", content: "x" } },
          { tool: "edit", input: { path: 7 } },
        ];
        const steps = [{ bash: "echo fine" }, { bash: long }, ...(agent === "pi" ? piTools : [])];
        const { start } = await setUp(agent, [[/first-word/, ...steps]]);
        const entries = [];
        await start({ transcript: (entry) => entries.push(entry) }).run("first-word");
        const [fine, failed, ...more] = entries
          .filter(({ role }) => role === "tool")
          .map(({ call }) => entries.find((entry) => entry.role === "result" && entry.call === call));
        expect(fine).toMatchObject({ failed: false, text: expect.stringContaining("fine") });
        expect(failed).toMatchObject({
          failed: true,
          text: expect.stringMatching(/^line 1 .*left out.*line 500 .*code 3$/s),
        });
        if (agent !== "pi") return;
        expect(more).toMatchObject([
          { failed: false, diff: expect.stringContaining("+old") },
          { failed: false, diff: expect.stringContaining("-old\n+new") },
          { failed: true, text: expect.stringContaining("only inside your workspace") },
          { failed: true, text: expect.stringContaining("edits") },
        ]);
      });

    if (agent !== "scripted")
      test("S-36 it reads the repository's instructions, though it starts long before they are checked out", async () => {
        const files = Object.fromEntries(["AGENTS", "CLAUDE", "GEMINI"].map((name) => [`${name}.md`, "house-rule"]));
        const { start, model } = await setUp(agent, [[/first-word/, ready("Done.")]], { repository: { files } });
        await start({ fetch: (checkout) => sleep(5000, checkout) }).run("first-word");
        expect(JSON.stringify(model.requests.at(-1))).toContain("house-rule");
      });

    test("S-20 a checkout that fails while it starts is a failed launch, and leaves no process", async () => {
      const { start, model } = await setUp(agent, []);
      const id = crypto.randomUUID();
      const isLeft = async () => (await run("ps", ["axeww"])).stdout.includes(`SUPERAGENT_WORKER=${id}`);
      const fetch = () => until("the agent's process", isLeft).then(() => Promise.reject(new Error("No route.")));
      expect(await start({ id, fetch }).run("first-word")).toMatchObject({
        departure: { kind: "failed", error: "No route." },
      });
      expect([await isLeft(), model.requests]).toEqual([false, []]);
    });

    test("S-22 it stops when interrupted, and runs again", async () => {
      const step = gate({ text: "Never." });
      const worker = (
        await setUp(agent, [
          [/second-word/, ready("Done.")],
          [/first-word/, step],
        ])
      ).start();
      const first = worker.run("first-word");
      await expect.poll(() => step.reached).toBe(1);
      worker.take({ type: "interrupt" });
      expect(await first).toMatchObject({ outcome: { kind: "interrupted" } });
      expect(await worker.run("second-word")).toMatchObject({ outcome: { kind: "report" } });
    });

    test("S-11 as the judge it gives a verdict, in a fresh conversation each time", async () => {
      const { settings, model } = await setUp(agent, []);
      for (const _ of [1, 2])
        expect(await createJudge({ settings }).ask(question, signal)).toMatchObject({ kind: "accept" });
      expect(model.requests.at(-1).messages.filter(({ role }) => role === "assistant")).toEqual([]);
    });

    if (process.env.TEST_AGENTS) return;
    test.each([
      [401, "Invalid API key", "login"],
      [429, "Usage limit reached", "limited"],
    ])("S-20 S-22 a %i from the model is told apart", async (status, error, kind) => {
      const { start, model, settings } = await setUp(agent, []);
      model.script = () => ({ status, error });
      expect(await start().run("first-word")).toMatchObject({ outcome: { kind } });
      expect(await createJudge({ settings }).ask(question, signal)).toMatchObject({ kind });
    });
  });
}

describeWith(needs.agents, "pi in particular", () => {
  test("S-11 the judge has no tools, and reads nothing that an agent may have planted", async () => {
    const { settings, model, directory } = await setUp("pi", []);
    for (const name of ["AGENTS.md", "SYSTEM.md", "APPEND_SYSTEM.md"])
      writeFileSync(join(directory, "agents/logins/.pi/agent", name), "planted");
    await createJudge({ settings }).ask(question, signal);
    expect(model.requests).toMatchObject([{ tools: [] }]);
    expect(JSON.stringify(model.requests)).not.toContain("planted");
  });

  test("S-14 a judge that hangs, or answers nonsense, gives an error and never an ignore", async () => {
    const { settings, model } = await setUp("pi", []);
    model.script = () => ({ text: "I would rather ignore this." });
    expect(await createJudge({ settings }).ask(question, signal)).toMatchObject({
      kind: "error",
      error: expect.stringContaining("no verdict"),
    });
    model.script = () => new Promise(() => {});
    expect(await createJudge({ settings, timeoutMs: 2000 }).ask(question, signal)).toMatchObject({
      kind: "error",
      error: expect.stringContaining("no answer"),
    });
  });

  test("S-20 with no key at all, both worker and judge say that a login is missing", async () => {
    const { start, settings } = await setUp("pi", []);
    Object.assign(settings.files, { "models.json": '{"providers":{}}', "settings.json": "{}" });
    installFiles(settings);
    expect(await start().run("first-word")).toMatchObject({ outcome: { kind: "login" } });
    expect(await createJudge({ settings }).ask(question, signal)).toMatchObject({ kind: "login" });
  });

  test("S-30 even with no sandbox, its tools write only in the workspace, and it may neither delegate nor run what is blocked", async () => {
    const steps = [];
    const { start, directory, heard, model } = await setUp("pi", [], {
      choices: { sandbox: false, blocked: ["uname", "git push"] },
    });
    const outside = join(directory, "outside");
    mkdirSync(outside);
    symlinkSync(join(outside, "linked"), join(directory, "dangling"));
    steps.push({ bash: `ln -s ${outside} out; ln -s ${directory}/dangling dangling` });
    for (const path of [`${outside}/a`, "~/b", `file://${outside}/c`, "out/d", "dangling", "../e", "inside.txt"])
      steps.push({ tool: "write", input: { path, content: "x" } });
    steps.push(
      ...["uname", "/bin/uname -a", "git push origin", "git status --short", "pi --version"].map((bash) => ({ bash })),
    );
    model.script = play([[/first-word/, ...steps]]);
    await start().run("first-word");
    expect([
      heard().split("only inside your workspace.").length - 2,
      existsSync(join(directory, "ticket/workspace/inside.txt")),
    ]).toEqual([6, true]);
    expect(heard()).toMatch(
      /uname: this command is blocked.*uname is blocked.*git: this command is blocked.*\?\? inside\.txt.*pi: you may not hand work/s,
    );
    expect(heard()).toContain("This machine is shared");
  });
});

describeWith(needs.sandbox, "an agent that a version manager installed", () => {
  test("S-31 is found inside the sandbox, though the PATH leads to it through a link in a hidden place", async () => {
    const { settings, directory } = await setWorkshop();
    mkdirSync(join(directory, "version/bin"), { recursive: true });
    writeFileSync(join(directory, "version/bin/an-agent"), "#!/bin/sh\n", { mode: 0o755 });
    symlinkSync("version", join(directory, "current"));
    const env = { ...settings.env, PATH: `${directory}/current/bin:${settings.env.PATH}` };
    await expect(checkAgent({ ...settings, agent: "acp:an-agent", env })).resolves.toBeUndefined();
  });
});
