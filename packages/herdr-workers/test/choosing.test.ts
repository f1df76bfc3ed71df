import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { temporaryDirectory } from "../../../test/support/tools.ts";
import { setWorkshop, signal } from "../../../test/support/workshop.ts";
import { startHerdr } from "../../testkit/src/index.ts";
import { createLocalHost, headless, herdr } from "../src/index.ts";

const NAMES = { program: "herdr", session: "superagent", workspace: "superagent" };

async function serveHerdr(socket, env) {
  mkdirSync(dirname(socket), { recursive: true });
  const standIn = await startHerdr(socket, env);
  onTestFinished(() => standIn.close());
  return standIn;
}

const launch = (host, id, findOnly = false, until = signal) =>
  host.open({ ticket: id, assignment: id, label: id, findOnly }, () => {}, until);

test("S-34 started in a herdr pane, it still uses its own session, and attaches to that", async () => {
  const XDG_CONFIG_HOME = temporaryDirectory();
  const paneSocket = join(XDG_CONFIG_HOME, "herdr/herdr.sock");
  const env = { XDG_CONFIG_HOME, HERDR_ENV: "1", HERDR_SOCKET_PATH: paneSocket };
  const open = async (tabs) => {
    await tabs.open({ label: "x", tag: "x", argv: ["/bin/sleep", "600"], cwd: "/" });
    return tabs.focus((await tabs.list()).at(-1).id);
  };
  const own = await serveHerdr(paneSocket, {});
  expect([await open(herdr(env, NAMES)), own.panes.length]).toEqual([null, 2]);
  const named = await serveHerdr(join(XDG_CONFIG_HOME, "herdr/sessions/superagent/herdr.sock"), {});
  expect([await open(herdr(env, NAMES)), named.panes.length]).toEqual([["herdr", "--session", "superagent"], 2]);
  // Outside a pane, the variable is the operator's own choice.
  await open(herdr({ ...env, HERDR_ENV: undefined }, NAMES));
  expect([own.panes.length, named.panes.length]).toEqual([3, 2]);
});

test("S-34 once herdr has started, new workers get tabs in it, and a new router knows where each runs", async () => {
  const { directory, env, settings } = await setWorkshop();
  env.HERDR_SOCKET_PATH = join(directory, "herdr.sock");
  const newHost = () => createLocalHost({ tabs: [herdr(env, NAMES), headless(env)], directory, agent: settings });
  const first = new AbortController();
  const host = newHost();
  const early = await launch(host, "early", false, first.signal);
  const standIn = await serveHerdr(env.HERDR_SOCKET_PATH, env);
  const late = await launch(host, "late", false, first.signal);
  first.abort();
  await Promise.allSettled([early.departure, late.departure]);

  const adopted = [await launch(newHost(), "early", true), await launch(newHost(), "late", true)];
  expect([early, late, ...adopted].map(({ place }) => place)).toEqual(["headless", "herdr", "headless", "herdr"]);
  await Promise.all(adopted.map((worker) => worker.dismiss("now").then(() => worker.departure)));
  expect(standIn.panes.map(({ tabLabel }) => tabLabel)).toEqual(["1"]);
});

test("a router whose Node has been replaced by brew upgrade starts workers with the new one", async () => {
  const { directory, env, settings } = await setWorkshop();
  mkdirSync(join(directory, "opt/node/bin"), { recursive: true });
  symlinkSync(process.execPath, join(directory, "opt/node/bin/node"));
  const execPath = vi.spyOn(process, "execPath", "get").mockReturnValue(join(directory, "Cellar/node/22.1.0/bin/node"));
  onTestFinished(() => execPath.mockRestore());
  const worker = await launch(createLocalHost({ tabs: headless(env), directory, agent: settings }), "one");
  await worker.dismiss("now");
  expect(await worker.departure).toEqual({ kind: "left" });
});
