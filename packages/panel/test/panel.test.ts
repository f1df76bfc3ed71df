/** In real Chromium, against a real router and store. `SCREENSHOTS=DIRECTORY` also saves each view. */
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { World } from "../../../test/simulation/world.ts";
import { describeWith } from "../../../test/support/needs.ts";
import { run } from "../../../test/support/stage.ts";
import { needs, temporaryDirectory } from "../../../test/support/tools.ts";
import { readTranscript, startPanel } from "../src/index.ts";

const MARKUP = `<img src=x onerror="document.title='ran'"> <script>document.title='ran'</script>`;

async function setUp() {
  const world = new World({ policy: { maxWorkers: 2 } });
  world.clock.time = Date.now() - 4 * 86_400_000;
  await world.start();
  await world.pass(1);
  const transcript = join(temporaryDirectory(), "transcript");
  const router = new Proxy(
    {},
    { get: (_, name) => (name === "transcriptFile" ? () => transcript : world.router[name]) },
  );
  const { port, close } = await startPanel({ router, key: "dummy-key", port: 0, settings: { TICK_MS: 5000 } });
  onTestFinished(() => close() ?? world.close());
  const say = (role, text) => appendFileSync(transcript, `${JSON.stringify({ at: 0, role, text })}\n`);
  const status = async (path, headers = {}, method = "GET", body = "") =>
    (await once(request({ host: "127.0.0.1", port, path, method, headers }).end(body), "response"))[0].resume()
      .statusCode;
  return { world, say, status, close, transcript, url: `http://127.0.0.1:${port}` };
}

async function openPage(url, options = {}) {
  const executablePath = (await run("sh", ["-c", "command -v chromium"])).stdout.trim();
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP other.test 127.0.0.1"],
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1180, height: 800 }, ...options });
  page.setDefaultTimeout(60_000);
  const requested = [];
  page.on("request", (one) => requested.push(one.url()));
  await page.goto(url);
  return Object.assign(page, { requested, textOf: (label) => page.getByRole("region", { name: label }).innerText() });
}

test("S-40 the API needs the Host, the header and the key; stopping a ticket by its id needs no key", async () => {
  const { world, status } = await setUp();
  await world.ask();
  const header = { "x-superagent-request": "1" };
  const all = { ...header, authorization: "Bearer dummy-key" };
  const { id } = world.ticket;
  for (const path of [
    "state",
    "settings",
    "sources",
    "tickets",
    "decisions",
    `ticket?id=${id}`,
    `transcript?id=${id}`,
  ]) {
    const attempts = [
      all,
      { ...all, host: "localhost" },
      { ...all, host: "127.0.0.1.other.test" },
      { authorization: all.authorization },
      header,
      { ...header, authorization: "Bearer wrong" },
    ];
    expect(await Promise.all(attempts.map((headers) => status(`/api/${path}`, headers)))).toEqual([
      200, 200, 403, 403, 401, 401,
    ]);
  }
  expect([
    await status("/api/executor/pause", header, "POST", '{"paused":true}'),
    await status("/api/executor/pause", all, "POST", "{"),
    await status("/api/tickets?limit=-1", all),
  ]).toEqual([401, 400, 400]);
  expect([
    await status(`/api/tickets/${id}/retry`, header, "POST"),
    await status(`/api/tickets/${id}/stop`, {}, "POST"),
    await status("/api/tickets/id/stop", header, "POST"),
  ]).toEqual([401, 403, 404]);
  expect([world.ticket.ended, await status(`/api/tickets/${id}/stop`, header, "POST"), world.ticket.ended]).toEqual([
    null,
    200,
    "stopped",
  ]);
});

