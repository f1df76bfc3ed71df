import { expect, test } from "vitest";
import { describeWith } from "../support/needs.ts";
import { isAlive, setStage } from "../support/stage.ts";
import { storyCues, tellStory } from "../support/story.ts";
import { needs, root } from "../support/tools.ts";

async function onThisProject(options) {
  const stage = await setStage({ cues: storyCues, repository: { files: undefined }, ...options });
  stage.repo.git.copyFrom(root);
  // This project has a workflow, so its pull requests wait for a check.
  stage.github.listeners.changed.add((repo) => {
    const sha = repo.pulls()[0]?.pull && repo.git.tip(repo.pulls()[0].pull.head);
    if (sha && !repo.checks.some((check) => check.sha === sha)) repo.check(sha, "test", "success", { kind: "status" });
  });
  await stage.start();
  return stage;
}

describeWith(needs.agents, "from an issue to the merge, on a clone of this project", () => {
  test("S-24 S-25 S-27 S-39 with pi, headless", async () => {
    const stage = await onThisProject({ agent: "pi" });
    await tellStory(stage);
    // Two judgements and five worker calls, at $3 and $15 a million tokens.
    expect(stage.ticket().usage).toMatchObject({ cost: expect.closeTo(7 * 0.0045, 6), tokens: 7 * 1100 });
    const log = stage.log();
    for (const event of [
      /router\.start githubAs=robot/,
      /judge\.prompt/,
      /eval\.decided .*kind=accept reason="It asks for work\."/,
      /worker\.started/,
      /outbox\.sent/,
    ])
      expect(log).toMatch(event);
    for (const line of log.trimEnd().split("\n"))
      expect(line).toMatch(/^\d{4}-\d\d-\d\dT[\d:.]+Z (INFO|WARN|ERROR) [a-z]+\.[a-z]+( \w+=.+)?$/);
  });

  test("S-9 S-35 with pi, through kill -9 of the router at each step", { timeout: 300_000 }, async () => {
    const stage = await onThisProject({ agent: "pi" });
    const pids = new Set();
    await tellStory(stage, async (step) => {
      // The kill lands while the router deals with what the person did.
      const decided = { opened: 1, answered: 2, reviewed: 3 }[step];
      if (decided)
        await expect
          .poll(() => stage.read((store) => store.decisions({ limit: 9 }).length), { interval: 5 })
          .toBe(decided);
      if (["asked", "published", "fixed"].includes(step)) pids.add(stage.workerPid());
      await stage.kill();
      expect([0, 2]).toContain((await stage.cli("start")).code);
    });
    expect(pids.size).toBe(1);
    expect(stage.log()).toContain("worker.adopted");
    await expect.poll(() => [...pids].some(isAlive)).toBe(false);
  });

  test("S-60 with Codex, headless, whose cost the gateway counts, and a fine-grained token", async () => {
    const stage = await onThisProject({
      agent: "codex",
      credential: "fine-grained",
      settings: { MODEL_PRICES: "scripted=3/15" },
    });
    await tellStory(stage);
    // Codex also asks another model for titles.
    expect(stage.ticket().usage.cost).toBeGreaterThanOrEqual(7 * 0.0045);
    expect(stage.ticket().usage.tokens).toBeGreaterThan(0);
    expect((await stage.cli("tickets")).stdout).toMatch(/\$0\.0[3-9]/);
  });
});

describeWith([needs.agents, needs.tmux], "from an issue to the merge, in a tab", () => {
  test("S-33 S-60 with pi in tmux, as an App", async () => {
    const stage = await onThisProject({ agent: "pi", credential: "app", settings: { WORKERS: "tmux" } });
    await tellStory(stage, async (step) => {
      if (step !== "asked") return;
      expect(stage.tmux("list-windows", "-t", "superagent", "-F", "#W")).toBe("engine log\n#1 · Add a greeting\n");
      await expect.poll(() => stage.tmux("capture-pane", "-p", "-t", "superagent:1")).toContain("Reported.");
    });
  });
});
