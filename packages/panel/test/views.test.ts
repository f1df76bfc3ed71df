/** `SCREENSHOTS=DIRECTORY` also saves each view. The README's is `overview-light-1180.png`. */
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeWith } from "../../../test/support/needs.ts";
import { needs } from "../../../test/support/tools.ts";
import { openPage, setUp } from "./support.ts";

const DIFF = `diff --git a/src/report.ts b/src/report.ts
--- a/src/report.ts
+++ b/src/report.ts
@@ -51,3 +51,4 @@ export function writeReport(rows) {
   const table = toTable(rows);
-  return toHtml(table);
+  if (format === "csv") return table.map((row) => row.map(quoteForSpreadsheets).join(",")).join("\\r\\n");
+  return toHtml(table, options);
 }
diff --git "a/docs/caf\\303\\251 menu.md" "b/docs/caf\\303\\251 menu.md"
new file mode 100644
@@ -0,0 +1 @@
+Reversed \u202e text
diff --git a/a.png b/b.png
rename from a.png
rename to b.png
`;

describeWith(needs.chromium, "the views", () => {
  test("every view fits a desktop and a phone, in both themes", async () => {
    const { world, url, say } = await setUp({ daysAgo: 4 });
    const page = await openPage(`${url}/#key=dummy-key`);
    async function look(view) {
      for (const [colorScheme, width] of [
        ["light", 1180],
        ["dark", 1180],
        ["light", 375],
        ["dark", 375],
      ]) {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize({ width, height: 700 });
        const [overflow, background] = await page.evaluate(() => [
          document.documentElement.scrollWidth - innerWidth,
          getComputedStyle(document.documentElement).backgroundColor,
        ]);
        expect([view, overflow, Number(/\d+/.exec(background)) > 128]).toEqual([view, 0, colorScheme === "light"]);
        if (process.env.SCREENSHOTS)
          await page.screenshot({
            path: join(process.env.SCREENSHOTS, `${view}-${colorScheme}-${width}.png`),
            fullPage: true,
          });
      }
    }
    await page.getByText("No tickets yet").waitFor();
    await look("empty");

    const work = async (title, cost, finish) => {
      await world.ask(title);
      world.worker.emit({ type: "progress", usage: { cost, tokens: Math.round(cost * 90_000) } });
      await world.pass(40);
      finish?.(world.worker);
      await world.pass();
    };
    const skipTo = async (time) => {
      world.crash();
      world.clock.time = time;
      await world.start();
    };
    const publish = (worker) => worker.report("ready", "Done.", { commits: true });
    for (const [days, title, cost] of [
      [3, "Retry uploads after a 503", 1.84],
      [2, "Drop support for Node 18", 0.62],
      [2, "Document the cache flags", 0.35],
    ]) {
      await skipTo(Math.max(world.clock.time, Date.now() - days * 86_400_000));
      await work(title, cost, publish);
      world.repo.merge("maintainer", world.repo.items.length);
      await world.pass();
    }
    await skipTo(Date.now() - 300_000);
    await work("Export reports as CSV", 2.4, (worker) => {
      worker.emit({ type: "refused", host: "cdn.example.test:443", allow: "cdn.example.test" });
      publish(worker);
    });
    const reviewed = world.ticket;
    world.repo.openIssue("stranger", "Buy followers");
    world.repo.comment("colleague", 8, "Thanks!");
    await work("Dates are off by one in Sydney", 0.91, (worker) =>
      worker.report(
        "blocked",
        "`parseDay` reads dates as UTC. Should it use the **viewer's** time zone, or the account's?",
      ),
    );
    await work("Speed up the search index", 1.27);
    await expect.poll(() => page.textOf("Running")).toContain("$1.27");
    await look("overview");

    await work(`Ünïcode 修复 ${"averylongwordwithnobreaks".repeat(6)}`, 0.004, (worker) =>
      worker.report(
        "blocked",
        `هل أعدّل \`setup.py\` أم pyproject.toml؟\n\n| a | b |\n| - | - |\n| 1 | 2 |\n\n${"- one more thing\n".repeat(30)}`,
      ),
    );
    await world.ask("Upgrade the build image");
    world.worker.leave({ kind: "failed", error: "git clone failed:\n\x1b[31mfatal\x1b[0m: no space left on device" });
    await world.pass(1);
    world.router.setPaused(true);
    await world.ask("Held while paused");
    world.repo.check(reviewed.branch, "test (ubuntu, node 20)", "success");
    world.repo.check(reviewed.branch, "lint", "success");
    world.repo.check(reviewed.branch, "deploy preview", "pending");
    await world.pass(70);
    world.repo.git.diff = () => DIFF;
    await page.getByText("Held while paused").first().waitFor();
    await look("trouble");
    for (const [view, text] of [
      ["tickets", "Retry uploads"],
      ["decisions", "not heard"],
      ["report", "on average"],
    ]) {
      await page.goto(`${url}/${view}`);
      await page.locator("li, p").getByText(text).first().waitFor();
      await look(view);
    }

    say("prompt", "The brief and the request.");
    say("agent", "I will look at how reports are written.");
    say("tool", "bash grep -rn writeReport src", { call: "1" });
    say("result", `src/report.ts:52: ${"long ".repeat(80)}`, { call: "1", at: 120, failed: false });
    say("tool", "edit src/report.ts", { call: "2" });
    say("result", "Done.", { call: "2", at: 20, failed: false, diff: DIFF.split("diff --git")[1] });
    say("tool", "bash npm test", { call: "3" });
    say("result", `${"ok\n".repeat(500)}FAIL csv.test.ts\n\nCommand exited with code 1`, {
      call: "3",
      at: 42_000,
      failed: true,
    });
    say("note", "Reported ready: Done.");
    await page.goto(`${url}/ticket?id=${reviewed.id}`);
    await page.getByText("Reported ready").waitFor();
    await expect
      .poll(() => page.textOf("Changes"))
      .toMatch(/3 files \+3 −1.*src\/report.ts.*docs\/café menu.md\s+new.*⟨U\+202E⟩.*a.png → b.png/s);
    await expect.poll(() => page.textOf("Checks")).toMatch(/not known.*deploy preview\s+running.*lint\s+passed/s);
    expect(await page.textOf("Refused hosts")).toMatch(/cdn.example.test:443\s+PI_SUPERAGENT_NETWORK=cdn.example.test/);
    await look("ticket");
  });
});