test("a long transcript is read in pages of whole lines, backwards and forwards, with none lost", async () => {
  const { say, transcript } = await setUp();
  const texts = Array.from({ length: 60 }, (_, index) => `${index} ${"é".repeat(9000)}`);
  for (const text of texts) say("agent", text);
  const pages = [await readTranscript(transcript, {})];
  while (pages[0].start > 0) pages.unshift(await readTranscript(transcript, { before: pages[0].start }));
  say("agent", "later");
  pages.push(await readTranscript(transcript, { after: pages.at(-1).end }));
  expect(pages.flatMap(({ entries }) => entries.map(({ text }) => text))).toEqual([...texts, "later"]);
});

describeWith(needs.chromium, "the page", () => {
  test("S-40 it refuses another Host and a missing key, and says when the router has gone", async () => {
    const { url, close } = await setUp();
    const page = await openPage(url.replace("127.0.0.1", "other.test"));
    expect(await page.innerText("body")).toContain("Use 127.0.0.1 or localhost");
    await page.goto(url);
    expect(await page.getByRole("alert").innerText()).toContain("superagent panel");
    expect(await page.evaluate(() => fetch("/api/state").then(({ status }) => status))).toBe(403);
    await page.goto(`${url}/#key=dummy-key`);
    await page.getByText("No tickets yet").waitFor();
    expect(page.url()).toBe(`${url}/`);
    close();
    expect(await page.getByRole("alert").innerText()).toContain("does not answer");
  });

  test("S-32 it is live, what needs a person comes first, markup stays text, no remote image loads, and the keyboard can pause and stop", async () => {
    const { world, url, say } = await setUp();
    const page = await openPage(`${url}/#key=dummy-key`);
    await world.ask("Running");
    await world.ask(MARKUP);
    world.worker.report("blocked", `Which **one**? ${MARKUP} ![](http://other.test/a.png) [link](javascript:alert(1))`);
    await expect
      .poll(() => page.locator("section[aria-label] h2").allInnerTexts())
      .toEqual(["Needs you 1", "Running 1", "Decisions"]);
    expect(await page.textOf("Needs you")).toContain(`Which one? ${MARKUP}`);
    expect(await page.getByRole("link", { name: "Answer on GitHub" }).getAttribute("href")).toBe(
      "https://github.test/acme/widgets/issues/2",
    );

    await page.keyboard.press("Tab");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await expect.poll(() => world.router.state().paused).toBe(true);
    await page.getByRole("link", { name: MARKUP }).first().click();
    say("agent", `Live ${MARKUP} ${world.token}`);
    await expect.poll(() => page.textOf("Transcript")).toContain(`Live ${MARKUP} [REDACTED]`);
    await page.getByRole("button", { name: "Stop" }).focus();
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "Stop for good?" }).press("Enter");
    await expect.poll(() => page.textOf("Timeline")).toContain("Ended as stopped");
    expect([
      await page.title(),
      await page.locator("main img, main script, a[href^=javascript]").count(),
      page.requested.filter((one) => !one.startsWith(url)),
    ]).toEqual([`#2 ${MARKUP}`, 0, []]);
  });

  test("every view fits a desktop and a phone, in both themes", async () => {
    const { world, url, say } = await setUp();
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
    await work("Export reports as CSV", 2.4, publish);
    world.repo.openIssue("stranger", "Buy followers");
    world.repo.comment("colleague", 8, "Thanks!");
    await work("Dates are off by one in Sydney", 0.91, (worker) =>
      worker.report(
        "blocked",
        "`parseDay` reads dates as UTC. Should it use the **viewer's** time zone, or the account's?",
      ),
    );
    const asking = world.ticket.id;
    await work("Speed up the search index", 1.27);
    await expect.poll(() => page.textOf("Running")).toContain("$1.27");
    await look("overview");

    say("prompt", "The brief and the request.");
    say("agent", "I will look at how dates are parsed.");
    say("tool", "bash grep -rn parseDay src");
    say("result", `src/dates.ts:14:export function parseDay(text) {\nsrc/report.ts:52: ${"long ".repeat(80)}`);
    say("note", "Reported blocked: which time zone?");
    await page.goto(`${url}/ticket?id=${asking}`);
    await page.getByText("Reported blocked").waitFor();
    await look("ticket");
  });
});
