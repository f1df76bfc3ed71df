/** A real router and store on the simulated clock, their panel, and real Chromium. */
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { onTestFinished } from "vitest";
import { World } from "../../../test/simulation/world.ts";
import { run } from "../../../test/support/stage.ts";
import { temporaryDirectory } from "../../../test/support/tools.ts";
import { startPanel } from "../src/index.ts";

export async function setUp({ daysAgo = 0, ...options } = {}) {
  const world = new World({ policy: { maxWorkers: 2 }, ...options });
  world.clock.time = Date.now() - daysAgo * 86_400_000;
  await world.start();
  await world.pass(1);
  const transcript = join(temporaryDirectory(), "transcript");
  const router = new Proxy(
    {},
    { get: (_, name) => (name === "transcriptFile" ? () => transcript : world.router[name]) },
  );
  const { port, close } = await startPanel({ router, key: "dummy-key", port: 0, settings: { TICK_MS: 5000 } });
  onTestFinished(() => close() ?? world.close());
  const say = (role, text, more) => appendFileSync(transcript, `${JSON.stringify({ at: 0, role, text, ...more })}\n`);
  const status = async (path, headers = {}, method = "GET", body = "") =>
    (await once(request({ host: "127.0.0.1", port, path, method, headers }).end(body), "response"))[0].resume()
      .statusCode;
  return { world, say, status, close, transcript, url: `http://127.0.0.1:${port}` };
}

export async function openPage(url, options = {}) {
  const executablePath = (await run("sh", ["-c", "command -v chromium"])).stdout.trim();
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP other.test 127.0.0.1"],
  });
  onTestFinished(() => browser.close());
  const context = await browser.newContext({ viewport: { width: 1180, height: 800 }, ...options });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  const requested = [];
  page.on("request", (one) => requested.push(one.url()));
  await page.goto(url);
  return Object.assign(page, {
    requested,
    textOf: (label) => page.getByRole("region", { name: label, exact: true }).innerText(),
  });
}
