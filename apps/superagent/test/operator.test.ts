/** What reaches the operator, through the built program. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commit, isAlive, ready, setStage } from "../../../test/support/stage.ts";

const linesOf = (file) => (existsSync(file) ? readFileSync(file, "utf8").trim().split("\n") : []);

test("NOTIFY gets each question, ready pull request and change of health as data, and hanging holds nothing up", async () => {
  const stage = await setStage({
    cues: [
      [/The blue one/, commit("a.txt", "blue"), ready("Done.")],
      [/Paint it/, { report: { status: "blocked", summary: "Which colour?" } }],
    ],
    settings: { NOTIFY: 'cat >> events; echo "$SUPERAGENT_SUMMARY" >> summaries; sleep 600 & echo $! >> pids; wait' },
  });
  const inState = (name) => linesOf(join(stage.state, name));
  const events = () => inState("events").map((line) => JSON.parse(line));
  const names = () => events().map(({ event, fields }) => fields.status ?? event);
  await stage.start();
  stage.repo.openIssue("maintainer", "Paint it $(touch ran) `touch ran`");
  await expect.poll(names).toEqual(["ticket.waiting"]);
  expect(events()[0]).toMatchObject({ fields: { reason: "question" }, ticket: { thread: { number: 1 } } });
  stage.repo.comment("maintainer", 1, "The blue one");
  await expect.poll(names).toEqual(["ticket.waiting", "pull.ready"]);
  await stage.notice(1, /Done/);
  const mend = stage.github.fail({ match: /^GET/ });
  await expect.poll(names).toContain("failing");
  mend();
  await expect.poll(() => names().at(-1)).toBe("healthy");
  expect(inState("summaries")[0]).toMatch(/^acme\/widgets#1 Paint it \$\(touch ran\) `touch ran`: .*Which colour\?/);
  expect(readdirSync(stage.state)).not.toContain("ran");

  const output = async (...args) => (await stage.cli(...args)).output;
  expect(await output("tickets", "paint", "--repo", "acme/widgets", "--status", "review")).toContain("acme/widgets#1");
  await stage.cli("pause");
  expect(await output("tickets")).toMatch(/^! Work is paused/);
  await stage.cli("resume");
  expect(await output("tickets", "--author", "nobody")).toBe("Nothing matches.\n");
  expect(await output("tickets", "1", "--decisions", "--limit", "1")).toMatch(/followUp +Paint it.*--page 2/s);
  expect(await output("tickets", "1", "--decisions", "--limit", "1", "--page", "2")).toContain("accept");
  expect(await stage.cli("tickets", "--status", "open")).toMatchObject({
    code: 64,
    stderr: expect.stringContaining("one of queued"),
  });
  expect(await output("report", "all")).toMatch(/All time.*JUDGE.*acme\/widgets .* 1 .*total/s);
  expect(JSON.parse(await output("report", "month", "--json")).total).toMatchObject({ accepted: 1, merged: 0 });

  const pids = inState("pids");
  expect(pids.length).toBeGreaterThan(2);
  await stage.cli("stop");
  await expect.poll(() => pids.filter(isAlive)).toEqual([]);
});

test("a router that starts while GitHub is down says so, serves the panel, and carries on once it is back", async () => {
  const stage = await setStage({ settings: { NOTIFY: "echo No such channel >&2; exit 7" } });
  const mend = stage.github.fail({ status: 503 });
  const started = await stage.cli("start");
  expect([started.code, started.output.includes("undefined")]).toEqual([2, false]);
  expect(Object.keys((await (await stage.api("state")).json()).health.failing)).toEqual(["source:acme/widgets"]);
  await expect.poll(() => stage.health().warnings).toEqual(["NOTIFY exited with 7. No such channel"]);
  expect((await (await stage.api("state")).json()).banners.at(-1)).toMatchObject({
    level: "warning",
    errors: ["NOTIFY exited with 7. No such channel"],
  });
  mend();
  await expect.poll(stage.health).toMatchObject({ status: "healthy", githubAs: "robot" });
  expect((await stage.cli("doctor")).output).toContain("✗ NOTIFY: NOTIFY exited with 7. No such channel");
});
