/** Looking things up, and reading a ticket. */
import { expect, test } from "vitest";
import { describeWith } from "../../../test/support/needs.ts";
import { needs } from "../../../test/support/tools.ts";
import { openPage, setUp } from "./support.ts";

describeWith(needs.chromium, "reading", () => {
  test("S-92 a plan's page shows how its steps stand, and leads to each and back", async () => {
    const { world, url } = await setUp();
    await world.ask("Add settings");
    const steps = [
      { title: "Add the <table>", body: "" },
      { title: "Add the form", body: "", after: [1] },
    ];
    world.worker.report("planned", "In two parts.", { steps });
    await world.pass();
    world.repo.comment("maintainer", 1, "/approve");
    await world.pass(30);
    const page = await openPage(`${url}/ticket?id=${world.tickets[0].id}#key=dummy-key`);
    await expect
      .poll(() => page.textOf("Steps"))
      .toMatch(/0 of 2 done.*1\. Add the <table>\s+under way.*2\. Add the form after 1\s+blocked/is);
    await page.getByRole("link", { name: "Add the form" }).click();
    await expect.poll(() => page.textOf("Summary")).toContain("step 1 (#2) is not done yet");
    await page.getByRole("link", { name: "a plan" }).click();
    await page.getByRole("heading", { name: "Add settings" }).waitFor();
  });

  test("S-80 the agent's checklist shows as text, follows the work, and claims nothing under way once it stops", async () => {
    const { world, url } = await setUp();
    await world.ask();
    const page = await openPage(`${url}/ticket?id=${world.ticket.id}#key=dummy-key`);
    await expect.poll(() => page.textOf("Summary")).toBeTruthy();
    expect(await page.getByText("Checklist").count()).toBe(0);
    const items = [
      { text: "Read <b>a.js</b>", state: "done" },
      { text: `Mend ${"src/very_long".repeat(14)}`, state: "doing" },
      { text: "Test it", state: "todo" },
    ];
    world.worker.emit({ type: "checklist", items });
    await expect
      .poll(() => page.textOf("Checklist"))
      .toMatch(/1 of 3 done.*Read <b>a\.js<\/b>\s+done\s+Mend \S+\s+under way\s+Test it\s+to do/is);
    await page.setViewportSize({ width: 375, height: 700 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
    world.worker.report("blocked", "Which?");
    await expect.poll(() => page.textOf("Checklist")).toMatch(/Mend \S+\s+to do/i);
  });

  test("S-68 an old ignored issue is found, the judge's share adds up, and Back returns to the same place", async () => {
    const { world, url } = await setUp();
    world.judge = async ({ trigger }) => ({
      kind: trigger.thread.title.startsWith("Task") ? "accept" : "ignore",
      reason: `It says ${trigger.thread.title}.`,
      usage: { cost: 0.25, tokens: 1 },
    });
    world.repo.openIssue("colleague", "Lunch on Friday");
    for (let number = 2; number <= 56; number++) world.repo.openIssue("maintainer", `Task ${number}`);
    // So many take more than one poll.
    await world.pass(60);
    world.worker.emit({ type: "progress", usage: { cost: 1, tokens: 1 } });
    const page = await openPage(`${url}/#key=dummy-key`);
    await page.getByRole("link", { name: "$15.00" }).click();
    await expect.poll(() => page.textOf("Spending")).toMatch(/total\s+\$1\.00\s+\$14\.00\s+\$15\.00\s+55/);

    await page.getByRole("link", { name: "Decisions" }).click();
    await page.getByRole("searchbox").fill("lunch");
    const rows = () => page.locator(".rows > li").allInnerTexts();
    const found = [expect.stringMatching(/Lunch on Friday.*ignored.*acme\/widgets#1.*colleague.*It says Lunch/s)];
    await expect.poll(rows).toEqual(found);
    await page.getByLabel("Status").selectOption("ignored");
    await page.getByLabel("Author").fill("colleague");
    await page.reload();
    await expect.poll(rows).toEqual(found);
    expect(page.url()).toBe(`${url}/decisions?text=lunch&author=colleague&status=ignore`);
    expect(await page.getByLabel("Status").inputValue()).toBe("ignore");

    await page.goto(`${url}/tickets?text=task&status=queued`);
    await page.getByRole("link", { name: "Older" }).click();
    await page.getByText("page 2").waitFor();
    const link = page.locator("a.title").nth(20);
    await link.scrollIntoViewIfNeeded();
    const place = async () => [page.url(), await link.innerText(), await page.evaluate(() => scrollY)];
    const before = await place();
    expect(before[2]).toBeGreaterThan(500);
    await link.click();
    await page.getByText("Timeline").waitFor();
    await page.goBack();
    await expect.poll(place).toEqual(before);
  });

  test("S-69 a ticket's page has its time, its new title, and its question as it was meant", async () => {
    const { world, url } = await setUp({ daysAgo: 90 / 86_400 });
    const issue = await world.ask("Old title");
    const page = await openPage(`${url}/ticket?id=${world.ticket.id}#key=dummy-key`);
    await expect.poll(() => page.textOf("Summary")).toMatch(/running.*\d min of work/s);
    world.repo.edit(issue, { title: "New title" });
    await world.pass(60);
    await expect.poll(() => page.locator("h1").innerText()).toBe("New title");
    world.worker.read();
    const question = `Should setup.py follow [the guide](docs/guide.md) or [this](/tmp/x)?\n\n\`a.ts\` هل هذا صحيح؟\n\n${"More.\n\n".repeat(40)}The end.`;
    world.worker.report("blocked", question);
    await world.pass();
    const summary = page.getByRole("region", { name: "Summary" });
    await summary.getByRole("button", { name: "Show all" }).click();
    expect(await summary.locator(".markdown a").evaluateAll((links) => links.map(({ href }) => href))).toEqual([
      "https://github.test/acme/widgets/blob/HEAD/docs/guide.md",
    ]);
    const directions = await summary
      .locator(".markdown p")
      .evaluateAll((all) => all.map((one) => getComputedStyle(one).direction));
    expect(directions.slice(0, 3)).toEqual(["ltr", "rtl", "ltr"]);
    await expect
      .poll(() => summary.locator(".clamp").evaluate(({ clientHeight }) => clientHeight))
      .toBeGreaterThan(800);

    await world.ask("Stopped");
    await world.pass(300);
    world.router.stop(world.ticket.id, "the panel");
    await page.goto(`${url}/ticket?id=${world.ticket.id}`);
    await expect.poll(() => page.textOf("Summary")).toMatch(/stopped.*5 min of work/s);
  });

  test("S-69 each command is a row with its outcome, failures are open at their end, and earlier rows keep the place", async () => {
    const { world, url, say } = await setUp();
    await world.ask();
    for (let call = 0; call < 60; call++) {
      say("tool", `bash step ${call}`);
      say("result", "x".repeat(6000));
    }
    const lines = Array.from({ length: 500 }, (_, index) => `\x1b[31mline ${index + 1}\x1b[0m\n`).join("");
    say("tool", "bash npm test", { call: "a" });
    say("tool", "edit a.ts", { call: "b" });
    say("result", "Edited.", { call: "b", at: 100, failed: false, diff: "@@ -1 +1 @@\n-old\n+new\n" });
    say("result", `10%\r${lines}Command exited with code 3`, { call: "a", at: 42_000, failed: true });
    const page = await openPage(`${url}/ticket?id=${world.ticket.id}#key=dummy-key`);
    expect(await page.locator(".failure").innerText()).toMatch(
      /^bash npm test\s+failed, 42 s\s+line 1\n.*481 more lines.*line 500\nCommand exited with code 3$/s,
    );
    expect(await page.locator(".success").innerText()).toMatch(/^edit a.ts\s+\+1 −1\s+0.1 s\s+-old\s+\+new$/);

    const earlier = page.getByRole("button", { name: "Show earlier" });
    await earlier.scrollIntoViewIfNeeded();
    const top = async () => Math.round((await page.getByText("bash step 20", { exact: true }).boundingBox()).y);
    const before = await top();
    await earlier.click();
    await page.getByText("bash step 0", { exact: true }).waitFor();
    expect(Math.abs((await top()) - before)).toBeLessThan(2);
    await page.getByLabel("only the 1 that failed").check();
    expect(await page.locator(".command").count()).toBe(1);
  });
});
