import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { defaultPolicy, parseSettingsFile, resolveProfile, settingsJsonSchema } from "../src/index.ts";

const resolve = (text, rules = {}, base = undefined) =>
  resolveProfile("acme/widgets", { text, base }, rules, defaultPolicy);
const operators = (text) => () => parseSettingsFile(text, "theirs", { allowSecrets: true });

test.each([
  ['verify = "a"\r\nprepare = """\r\nb\r\nc"""\r\n', { verify: "a", prepare: "b\nc" }, undefined],
  ['verify\u00a0= "npm\u00a0test"\ntests = "test/"', { verify: "npm test", tests: ["test/"] }, undefined],
  ['verify = "a"\nmax_cost = "5"', { verify: "a" }, /line 2: `max_cost` must be a number/],
  ['verify = "a"\n\nprepare = “b”\ndraft = true', { verify: "a", draft: true }, /line 3: it has curly quotes/],
  ['prepare = """\nb\nverify = "a"', { verify: "a" }, /line \d: it is not valid TOML/],
  ['verify = "a"\nverify = "b"', {}, /line 2: `verify` is set twice/],
  ["# note\nself-review = true", {}, /line 2: `self-review` is no key. Write `self_review`/],
  ['[superagent]\nverify = "a"', {}, /line 1: `superagent` is no key.*\[heading\]/],
  ['verify = "caf\ufffd"', {}, /line 1: `verify` is not UTF-8/],
  ['[secrets]\nKEY = "x"', {}, /only the operator's file/],
  [`verify = "${"a".repeat(100_000)}"`, {}, /longer than/],
])("S-70 a settings file reads the same however it was saved, or names its mistake (%#)", (text, settings, mistake) => {
  const file = parseSettingsFile(text, "file");
  expect(file.settings).toEqual(settings);
  expect(file.mistakes).toEqual(mistake ? [expect.stringMatching(mistake)] : []);
});

test("S-70 a mistake in the operator's file quotes no secret, and a key under [secrets] is not lost in silence", () => {
  expect(operators("[secrets]\nKEY = hunter2hunter2")().mistakes).toEqual([expect.not.stringContaining("hunter2")]);
  expect(operators('[secrets]\nverify = "a"')().mistakes).toEqual([
    expect.stringContaining("below all the other keys"),
  ]);
});

test("S-71 a repository only lowers limits and chooses among what is allowed, and the operator's file wins key by key", () => {
  const text =
    'agent = "codex"\nmodel = "big"\nmax_cost = 500\nmax_minutes = 5\nnetwork = ["a.example", "b.test", "localhost:5432", "open"]\nverify = "own"';
  const defaults = { agent: "pi", model: "usual", verify: "default" };
  expect(resolve(text, { defaults })).toMatchObject({
    ...{ agent: null, model: "usual", maxCost: null, maxMinutes: 5, network: [], verify: "own" },
    mistakes: [expect.stringMatching(/line 1.*REPO_AGENTS/), expect.stringMatching(/line 5.*REPO_NETWORK/)],
  });
  expect(resolve(text, { defaults, agents: ["codex"], network: ["*.example"] })).toMatchObject({
    agent: "codex",
    model: null,
    network: ["a.example"],
  });
  expect(resolve(text, { agents: ["codex"], models: ["big"], network: ["*"] })).toMatchObject({
    model: "big",
    network: ["a.example", "b.test"],
  });
  const operatorFile = operators('agent = "claude"\nmax_cost = 50\nnetwork = ["c.test"]\n[secrets]\nKEY = "hunter2"');
  const profile = resolve(text, { defaults, operatorFile });
  expect(profile).toMatchObject({
    agent: "claude",
    model: null,
    maxCost: 50,
    maxMinutes: 5,
    network: ["c.test"],
    mistakes: [],
  });
  expect(JSON.stringify(profile)).not.toContain("hunter2");
});

test("S-70 another base gives its commands and nothing else, unless an agent wrote it", () => {
  const text = 'prepare = "new"\nprepare_inputs = ["lock"]\nverify = "new"\nmax_cost = 1';
  const old = 'prepare = "old"\nmax_cost = 9';
  expect(resolve(text, {}, { name: "1.x", text: old })).toMatchObject({
    prepare: "old",
    prepareInputs: [],
    verify: "new",
    maxCost: 1,
  });
  expect(resolve(text, {}, { name: "superagent/1-x", text: old })).toMatchObject({
    prepare: "new",
    agentsWroteBase: true,
  });
});

test("S-70 the shipped JSON Schema is that of the settings", () => {
  const shipped = readFileSync(new URL("../../../apps/superagent/superagent.schema.json", import.meta.url), "utf8");
  expect(JSON.parse(shipped)).toEqual(settingsJsonSchema());
});
