import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { setWorkshop, signal } from "../../../test/support/workshop.ts";
import { prepare } from "../src/prepare/prepare.ts";
import { Workspace } from "../src/workspace/workspace.ts";

test("S-73 a snapshot for which the disk has no room is neither copied nor installed anew", async () => {
  const { directory, settings, fetch } = await setWorkshop();
  const checkout = await fetch();
  const store = join(directory, "prepared");
  const profile = { prepare: "touch installed", prepareInputs: ["README.md"] };
  async function prepareIn(name) {
    const workspace = new Workspace(join(directory, name), settings, checkout, signal);
    await workspace.update(checkout);
    return prepare(workspace, { profile, store, note() {} });
  }
  const isInstalled = (name) => existsSync(join(directory, name, "workspace/installed"));

  await prepareIn("first");
  const manifest = join(store, readdirSync(store)[0], "manifest.json");
  writeFileSync(manifest, JSON.stringify({ ...JSON.parse(readFileSync(manifest, "utf8")), kilobytes: 1e15 }));
  await expect(prepareIn("second")).rejects.toThrow(/takes \d+ MB, and the disk has \d+ MB free/);
  expect(["first", "second"].map(isInstalled)).toEqual([true, false]);
});
