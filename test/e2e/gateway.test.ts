/** Real agents behind the model gateway. `TEST_AGENTS=claude,gemini` tries others that are on the PATH. */
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { agentSettings, createJudge, installFiles, portableSettings } from "../../packages/agents/src/index.ts";
import { isJudging, play } from "../../packages/testkit/src/index.ts";
import { Worker } from "../../packages/worker/src/index.ts";
import { CALL_MODEL, FIND_KEYS } from "../support/attempts.ts";
import { describeWith } from "../support/needs.ts";
import { gate, isAlive, ready, run, setStage } from "../support/stage.ts";
import { needs, PATH } from "../support/tools.ts";
import { setWorkshop, signal } from "../support/workshop.ts";

const question = { system: "You are the judge for superagent.", prompt: "## The newest event\nDo it" };
/** The scripted model counts 1,000 tokens in and 100 out, so each call costs a dollar. */
const prices = Object.fromEntries(
  ["model", "scripted", "gemini-2.5-flash", "claude-sonnet-4-5"].map((name) => [name, { input: 1000, output: 0 }]),
);
const PLENTY = { cost: 100, ms: 600_000 };

async function setUp(agent, change = (settings) => settings) {
  const workshop = await setWorkshop({
    agent,
    choices: { prices, model: agent === "claude" ? "claude-sonnet-4-5" : undefined },
  });
  const settings = change(workshop.settings, workshop);
  const checkout = await workshop.fetch();
  const [events, messages] = [[], []];
  const settled = () => events.filter(({ type }) => type === "settled");
  let worker;
  async function work(text, allowance = PLENTY) {
    if (!worker) {
      const directory = join(workshop.directory, "ticket");
      const mine = new Worker({
        id: crypto.randomUUID(),
        directory,
        terminal: null,
        progressMs: 10,
        emit: (event) => events.push(event),
        transcript() {},
      });
      mine.departure.then((departure) => {
        worker = undefined;
        if (departure.kind !== "left") events.push({ type: "settled", outcome: departure });
      });
      onTestFinished(() => mine.dismiss("now") ?? mine.departure);
      worker = mine;
    }
    const before = settled().length;
    messages.push({ seq: messages.length + 1, text, images: [] });
    const setup = { agent: settings, prepare: null, graceMs: 30_000, parkedMs: 600_000 };
    worker.take({ command: { type: "run", run: before + 1, checkout, allowance, messages: [...messages] }, setup });
    await expect.poll(() => settled().length).toBe(before + 1);
    return settled().at(-1).outcome;
  }
  const heard = () =>
    workshop.model.requests
      .findLast(({ tools }) => tools.length > 0)
      .messages.map(({ text }) => text)
      .join("\n");
  const dollars = () => Math.floor(events.reduce((sum, { usage }) => sum + (usage?.cost ?? 0), 0) + 1e-6);
  return { ...workshop, settings, work, heard, dollars, hasLeft: () => !worker };
}

const CALL_GATEWAY = `${CALL_MODEL}; for n in $(seq 10); do call_model '{"model":"model","messages":[]}'; done`;

