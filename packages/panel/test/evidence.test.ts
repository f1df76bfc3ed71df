import { expect, test } from "vitest";
import { describeWith } from "../../../test/support/needs.ts";
import { needs } from "../../../test/support/tools.ts";
import { openPage, setUp } from "./support.ts";

describeWith(needs.chromium, "evidence", () => {
  test("S-78 a ticket's page has the evidence, with a failure's log as text", async () => {
    const { world, url } = await setUp();
    world.settings["acme/widgets:main"] = 'verify = "npm test"';
    await world.ask();
    const changes = { deletedTests: ["test/old.js"], setup: [] };
    const work = { head: "abc12345ff", bundle: "file", uncommitted: [], changes };
    world.worker.settle({ kind: "report", report: { status: "ready", summary: "Done." }, work });
    const failure = { result: "failed", reason: "it exited with code 1", log: "not ok <b>1</b>" };
    const verification = { ...failure, command: "npm test", ms: 3000, isolated: true };
    world.worker.emit({ type: "verified", commit: work.head, verification });
    await world.pass();
    const page = await openPage(`${url}/ticket?id=${world.ticket.id}#key=dummy-key`);
    expect(await page.textOf("Evidence")).toMatch(
      /abc12345, which is not pushed.*npm test.*fails.*not ok <b>1<\/b>.*test\/old.js/is,
    );
  });
});
