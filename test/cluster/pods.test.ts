import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { play } from "../../packages/testkit/src/index.ts";
import { busybox, hostIp, needsOwnCluster } from "../support/cluster.ts";
import { describeWith } from "../support/needs.ts";
import { setPodStage } from "../support/pods.ts";
import { startLossyLink, startOtherRelay } from "../support/relays.ts";
import { commit, gate, ready } from "../support/stage.ts";
import { storyCues, tellStory } from "../support/story.ts";
import { needs } from "../support/tools.ts";

const hasNoWorker = (stage) => expect.poll(() => stage.ticket().assignment).toBeNull();

describeWith([...needsOwnCluster, needs.agents], "workers in Pods", () => {
  test("the story passes with pi, the review arriving after the first Pod has gone; no Pod or Secret holds a task or a credential", async () => {
    const stage = await setPodStage({ agent: "pi", cues: storyCues, config: { inactivity_seconds: 8 } });
    await stage.start();
    expect(await stage.cli("doctor")).toMatchObject({
      code: 0,
      output: expect.stringContaining("started one (provider:kubernetes), and heard from it"),
    });
    await tellStory(stage, async (step) => {
      if (step !== "published") return;
      const secrets = (await stage.namespace.secrets()).flatMap(({ data }) => Object.values(data).map(atob));
      const stored = JSON.stringify([await stage.namespace.pods(), secrets]);
      for (const secret of ["greeting", stage.model.key, stage.token, stage.cloneToken])
        expect(stored).not.toContain(secret);
      await hasNoWorker(stage);
    });
    expect(stage.log().match(/worker\.started/g).length).toBeGreaterThan(1);
    expect(await (await stage.api(`transcript?id=${stage.ticket().id}`)).text()).toContain("echo 'HELLO'");
    await expect.poll(stage.running).toEqual([]);
  });

  test("the story passes through kill -9 of the router, and so of its relay, at each step, in one Pod", {
    timeout: 300_000,
  }, async () => {
    const stage = await setPodStage({ cues: storyCues });
    await stage.start();
    await tellStory(stage, async (step) => {
      if (step === "opened")
        await expect.poll(async () => (await stage.namespace.pods()).length, { interval: 20 }).toBe(1);
      await stage.kill();
      await stage.cli("start");
    });
    expect(await stage.namespace.secrets()).toHaveLength(1);
  });

  test("the story passes over someone else's relay, which restarts at each step and can read nothing", async () => {
    let relay = await startOtherRelay(hostIp);
    const stage = await setPodStage({ cues: storyCues, settings: { RELAY_URL: relay.url, RELAY_LISTEN: "" } });
    await stage.start();
    await tellStory(stage, async () => {
      await relay.close();
      relay = await startOtherRelay(hostIp, relay.port, relay.seen);
    });
    expect([...new Set(relay.seen.map(({ kind }) => kind))].sort()).toEqual([20_001, 24_200]);
    expect(JSON.stringify(relay.seen)).not.toMatch(/greeting|startNonce/);
  });

  test("the story passes over a link that drops and repeats 20% of frames", { timeout: 300_000 }, async () => {
    const stage = await setPodStage({ cues: storyCues });
    const link = await startLossyLink(hostIp, stage.relayUrl);
    stage.configure({ RELAY_URL: link.url });
    await stage.start();
    await tellStory(stage);
    expect(Math.min(link.counts.dropped, link.counts.repeated)).toBeGreaterThan(1);
  });

  test("with an App, a Pod clones with a token that can only read that one repository", async () => {
    const stage = await setPodStage({ cues: [[/The task/, commit("new.txt", "hi"), ready("Done.")]] });
    const [{ appId, privateKey }, keyFile] = [stage.github.createApp("helper"), join(stage.directory, "app.pem")];
    writeFileSync(keyFile, privateKey);
    const unset = { GITHUB_SELF: "", GITHUB_TOKEN_FILE: "", CLONE_TOKEN_FILE: "" };
    stage.configure({ ...unset, GITHUB_APP_ID: appId, GITHUB_APP_KEY_FILE: keyFile });
    await stage.start();
    const exchanges = stage.github.record();
    stage.repo.openIssue("maintainer", "The task");
    await stage.notice(1, /Ready for review/);
    expect(exchanges.filter(({ path }) => path.endsWith("/access_tokens")).map(({ input }) => input)).toEqual([
      { repositories: ["widgets"], permissions: { contents: "read" } },
    ]);
  });

  test.each([
    ["deleted", /Pod was deleted or evicted/, "draft\n"],
    ["out of memory", /crashed:.*(ran out of memory|was killed)/s, ""],
  ])(
    "scenario 17: with one slot, a Pod that is %s mid-run has its ending posted, frees the slot, and its ticket reaches the merge",
    async (how, notice, draft) => {
      const hang = gate({ text: "Never." });
      // The first to go must be the worker itself, as it is where the kernel ends a whole container.
      const exhaust = {
        bash: "echo 1000 > /proc/1/oom_score_adj; for n in $(seq 150); do (head -c 4000000 /dev/zero | tr '\\0' x | awk '{ system(\"sleep 600\") }') & done; wait",
      };
      const cues = [
        [/crashed in the middle/, { bash: "git add -A; git commit -qm Rest --allow-empty" }, ready("Recovered.")],
        [/Go on/, { bash: "echo draft > draft.txt" }, how === "deleted" ? hang : exhaust],
        [/Second task/, ready("The second is done.")],
        [/First task/, commit("kept.txt", "kept"), { report: { status: "blocked", summary: "Which?" } }],
      ];
      const stage = await setPodStage({ cues, settings: { MAX_WORKERS: 1 }, config: { memory_limit: "400Mi" } });
      const { repo } = stage;
      await stage.start();
      repo.openIssue("maintainer", "First task");
      await stage.notice(1, /Which/);
      repo.comment("maintainer", 1, "Go on");
      await expect.poll(() => stage.conversation()).toContain("Go on");
      repo.openIssue("maintainer", "Second task");
      if (how === "deleted")
        await expect
          .poll(() => hang.reached)
          .toBe(1)
          .then(() => stage.deletePod());
      await stage.notice(1, notice);
      await stage.notice(1, /Ready for review/);
      await stage.notice(2, /The second is done/);
      repo.merge("maintainer", 3);
      await stage.notice(1, /is merged/);
      expect([stage.notices(1).length, repo.git.run("ls-tree", "--name-only", "main")]).toEqual([
        5,
        `README.md\n${draft && "draft.txt\n"}kept.txt`,
      ]);
    },
  );

  test.each([
    ["an image without the agent", { settings: { AGENT: "codex" }, agent: "codex" }, /"codex-acp" is not on the PATH/],
    ["an image without the worker", { config: { image: busybox } }, /ended at once|did not greet/],
    [
      "an unpullable image",
      { config: { image: `localhost/absent@sha256:${"0".repeat(64)}` } },
      /ErrImagePull|ImagePullBackOff/,
    ],
    ["a full quota", { quota: { pods: "0" } }, /exceeded quota.*Raise the namespace's quota/],
    [
      "a private repository with no clone token",
      { settings: { CLONE_TOKEN_FILE: "" } },
      /cannot fetch acme\/widgets.*CLONE_TOKEN_FILE/s,
    ],
  ])("%s ends in a notice that names the cause", async (what, { quota, ...options }, cause) => {
    const stage = await setPodStage(options);
    stage.model.script = play([]);
    if (what.includes("unpullable")) stage.env.BUZZ_KUBERNETES_DEADLINE_SECONDS = "15";
    if (quota)
      await stage.namespace.call("POST", "/resourcequotas", { metadata: { name: "full" }, spec: { hard: quota } });
    await stage.start();
    stage.repo.openIssue("maintainer", "The task");
    expect(await stage.notice(1, /could not start a worker/, 200_000)).toMatch(cause);
  });
});
