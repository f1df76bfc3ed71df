import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import Sqlite from "../../packages/store/node_modules/better-sqlite3/lib/index.js";
import { openStore } from "../../packages/store/src/index.ts";
import { copyOfFixture } from "../fixtures/open.ts";
import { temporaryDirectory } from "../support/tools.ts";
import { start } from "./start.ts";

const statuses = (world) => world.tickets.map(({ status, ended, waiting }) => ended ?? waiting?.reason ?? status);

/** A world on a database file. `alter` runs SQL on it while the router is off. */
async function startOnFile() {
  const file = join(temporaryDirectory(), "router.sqlite");
  const world = await start({}, (world) => Object.assign(world, { store: openStore(file) }));
  async function alter(sql) {
    world.close();
    new Sqlite(file).exec(sql).close();
    await Object.assign(world, { store: openStore(file) }).start();
    await world.pass();
  }
  return { world, alter };
}

test("S-37 a counter that an older ticket lacks starts at nought", async () => {
  const { world, alter } = await startOnFile();
  await world.ask();
  await alter("UPDATE tickets SET record = json_remove(record, '$.tries.crash')");
  world.worker.crash();
  await world.pass();
  expect([statuses(world), world.ticket.tries.crash]).toEqual([["running"], 1]);
});

test.each(['{"type":"fromTheFuture"}', "not JSON"])("S-37 the effect %s is kept and reported", async (record) => {
  const { world, alter } = await startOnFile();
  await alter(`INSERT INTO effects (id, lane, due_at, record) VALUES (900, 'x', 0, '${record}')`);
  await world.ask();
  await alter("SELECT 1");
  expect([statuses(world), world.router.health().failing.store]).toEqual([
    ["running"],
    expect.stringContaining("effect 900 cannot be read"),
  ]);
});

test("S-37 a ticket that cannot be read keeps its worker, workspace and comments, and holds up no other", async () => {
  const { world, alter } = await startOnFile();
  const issue = await world.ask();
  const { worker, ticket } = world;
  worker.report("blocked", "Which?");
  await world.pass();
  await alter("UPDATE tickets SET record = json_set(record, '$.waiting.reason', 'fromTheFuture')");
  world.repo.comment("maintainer", issue, "That one");
  await world.ask();
  expect([statuses(world), worker.departure]).toEqual([["running"], null]);
  expect(world.router.health().failing).toMatchObject({ store: expect.stringContaining("waiting.reason") });
  expect([world.host.rules.keepsWorkspace(ticket.id), world.host.rules.isLive(ticket.id)]).toEqual([true, true]);

  await alter(`UPDATE tickets SET record = json_set(record, '$.waiting.reason', 'question') WHERE id = '${ticket.id}'`);
  expect([statuses(world), world.router.problems()]).toEqual([["running", "running"], []]);
  expect(worker.heard.match(/That one/g)).toHaveLength(1);
});

test("S-37 a ticket that cannot be read can be stopped, which frees its thread", async () => {
  const { world, alter } = await startOnFile();
  const issue = await world.ask();
  const { worker, ticket } = world;
  await alter("UPDATE tickets SET record = json_set(record, '$.status', 'fromTheFuture', '$.usage', 'lost')");
  expect(world.router.problems()).toMatchObject([{ fix: expect.stringContaining("superagent ticket stop") }]);
  expect(world.router.stop(ticket.id, "the command line")).toBe(true);
  await world.pass(90);
  expect([world.router.problems(), world.router.state().reserved, worker.departure]).toEqual([[], 0, { kind: "left" }]);
  expect(world.notices(issue).at(-1)).toMatch(/^Stopped/);
  world.repo.comment("maintainer", issue, "Once more");
  await world.pass();
  expect(statuses(world)).toEqual(["stopped", "running"]);
});

test("S-37 a reader opens the first release's database, and leaves it as it is for that release's router", () => {
  const { database } = copyOfFixture("state-1");
  const before = readFileSync(database);
  const store = openStore(database, { readonly: true });
  expect(store.tickets({ limit: 10 })).toHaveLength(3);
  store.close();
  expect(readFileSync(database).equals(before)).toBe(true);
});

test("S-19 a worker whose results cannot be read counts as crashed, so the run is not repeated for ever", async () => {
  const world = await start();
  world.host.onRun = (worker) => worker.emit({ type: "settled", outcome: { kind: "fromTheFuture" } });
  const issue = await world.ask();
  await world.pass(3600);
  expect([statuses(world), world.host.runs.length]).toEqual([["crashed"], 2]);
  expect(world.notices(issue).at(-1)).toContain("cannot read");
});
