import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { describeWith } from "../../../test/support/needs.ts";
import { needs } from "../../../test/support/tools.ts";
import { setWorkshop, signal } from "../../../test/support/workshop.ts";
import { hostContract, play, startHerdr } from "../../testkit/src/index.ts";
import { chooseTabs, createLocalHost, tabTag } from "../src/index.ts";

const NAMES = { program: "herdr", session: "superagent", workspace: "superagent" };

function checkAgainstSchema(exchanges) {
  const ajv = new Ajv({ strict: false, validateFormats: false }).addSchema(
    JSON.parse(readFileSync(process.env.HERDR_SCHEMA, "utf8")),
    "herdr",
  );
  for (const { request, reply } of exchanges) {
    for (const [name, value] of [
      ["request", request],
      [reply.error ? "error_response" : "success_response", reply],
    ]) {
      expect({ value, fits: ajv.validate(`herdr#/schemas/${name}`, value) }).toEqual({ value, fits: true });
    }
  }
}

async function setUp(name, options = {}) {
  const workshop = await setWorkshop();
  const { directory, env, settings } = workshop;
  env.HERDR_SOCKET_PATH = join(directory, "herdr.sock");
  const herdr = name === "herdr" ? await startHerdr(env.HERDR_SOCKET_PATH, env) : null;
  onTestFinished(() => {
    herdr?.close();
    spawnSync("tmux", ["kill-server"], { env });
    if (herdr && needs.herdrSchema.present) checkAgainstSchema(herdr.exchanges);
  });
  const tabs = await chooseTabs(name, env, NAMES);
  const host = async () =>
    createLocalHost({
      tabs,
      directory,
      agent: settings,
      lingerMs: 0,
      logFile: join(directory, "engine.log"),
      ...options,
    });
  const kill = (assignment) =>
    void process.kill(Number(readFileSync(join(directory, "workers", assignment, "pid"), "utf8")), "SIGKILL");
  const checkout = await workshop.fetch();
  const events = [];
  const start = async (id, label = id) => {
    const handle = await (await host()).open(
      { ticket: id, assignment: id, label, findOnly: false },
      (_, event) => events.push(event),
      signal,
    );
    await handle.send(1, { type: "run", run: 1, checkout, messages: [{ seq: 1, text: `task ${id}`, images: [] }] });
    return handle;
  };
  const open = async () => (await tabs.list()).map(({ tag }) => tag.slice(9)).sort();
  return { ...workshop, herdr, tabs, host, kill, checkout, events, start, open };
}

const blocked = { report: { status: "blocked", summary: "Which?" } };
const nothingOwned = { ownsWorker: () => false, isLive: () => true, keepsWorkspace: () => true };

for (const name of ["headless", "tmux", "herdr"]) {
  describeWith(name === "tmux" ? needs.tmux : [], name, () => {
    test.each(Object.entries(hostContract))("%s", async (_, check) => {
      await expect(check(await setUp(name))).resolves.toBeUndefined();
    });
    if (name === "headless") return;

    test("S-34 a sweep closes tabs that nothing owns, but none in which an agent works, and no other router's", async () => {
      const { model, tabs, host, start, open, directory } = await setUp(name);
      let finish;
      model.script = play([
        [/task busy/, () => new Promise((resolve) => (finish = resolve))],
        [/task/, blocked],
      ]);
      const [busy, owned] = [await start("busy"), await start("owned"), await start("idle")];
      for (const tag of [tabTag(directory, "shell"), tabTag("/another/state", "theirs")])
        await tabs.open({ label: "x", tag, argv: ["sleep", "600"], cwd: directory });
      await expect.poll(() => model.requests.length).toBe(5);
      await (await host()).sweep({ ...nothingOwned, ownsWorker: (id) => id === "owned" }, signal);
      await expect.poll(open).toEqual(["busy", "log", "owned", "theirs"]);
      finish(blocked);
      await Promise.all([busy.departure, owned.dismiss("now")]);
      await expect.poll(open).toEqual(["log", "theirs"]);
    });

    test("S-34 a finished worker's tab stays for its idle time, and can be attached to", async () => {
      const { model, start, open, events, tabs, herdr } = await setUp(name, { lingerMs: 1500 });
      model.script = play([[/task/, blocked]]);
      const worker = await start("done");
      await expect.poll(() => events.at(-1)?.type).toBe("settled");
      const [dismissedAt, tab] = [Date.now(), (await tabs.list()).find(({ tag }) => tag.endsWith("done"))];
      expect(await tabs.focus(tab.id)).toEqual(herdr ? ["herdr"] : ["tmux", "attach-session", "-t", tab.id]);
      await worker.dismiss("idle");
      await worker.departure;
      expect([Date.now() - dismissedAt >= 1500, await open()]).toEqual([true, ["log"]]);
    });
  });
}

