import { expect, test } from "vitest";
import { until } from "../support/cleanup.ts";
import { needsOwnCluster } from "../support/cluster.ts";
import { describeWith } from "../support/needs.ts";
import { setPodStage } from "../support/pods.ts";
import { commit, ready } from "../support/stage.ts";
import { needs } from "../support/tools.ts";

describeWith([...needsOwnCluster, needs.agents], "checked work in Pods", () => {
  test("S-74 a new Pod takes over a verify, sends the failure back, and says that it was not isolated", {
    timeout: 300_000,
  }, async () => {
    const files = { answer: "42\n", ".superagent.toml": `verify = "sleep 3; grep -q 42 answer"` };
    const cues = [
      [/fails on a clean copy/, commit("answer", "It is 42"), ready("Mended.")],
      [/The task/, commit("answer", "It is 41"), ready("Done.")],
    ];
    const stage = await setPodStage({ cues, repository: { files } });
    await stage.start();
    stage.repo.openIssue("maintainer", "The task");
    await until("the gate", () => stage.ticket()?.candidate?.task);
    await stage.deletePod();
    await stage.notice(1, /Ready for review/, 240_000);
    const [{ body, pull }] = stage.repo.pulls();
    expect(body).toMatch(new RegExp(`passed.*${stage.repo.git.tip(pull.head).slice(0, 12)}.*not isolated`));
    expect([stage.ticket().run.number, stage.log().match(/worker\.started/g).length]).toEqual([2, 2]);
  });
});
