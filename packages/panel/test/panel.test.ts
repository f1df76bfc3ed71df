import { expect, test } from "vitest";
import { describeWith } from "../../../test/support/needs.ts";
import { needs } from "../../../test/support/tools.ts";
import { readTranscript, startMetrics } from "../src/index.ts";
import { openPage, setUp } from "./support.ts";

const MARKUP = `<img src=x onerror="document.title='ran'"> <script>document.title='ran'</script>`;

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
    "report",
    `diff?id=${id}`,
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

test("the stream carries the router's events by name, and the metrics carry the report", async () => {
  const { world, url } = await setUp();
  const headers = { "x-superagent-request": "1", authorization: "Bearer dummy-key" };
  const stream = (await fetch(`${url}/api/changes`, { headers })).body.pipeThrough(new TextDecoderStream());
  await world.ask();
  world.worker.emit({ type: "progress", usage: { cost: 1.5, tokens: 1 } });
  world.worker.report("ready", "Done.", { commits: true });
  await world.pass();
  world.repo.merge("maintainer", 2);
  await world.pass();
  let text = "";
  for await (const chunk of stream) {
    text += chunk;
    if (text.includes("event: ticket.ended")) break;
  }
  expect(text).toMatch(/^data: changed\n\n/);
  expect(JSON.parse(/^event: pull\.ready\ndata: (.*)/m.exec(text)[1]).ticket.status).toBe("review");

  const { port, close } = await startMetrics({ host: "127.0.0.1", port: 0, router: () => world.router });
  const metrics = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text().finally(close);
  expect(metrics.split("\n")).toEqual(
    expect.arrayContaining([
      'superagent_cost_dollars_total{repository="acme/widgets",by="agents"} 1.5',
      'superagent_ticket_outcomes_total{repository="acme/widgets",outcome="merged"} 1',
      "superagent_merged_cost_dollars 1.5",
    ]),
  );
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
});
