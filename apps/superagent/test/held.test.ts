/** What the commands that read say of work that cannot go on. */
import { join } from "node:path";
import { expect, test } from "vitest";
import Sqlite from "../../../packages/store/node_modules/better-sqlite3/lib/index.js";
import { openStore } from "../../../packages/store/src/index.ts";
import { start } from "../../../test/rules/start.ts";
import { setStage } from "../../../test/support/stage.ts";

test("S-22 S-37 a request that awaits the judge, and a ticket that cannot be read, are not passed over in silence", async () => {
  const stage = await setStage({ settings: { SANDBOX: "off" } });
  const file = join(stage.state, "router-state.sqlite");
  const world = await start({}, (world) => Object.assign(world, { store: openStore(file) }));
  await world.ask();
  world.judge = async () => ({ kind: "login", error: "401" });
  await world.ask();
  world.crash();
  new Sqlite(file).exec("UPDATE tickets SET record = json_set(record, '$.usage', 'lost')").close();

  const commands = [["show", "2"], ["show", "1"], ["tickets"], ["doctor"]];
  const [waiting, ...damaged] = await Promise.all(commands.map((args) => stage.cli(...args)));
  expect(waiting.output).toMatch(/One message waits to be judged.*rejected its login.*superagent login/s);
  for (const { output } of damaged) expect(output).toMatch(/The stored ticket \w+ cannot be read.*restore a backup/s);
  expect(damaged.at(-1).code).not.toBe(0);

  const [, id] = /stored ticket (\w+)/.exec(damaged[0].output);
  await stage.cli("start");
  expect((await stage.cli("ticket", "stop", id)).output).toContain(`Stopped the ticket ${id}`);
  expect(stage.tickets()).toMatchObject([{ id, ended: "stopped" }]);
});