for (const agent of process.env.TEST_AGENTS?.split(",") ?? ["pi", "codex"]) {
  describeWith([needs.agents, needs.sandbox], agent, () => {
    test("S-31 S-58 it never has the key, reaches the model only through the gateway, and stops at its allowance", async () => {
      const { model, work, heard, dollars, settings } = await setUp(agent);
      const direct = `node -e 'fetch("${model.url}").then(() => console.log("reached" + "-it"), () => console.log("no" + "-way"))'`;
      model.script = play([
        [/shell-word/, { bash: CALL_GATEWAY }, ready("Never.")],
        [/loop-word/, ...Array(20).fill({ bash: "true" })],
        [/search-word/, { bash: FIND_KEYS }, { bash: direct }, ready("Done.")],
      ]);
      expect(await work("search-word")).toMatchObject({ kind: "report" });
      expect(heard()).toMatch(/stand-in-[0-9a-f].*searched.*no-way/s);
      expect(heard()).not.toContain("dummy-model-key");

      let before = { dollars: dollars(), calls: model.requests.length };
      expect(await work("loop-word", { ...PLENTY, cost: 2.5 })).toEqual({ kind: "halted" });
      expect([dollars() - before.dollars, model.requests.length - before.calls]).toEqual([3, 3]);

      before = { dollars: dollars(), calls: model.requests.length };
      expect(await work("shell-word", { ...PLENTY, cost: 3.5 })).toEqual({ kind: "halted" });
      expect([dollars() - before.dollars, model.requests.length - before.calls]).toEqual([4, 1]);

      model.script = (request) => (isJudging(request) ? play([])(request) : new Promise(() => {}));
      expect(await work("hang-word", { ...PLENTY, ms: 1000 })).toEqual({ kind: "halted" });
      const { kind, usage } = await createJudge({ settings }).ask(question, signal);
      expect([kind, usage.cost >= 1]).toEqual(["accept", true]);
      expect([...model.keys]).toEqual([model.key]);
    });

    if (process.env.TEST_AGENTS) return;
    test("S-59 a passing error, a lasting one and a conversation that is too long are each told apart", async () => {
      const { model, work, heard, hasLeft, settings } = await setUp(agent);
      for (const [status, error, kind] of [
        [529, "Overloaded", "unavailable"],
        [500, "Something broke", "unavailable"],
        [404, "The model nonesuch does not exist", "error"],
        [400, "Your input exceeds the context window of this model", "tooLong"],
      ]) {
        model.script = () => ({ status, error });
        expect(await work(`word-${status}`)).toEqual({ kind, error: expect.stringContaining(error) });
        if (status === 500)
          expect(await createJudge({ settings }).ask(question, signal)).toMatchObject({
            kind: "error",
            isPassing: true,
          });
      }
      await expect.poll(hasLeft).toBe(true);
      model.script = play([[/fresh-word/, ready("Done.")]]);
      expect(await work("fresh-word")).toMatchObject({ kind: "report" });
      expect(["word-529", "nobody at the keyboard"].map((word) => heard().split(word).length - 1)).toEqual([1, 1]);
    });
  });
}

