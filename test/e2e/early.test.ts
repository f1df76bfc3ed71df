import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isJudging, verdict } from "../../packages/testkit/src/index.ts";
import { until } from "../support/cleanup.ts";
import { describeWith } from "../support/needs.ts";
import { commit, gate, isAlive, ready, setStage } from "../support/stage.ts";
import { needs } from "../support/tools.ts";

/** A router whose judge answers only when it is let. */
async function withSlowJudge(agent, settings = {}) {
  const cues = [[/task/, { bash: "ls" }, ready("Done.")]];
  const stage = await setStage({ agent, cues, settings });
  const { script } = stage.model;
  let judge;
  stage.model.script = (request) => (isJudging(request) ? judge() : script(request));
  await stage.start();
  const namesIn = (folder) =>
    existsSync(join(stage.state, folder))
      ? readdirSync(join(stage.state, folder)).filter((name) => name[0] !== ".")
      : [];
  return {
    ...stage,
    cues,
    judgeBy(step) {
      judge = step;
    },
    workers: () => namesIn("workers"),
    leftovers: () => ["workers", "work", "transcripts"].flatMap(namesIn),
    workerCalls: () => stage.model.requests.filter((request) => !isJudging(request)).length,
    /** Opens an issue, and waits until the judge has it and its worker has made `file`. */
    async open(words, file = "checkout.json", reply = undefined) {
      const before = stage.tickets().flatMap(({ id, assignment }) => [id, assignment?.id]);
      const fresh = (folder, name) =>
        namesIn(folder).find((one) => !before.includes(one) && existsSync(join(stage.state, folder, one, name)));
      judge = gate(reply ?? verdict(words.includes("task") ? "accept" : "ignore", "So it says."));
      const { number } = stage.repo.openIssue("maintainer", words);
      await until("the early worker", () => judge.reached && fresh("workers", "pid") && fresh("work", file));
      const pid = Number(readFileSync(join(stage.state, "workers", fresh("workers", "pid"), "pid"), "utf8"));
      return { number, pid, answer: judge.open };
    },
  };
}

describeWith([needs.tmux, needs.agents], "while a request is being judged", () => {
  test("S-100 its worker is set up and calls no model; it goes without trace if ignored, and else does the work", async () => {
    const stage = await withSlowJudge("pi", { WORKERS: "tmux" });
    const ignored = await stage.open("Thanks to all");
    await expect.poll(() => stage.tmux("capture-pane", "-p", "-t", "superagent:1")).toContain("model");
    await until("pi to turn the words away", () => {
      stage.tmux("send-keys", "-t", "superagent:1", "My task", "Enter");
      return stage.tmux("capture-pane", "-p", "-t", "superagent:1").includes("the agent has no task yet");
    });
    ignored.answer();
    await expect.poll(stage.leftovers).toEqual([]);
    expect([isAlive(ignored.pid), stage.workerCalls(), stage.tmux("list-windows", "-a", "-F", "#W")]).toEqual([
      false,
      0,
      "engine log\n",
    ]);

    const accepted = await stage.open("The task");
    expect(stage.workerCalls()).toBe(0);
    accepted.answer();
    await stage.notice(accepted.number, /Done/);
    expect(stage.workerPid()).toBe(accepted.pid);
  });

  test("S-100 a ticket that must wait starts later from the base as it then is, and a router that ends leaves no worker", async () => {
    const stage = await withSlowJudge("scripted");
    const held = await stage.open("First task");
    await stage.cli("pause");
    held.answer();
    await expect.poll(stage.leftovers).toEqual([]);
    stage.repo.git.commit("main", { "later.txt": "" });
    await stage.cli("resume");
    await stage.notice(held.number, /Done/);
    expect(stage.conversation("First task")).toContain("later.txt");

    const cut = await stage.open("Second task");
    await stage.kill();
    await expect.poll(() => isAlive(cut.pid)).toBe(false);
    cut.answer();
    await stage.start();
    await stage.notice(cut.number, /Done/);
    await expect.poll(() => readdirSync(join(stage.state, "work")).length).toBe(2);
    expect(stage.notices(cut.number)).toHaveLength(2);

    const stopped = await stage.open("Third task");
    await stage.cli("stop");
    expect([isAlive(stopped.pid), readdirSync(join(stage.state, "work")).length]).toEqual([false, 2]);
  });

  test("S-100 an ACP agent opens no conversation before the verdict, and a tab that was closed by then is no crash", async () => {
    const stage = await withSlowJudge("scripted", { WORKERS: "tmux" });
    const closed = await stage.open("First task");
    stage.tmux("kill-window", "-t", "superagent:1");
    await expect.poll(() => isAlive(closed.pid)).toBe(false);
    closed.answer();
    await stage.notice(closed.number, /Done/);
    expect(stage.notices(closed.number)).toHaveLength(2);

    // Its line to type in comes with the conversation.
    const tab = () => stage.tmux("capture-pane", "-p", "-t", "superagent:{end}");
    const running = gate(ready("Done."));
    stage.cues.unshift([/Second task/, running]);
    const second = await stage.open("Second task");
    await new Promise((resolve) => setTimeout(resolve, 1500));
    expect(tab().trim()).toBe("Setting up acme/widgets on main…");
    second.answer();
    await until("the run", () => running.reached);
    expect([tab(), stage.workerPid()]).toEqual([expect.stringContaining("Type to talk"), second.pid]);
    stage.tmux("kill-window", "-t", "superagent:{end}");
    expect(await stage.notice(second.number, /crashed/)).toContain("Its tab was closed.");
  });

  test("S-100 no worker is set up for a judge that is asked again, or while verify holds the last slot", async () => {
    const stage = await withSlowJudge("scripted", { MAX_WORKERS: 1, VERIFY: "sleep 600" });
    stage.cues.unshift([/First task/, commit("a.txt", "a"), ready("Done.")]);
    const again = gate(verdict("accept", "So it says."));
    const first = await stage.open("First task", "checkout.json", { status: 529, error: "Overloaded" });
    stage.judgeBy(again);
    first.answer();
    await until("the second question", () => again.reached);
    await expect.poll(stage.leftovers).toEqual([]);
    again.open();

    await until("verify", () => stage.ticket()?.status === "publishing");
    const second = gate(verdict("ignore", "So it says."));
    stage.judgeBy(second);
    stage.repo.openIssue("maintainer", "Second task");
    await until("the question", () => second.reached);
    expect(stage.workers()).toEqual([stage.ticket().assignment.id]);
  });

  test("S-100 a PREPARE that runs in each workspace waits for the verdict", async () => {
    const stage = await withSlowJudge("scripted", { SANDBOX: "off" });
    const ran = join(stage.directory, "ran");
    stage.configure({ SANDBOX: "off", PREPARE: `echo $PI_SUPERAGENT_TICKET >> ${ran}` });
    await stage.cli("restart");
    const ignored = await stage.open("Thanks to all", "");
    await until("the fetch", () => existsSync(join(stage.state, "mirrors")));
    await new Promise((resolve) => setTimeout(resolve, 1500));
    ignored.answer();
    await expect.poll(stage.leftovers).toEqual([]);
    const accepted = await stage.open("The task", "");
    accepted.answer();
    await stage.notice(accepted.number, /Done/);
    expect(readFileSync(ran, "utf8")).toBe(`${stage.ticket().id}\n`);
  });
});
