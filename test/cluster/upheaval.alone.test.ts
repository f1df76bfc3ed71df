import { expect, test } from "vitest";
import { whenDone } from "../support/cleanup.ts";
import { clusterScript, kubeconfig, kubectl, needsOwnCluster, provider } from "../support/cluster.ts";
import { describeWith } from "../support/needs.ts";
import { setPodStage } from "../support/pods.ts";
import { commit, gate, ready, run } from "../support/stage.ts";
import { storyCues, tellStory } from "../support/story.ts";
import { needs } from "../support/tools.ts";

/** `TEST_TICKETS=100 TEST_PODS=30` is the full size. */
const [TICKETS, PODS] = [Number(process.env.TEST_TICKETS ?? 16), Number(process.env.TEST_PODS ?? 8)];

describeWith([...needsOwnCluster, needs.agents], "a cluster in upheaval", () => {
  test("the story passes through restarts of the API server, one while a deploy waits for its Pod", {
    timeout: 300_000,
  }, async () => {
    const stage = await setPodStage({ cues: storyCues });
    const succeeds = async (command, ...args) => expect(await run(command, args)).toMatchObject({ code: 0 });
    const node = (verb) => succeeds(kubectl, "--kubeconfig", kubeconfig, verb, "node");
    const deploys = () => stage.log().match(/worker\.deployed/g)?.length ?? 0;
    // The Pod cannot start on a cordoned node, so the deploy is sure to be waiting.
    await node("cordon");
    whenDone(() => node("uncordon"));
    await stage.start();
    await tellStory(stage, async (step) => {
      if (step === "reviewed") await succeeds(clusterScript, "restart-api");
      if (step !== "opened") return;
      await expect.poll(async () => (await stage.namespace.pods()).length).toBe(1);
      await succeeds(clusterScript, "restart-api");
      expect(deploys()).toBe(0);
      await node("uncordon");
      // A worker greets before its Pod is reported running, so the story could otherwise outrun the deploy.
      await expect.poll(deploys, { timeout: 120_000 }).toBe(1);
    });
    expect(deploys()).toBe(1);
  });

  test(`${TICKETS} tickets through ${PODS} Pods at once all end correctly, and pruning then leaves nothing`, {
    timeout: 60_000 * TICKETS,
  }, async () => {
    const together = gate(commit("done.txt", "done"));
    const report = ({ messages }) => ready(`Did ${/Task \d+/.exec(messages[0].text)}.`);
    const stage = await setPodStage({
      cues: [[/Task/, together, { bash: "git reset -q --hard HEAD^" }, report]],
      settings: { MAX_WORKERS: PODS, TICK_MS: 1000 },
      config: { prune_after_seconds: 5 },
    });
    await stage.start();
    const issues = Array.from(
      { length: TICKETS },
      (_, index) => stage.repo.openIssue("maintainer", `Task ${index + 1}`).number,
    );
    await expect.poll(() => together.reached, { timeout: 300_000 }).toBe(PODS);
    expect((await stage.running()).length).toBeLessThanOrEqual(PODS);
    together.open();
    for (const number of issues) await stage.notice(number, new RegExp(`^Did Task ${number}\\.`), 300_000);
    expect([stage.repo.comments.length, new Set(stage.tickets().map(({ ended }) => ended))]).toEqual([
      2 * TICKETS,
      new Set(["completed"]),
    ]);

    const leftAfterPruning = async () => {
      await run(provider, ["prune", "--namespace", stage.namespace.name], { env: { KUBECONFIG: kubeconfig } });
      return [...(await stage.namespace.pods()), ...(await stage.namespace.secrets())].map(
        ({ metadata }) => metadata.name,
      );
    };
    await expect.poll(leftAfterPruning, { interval: 2000 }).toEqual([]);
  });
});
