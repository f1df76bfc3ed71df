import fc from "fast-check";
import { expect, test } from "vitest";
import { copyOfFixture } from "../../../test/fixtures/open.ts";
import { start } from "../../../test/rules/start.ts";
import { NO_TOTALS, spendingReport, spendingTable } from "../../engine/src/index.ts";
import { openStore } from "../src/index.ts";

const DAY_MS = 86_400_000;

async function twoRepositories() {
  let gadgets;
  const world = await start({ source: { repos: ["acme/widgets", "acme/widgets-ui"] } }, (world) => {
    gadgets = world.addRepo("acme/widgets-ui");
  });
  world.judge = async ({ trigger }) => ({
    kind: trigger.thread.title.startsWith("Thanks") ? "ignore" : "accept",
    reason: "By its title.",
    usage: { cost: 0.25, tokens: 1 },
  });
  return { world, gadgets };
}

test("tickets and decisions are found by number, words, repository, author and status, as people type them", async () => {
  const { world, gadgets } = await twoRepositories();
  const { pull } = await world.toReview();
  world.repo.merge("maintainer", pull);
  for (const title of ["Café: setup.py fails on 404", "修复登录页面的bug", "إصلاح البحث 🐛"]) await world.ask(title);
  gadgets.openIssue("colleague", "Uploads fail OR hang");
  gadgets.openIssue("colleague", "Thanks for the uploads");
  gadgets.openIssue("stranger", "Secret words");
  await world.pass();

  const names = (found) => found.map(({ thread }) => `${thread.repoName.slice(5)}#${thread.number}`).sort();
  const tickets = (search) => names(world.store.searchTickets({ ...search, limit: 10 })).join();
  for (const [text, expected] of Object.entries({
    "1": "widgets#1,widgets-ui#1",
    "#2": "widgets#1",
    "ACME/widgets#1": "widgets#1",
    "widgets-ui#1": "widgets-ui#1",
    "https://github.test/acme/widgets/pull/2/files": "widgets#1",
    "404": "widgets#3",
    "40": "",
    "  fail\u00a0CAFE ": "widgets#3",
    "setup.py": "widgets#3",
    '"upl': "widgets-ui#1",
    "hang OR typo": "",
    登录: "widgets#4",
    bug: "widgets#4",
    اصلاح: "widgets#5",
    "🐛": "widgets#5",
    "@colleague": "widgets-ui#1",
    "*": "",
  }))
    expect([text, tickets({ text })]).toEqual([text, expected]);
  expect([
    tickets({ repo: "Acme/Widgets", text: "fail" }),
    tickets({ author: "colleague" }),
    tickets({ status: "merged" }),
    tickets({ status: "ended" }),
    tickets({ status: "review" }),
  ]).toEqual(["widgets#3", "widgets-ui#1", "widgets#1", "widgets#1", ""]);

  for (const repo of ["https://github.test/acme/widgets-ui/issues", "git@github.test:acme/widgets-ui.git"])
    expect(tickets({ repo })).toBe("widgets-ui#1");

  const decisions = (search) => names(world.store.searchDecisions({ ...search, limit: 10 })).join();
  expect([
    decisions({ text: "uploads", status: "ignore" }),
    decisions({ author: "stranger" }),
    decisions({ text: "secret" }),
  ]).toEqual(["widgets-ui#2", "widgets-ui#3", ""]);

  for (const [search, list] of [
    [world.store.searchTickets, world.store.tickets],
    [world.store.searchDecisions, world.store.decisions],
  ]) {
    const pages = [0, 2, 4, 6].flatMap((offset) => search({ repo: "acme", limit: 2, offset }));
    expect(pages).toEqual(list({ limit: 10 }));
    const typed = fc.oneof(fc.string(), fc.string({ unit: "binary" }));
    const property = fc.property(typed, typed, (text, author) => Array.isArray(search({ text, author, limit: 1 })));
    fc.assert(property, { seed: 1, numRuns: 300 });
  }
});

test("spending is reported by period and repository, with the judge's share, and adds up to the day's cost", async () => {
  const { world, gadgets } = await twoRepositories();
  const spend = (cost) => world.worker.emit({ type: "progress", usage: { cost, tokens: 1 } });
  await world.ask();
  spend(3);
  world.worker.report("ready", "Fixed.", { commits: true });
  await world.pass();
  world.crash();
  world.clock.time += 10 * DAY_MS;
  await world.start();
  world.repo.merge("maintainer", 2);
  await world.ask();
  spend(1);
  world.router.stop(world.ticket.id, "the panel");
  for (let count = 0; count < 7; count++) gadgets.openIssue("maintainer", "Thanks");
  await world.pass(30);

  const report = (period) => spendingReport(world.store.totalsSince, period, world.clock.now());
  expect(report("day")).toMatchObject({
    repositories: [
      { repository: "acme/widgets-ui", agentCost: 0, judgeCost: 1.75, accepted: 0 },
      { repository: "acme/widgets", agentCost: 1, judgeCost: 0.25, accepted: 1, merged: 1, stopped: 1 },
    ],
    total: { cost: world.router.state().today.cost, costOfMerged: 3.25, costPerMerge: 3 },
  });
  expect(["day", "week", "month", "all"].map((period) => report(period).total.cost)).toEqual([3, 3, 6.25, 6.25]);
});

test("the printed amounts add up along rows and down columns, whatever the rounding", () => {
  const cost = fc.integer({ min: 0, max: 900_000 }).map((micro) => micro / 1e6);
  const repository = fc.record({ agentCost: cost, judgeCost: cost });
  const property = fc.property(fc.array(repository, { minLength: 1 }), (costs) => {
    const report = spendingReport(() => costs.map((one) => ({ ...NO_TOTALS, ...one, repoName: "a" })), "all", 0);
    const rows = spendingTable(report)
      .slice(1)
      .map((row) => row.slice(1, 4).map((cell) => Math.round(cell.slice(1) * 10_000)));
    for (const [agents, judge, both] of rows) expect(agents + judge).toBe(both);
    const total = rows.pop();
    expect(total.map((_, column) => rows.reduce((sum, row) => sum + row[column], 0))).toEqual(total);
    expect(Math.abs(total[2] / 10_000 - report.total.cost)).toBeLessThan(0.00501);
  });
  fc.assert(property, { seed: 1 });
});

test.each(["state-1", "state-1-busy"])("the first release's %s can be searched, and its totals are whole", (name) => {
  const store = openStore(copyOfFixture(name).database, { readonly: true });
  const [tickets, decisions] = [store.tickets({ limit: 100 }), store.decisions({ limit: 100 })];
  expect(store.searchTickets({ repo: "acme", limit: 100 })).toEqual(tickets);
  expect(store.searchDecisions({ repo: "acme", limit: 100 })).toEqual(decisions);
  const sum = (values) => values.reduce((a, b) => a + b, 0);
  expect(spendingReport(store.totalsSince, "all", 0).total).toMatchObject({
    cost: expect.closeTo(sum(store.days("").map(({ cost }) => cost))),
    agentCost: expect.closeTo(sum(tickets.map(({ usage }) => usage.cost))),
    accepted: tickets.length,
    merged: tickets.filter(({ ended }) => ended === "merged").length,
  });
  store.close();
});