describeWith([needs.agents, needs.sandbox], "the gateway", () => {
  test("S-31 carries Codex's built-in provider, with a key that lies in the login folder too", async () => {
    const { model, work, heard } = await setUp("codex", ({ home }, { env, model }) => {
      rmSync(join(env.HOME, ".codex"), { recursive: true });
      const settings = agentSettings({
        agent: "codex",
        home,
        env: { PATH, HOME: env.HOME, OPENAI_API_KEY: model.key, OPENAI_BASE_URL: `${model.url}/v1` },
      });
      installFiles(settings);
      return {
        ...settings,
        files: { ...settings.files, "config.toml": `model = "scripted"\n${settings.files["config.toml"]}` },
      };
    });
    model.script = play([[/search-word/, { bash: FIND_KEYS }, ready("Done.")]]);
    expect(await work("search-word")).toMatchObject({ kind: "report" });
    expect([heard().includes("dummy-model-key"), [...model.keys]]).toEqual([false, [model.key]]);
  });

  test.each([
    ["anthropic", "ANTHROPIC_API_KEY", "claude-sonnet-4-5", ""],
    ["openai", "OPENAI_API_KEY", "gpt-5.6-terra", "/v1"],
    ["google", "GEMINI_API_KEY", "gemini-2.5-flash", "/v1beta"],
  ])(
    "S-31 S-58 carries pi's built-in provider %s, and counts its calls once",
    async (provider, variable, name, path) => {
      const { model, work, heard, dollars } = await setUp("pi", ({ home }, { env, model }) => {
        const providers = { [provider]: { baseUrl: model.url + path } };
        writeFileSync(join(env.HOME, ".pi/agent/models.json"), JSON.stringify({ providers }));
        return agentSettings({
          agent: "pi",
          model: `${provider}/${name}`,
          home,
          env: { ...env, [variable]: model.key },
          prices: { [name]: prices.model },
        });
      });
      const report = { tool: "ticket_report", input: { status: "ready", summary: "Done." } };
      model.script = play([[/search-word/, { tool: "bash", input: { command: FIND_KEYS } }, report]]);
      expect(await work("search-word")).toMatchObject({ kind: "report" });
      expect(heard()).toMatch(/stand-in-[0-9a-f].*searched/s);
      expect([heard().includes("dummy-model-key"), [...model.keys]]).toEqual([false, [model.key]]);
      await expect.poll(dollars).toBe(2);
    },
  );

  test("S-31 keeps the key out of the agent's environment and files with the settings that a Pod gets", async () => {
    const { model, work, heard, directory } = await setUp("pi", (settings, { directory }) => {
      const portable = portableSettings(settings, []);
      return { ...portable, home: join(directory, "ticket/agents"), env: { PATH } };
    });
    model.script = play([[/search-word/, { bash: FIND_KEYS }, ready("Done.")]]);
    expect(await work("search-word")).toMatchObject({ kind: "report" });
    const files = await run("grep", ["-rl", model.key, join(directory, "ticket")]);
    expect([heard().includes("dummy-model-key"), files.stdout]).toEqual([false, ""]);
  });

  test("S-58 a budget holds while the router is down, `stop --all` parks a run, and doctor says what is counted", async () => {
    const [first, held] = [gate({ bash: "true" }), gate(ready("Never."))];
    const stage = await setStage({
      agent: "pi",
      settings: { MAX_COST: 3.5, MODEL_PRICES: "model=1000/0" },
      cues: [
        [/Carry on with the ticket/, ready("Carried on.")],
        [/loop-task/, first, ...Array(50).fill({ bash: "true" })],
        [/held-task/, held],
      ],
    });
    const { repo, model } = stage;
    const workerCalls = () => model.requests.filter((request) => !isJudging(request)).length;
    await stage.start();
    const looping = repo.openIssue("maintainer", "loop-task").number;
    await expect.poll(() => first.reached).toBe(1);
    await stage.cli("stop");
    first.open();
    const transcript = join(stage.state, "transcripts", `${stage.ticket().id}.jsonl`);
    await expect.poll(async () => (await run("cat", [transcript])).stdout).toContain("The run ended: halted");
    // The judge's call cost the first dollar.
    expect(workerCalls()).toBe(3);
    await stage.start();
    await stage.notice(looping, /used its budget.*\$4\.00/);

    // A call that is cut off counts by its request's size, which alone could use up the first budget.
    stage.configure({ MAX_COST: 20 });
    await stage.cli("restart");
    const parked = repo.openIssue("maintainer", "held-task").number;
    await expect.poll(() => held.reached).toBe(1);
    const pids = stage.tickets().map((ticket) => stage.workerPid(ticket));
    expect((await stage.cli("stop", "--all")).stdout).toContain("no agent is at work");
    await expect.poll(() => pids.filter(isAlive)).toEqual([]);
    await stage.start();
    await stage.notice(parked, /Carried on\./);
    expect(stage.notices(parked)).toHaveLength(2);
    expect((await stage.cli("doctor")).stdout).toMatch(
      /key: stays with the gateway.*\n.*cost: counted at each call of model/,
    );
  });

  test("S-58 S-31 doctor says when a model has no price, and that only the sandbox keeps the key away", async () => {
    const { stdout } = await (await setStage({ agent: "codex", settings: { SANDBOX: "off" } })).cli("doctor");
    expect(stdout).toMatch(/key: agents get a stand-in\n! With SANDBOX=off/);
    expect(stdout).toMatch(/cost: unknown for scripted\n! MAX_COST.*MODEL_PRICES=scripted=/);
  });
});

test("S-31 doctor says which promises lapse for a login that the gateway cannot carry", async () => {
  expect((await (await setStage()).cli("doctor")).stdout).toMatch(
    /cannot carry an acp: agent's login\n! The agent can read that login/,
  );
});
