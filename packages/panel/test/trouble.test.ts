/** The page says what is wrong, and acts only when it is meant to. */
import { expect, test } from "vitest";
import { describeWith } from "../../../test/support/needs.ts";
import { freePort } from "../../../test/support/relays.ts";
import { commit, ready, setStage } from "../../../test/support/stage.ts";
import { needs } from "../../../test/support/tools.ts";
import { WAIT_REASONS, WAITS } from "../../engine/src/index.ts";
import { openPage, setUp } from "./support.ts";

const condition = (page) => () => page.getByRole("status").innerText();
const alerts = (page) => () => page.getByRole("alert").allInnerTexts();

describeWith(needs.chromium, "trouble", () => {
  test("S-67 ten tabs stay live, also once the one with the stream has closed", async () => {
    const { world, url } = await setUp();
    const first = await openPage(`${url}/#key=dummy-key`);
    const tabs = [];
    for (let count = 0; count < 9; count++) {
      tabs.push(await first.context().newPage());
      await tabs.at(-1).goto(`${url}/report`);
    }
    await tabs.at(-1).getByRole("button", { name: "Pause" }).dblclick();
    for (const tab of [first, ...tabs]) await expect.poll(condition(tab)).toBe("paused");
    const takenOver = first.context().waitForEvent("request", (request) => request.url().endsWith("/api/changes"));
    await first.close();
    await takenOver;
    world.router.setPaused(false);
    for (const tab of tabs) await expect.poll(condition(tab)).toBe("healthy");
  });

  test("S-67 each cause has one banner on every page, and a stop that GitHub has not heard of says so", async () => {
    const { world, url } = await setUp({ policy: { maxDailyCost: 1 } });
    await world.ask("Cannot start");
    const broken = world.ticket.id;
    world.worker.leave({ kind: "failed", error: "PREPARE exited with 1" });
    await world.pass(1);
    const page = await openPage(`${url}/#key=dummy-key`);
    await expect.poll(alerts(page)).toEqual([expect.stringMatching(/Workers cannot start.*PREPARE exited.*doctor/s)]);
    expect(await condition(page)()).toBe("needs attention");
    expect(await page.textOf("Waiting")).toMatch(/Waiting 1.*cannot launch.*PREPARE exited/s);

    await world.pass();
    world.worker.emit({ type: "progress", usage: { cost: 2, tokens: 1 } });
    world.worker.leave();
    await world.pass();
    await expect.poll(condition(page)).toBe("work is held");
    await expect.poll(() => page.textOf("Queued")).toMatch(/held.*Today's budget is spent/s);

    world.router.setPaused(true);
    const mend = world.github.fail({ status: 503 });
    await page.goto(`${url}/ticket?id=${broken}`);
    const confirm = page.getByRole("button", { name: "Stop for good?" });
    await page.getByRole("button", { name: "Stop" }).dblclick();
    await confirm.waitFor();
    await page.keyboard.press("Escape");
    await confirm.waitFor({ state: "detached" });
    expect(world.ticket.ended).toBe(null);
    await page.getByRole("button", { name: "Stop" }).click();
    await confirm.click();
    await expect.poll(() => page.textOf("Summary")).toMatch(/stopped.*has not been told yet/s);
    await world.pass(120);
    for (const path of ["", "tickets", "decisions", "report", `ticket?id=${broken}`]) {
      await page.goto(`${url}/${path}`);
      await expect
        .poll(alerts(page))
        .toEqual([
          expect.stringMatching(/^acme\/widgets cannot be read.*may clear by itself.*503.*tried again/s),
          expect.stringMatching(/budget is spent.*clears by itself.*MAX_DAILY_COST/s),
          expect.stringMatching(/paused.*needs you.*superagent resume/s),
        ]);
    }
    mend();
    await world.pass(180);
    await expect.poll(() => page.textOf("Summary")).not.toContain("has not been told");
  });

  test("S-67 each reason to wait shows with its cause, under whom it waits for, with a way on", async () => {
    const { world, url } = await setUp({ policy: { maxWorkers: 100 } });
    // The rules' own tests lead tickets into these waits. Saving them here covers each reason that the table ever gains.
    for (const reason of WAIT_REASONS) await world.ask(`Ticket ${reason}.`);
    const waiting = world.tickets.map((ticket, index) => ({
      ...ticket,
      status: "waiting",
      waiting: { reason: WAIT_REASONS[index], detail: `Because of cause ${index}.` },
    }));
    const nothing = { threads: [], messages: [], decisions: [], cancelled: [], effects: [], happenings: [] };
    world.store.save({ type: "routerStarted" }, { ...nothing, tickets: waiting }, 0);
    const page = await openPage(`${url}/#key=dummy-key`);
    const rowOf = (reason) =>
      page
        .getByRole("region", { name: WAITS[reason].waitsFor === "person" ? "Needs you" : "Waiting" })
        .locator("li", { hasText: `Ticket ${reason}.` });
    for (const [index, reason] of WAIT_REASONS.entries()) {
      const ways = { question: "Answer on GitHub", plan: "Answer on GitHub", steps: "", blocked: "" };
      const wayOn = ways[reason] ?? "Retry";
      expect(await rowOf(reason).innerText()).toMatch(
        new RegExp(`${WAITS[reason].label}.*cause ${index}.*${wayOn}.*Stop`, "s"),
      );
    }
    await rowOf("failed").getByRole("link", { name: "Ticket failed." }).click();
    await page.getByRole("button", { name: "Retry" }).click();
    await expect.poll(() => page.textOf("Timeline")).toContain("asked for a retry");
  });

  test("S-67 it shows a real ticket's diff, says when the router is suspended, and outlasts a restart while GitHub is down", async () => {
    const stage = await setStage({
      cues: [[/Task/, commit("new.txt", "hello"), ready("Done.")]],
      settings: { PANEL_PORT: await freePort() },
    });
    await stage.start();
    stage.repo.openIssue("maintainer", "Task");
    const page = await openPage((await stage.cli("panel")).stdout.trim());
    await page.getByRole("region", { name: "In review" }).getByRole("link", { name: "Task" }).click();
    await expect.poll(() => page.textOf("Changes")).toMatch(/1 file \+1 −0.*new\.txt.*\+hello/s);

    const { pid } = stage.health();
    process.kill(pid, "SIGSTOP");
    try {
      await expect.poll(condition(page)).toBe("no answer");
      expect(await alerts(page)()).toEqual([expect.stringMatching(/does not answer\. What you see is from/)]);
    } finally {
      process.kill(pid, "SIGCONT");
    }
    await expect.poll(condition(page)).toBe("healthy");

    await page.context().setOffline(true);
    await page.getByRole("button", { name: "Pause" }).click();
    await page.getByText("may not have happened").waitFor();
    await page.context().setOffline(false);
    await expect.poll(alerts(page)).toEqual([]);

    stage.github.fail({ status: 503 });
    await stage.cli("restart");
    await expect.poll(alerts(page)).toEqual([expect.stringContaining("acme/widgets cannot be read")]);
  });
});