describe("herdr", () => {
  test("S-33 S-34 scenario 8: a tab has its label, and is closed when a shell has taken its dead worker's place", async () => {
    const { herdr, start, kill, model } = await setUp("herdr");
    herdr.keepsPanes = true;
    model.script = () => new Promise(() => {});
    const worker = await start("one", "#7 · Fix it");
    await expect.poll(() => herdr.panes.map(({ tabLabel }) => tabLabel)).toEqual(["1", "#7 · Fix it", "engine log"]);
    kill("one");
    expect(await worker.departure).toMatchObject({ kind: "crashed" });
    expect(herdr.panes.map(({ tabLabel }) => tabLabel)).toEqual(["1", "engine log"]);
  });

  test("S-33 with neither program workers run headless, and one asked for by name says how to get it", async () => {
    const env = { PATH: "/nowhere", HOME: "/nowhere" };
    expect((await chooseTabs("auto", env, NAMES)).name).toBe("headless");
    await expect(chooseTabs("herdr", env, NAMES)).rejects.toMatchObject({
      fix: expect.stringContaining("herdr --session superagent"),
    });
  });
});

describeWith(needs.herdrSchema, "herdr's own schema", () => {
  test("every kind of request that is made of herdr, and the stand-in's replies, fit it", async () => {
    const { herdr, tabs, directory } = await setUp("herdr");
    await tabs.open({ label: "x", tag: "x", argv: ["sleep", "600"], cwd: directory });
    const [{ id }] = await tabs.list();
    await tabs.focus(id);
    for (const _ of ["open", "gone"]) await tabs.close(id);
    expect(new Set(herdr.exchanges.map(({ request }) => request.method)).size).toBe(6);
    checkAgainstSchema(herdr.exchanges);
  });
});

describeWith(needs.tmux, "tmux", () => {
  test("S-32 a title stays text in a window's name", async () => {
    const { start, env, directory, model } = await setUp("tmux");
    model.script = play([[/task/, blocked]]);
    const label = `#1 · #(touch ${directory.slice(-6)}) #{pid} $(id);`;
    const worker = await start("one", label);
    expect(
      spawnSync("tmux", ["-u", "list-windows", "-F", "#W"], { env, encoding: "utf8" }).stdout.split("\n"),
    ).toContain(label);
    await worker.dismiss("now");
  });
});

test("S-36 removing a workspace first saves what was never pushed, and leaves other folders alone", async () => {
  const { model, start, host, events, directory, checkout } = await setUp("headless");
  model.script = play([
    [/task dirty/, { bash: "git commit -q --allow-empty -m Unpushed && echo draft > loose.txt" }, blocked],
    [/task/, blocked],
  ]);
  const workers = [await start("dirty"), await start("clean")];
  await expect.poll(() => events.filter(({ type }) => type === "settled").length).toBe(2);
  for (const worker of workers) await worker.dismiss("now");
  mkdirSync(join(directory, "work/mine"));
  writeFileSync(join(directory, "work/mine/file"), "");
  await (await host()).sweep({ ...nothingOwned, keepsWorkspace: () => false }, signal);

  expect(
    ["work/dirty", "work/clean", "saved/clean.bundle", "work/mine/file"].map((path) =>
      existsSync(join(directory, path)),
    ),
  ).toEqual([false, false, false, true]);
  const git = (...args) => spawnSync("git", ["--git-dir", checkout.mirror, ...args], { encoding: "utf8" }).stdout;
  git("fetch", join(directory, "saved/dirty.bundle"), "refs/superagent/saved");
  expect([git("show", "FETCH_HEAD:loose.txt"), git("log", "-1", "--format=%s", "FETCH_HEAD^")]).toEqual([
    "draft\n",
    "Unpushed\n",
  ]);
});
