import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { isJudging, verdict } from "../../packages/testkit/src/index.ts";
import { randomFrom } from "../simulation/history.ts";
import { until } from "../support/cleanup.ts";
import { hostIp, needsOwnCluster } from "../support/cluster.ts";
import { describeWith } from "../support/needs.ts";
import { freeze, startPartitioner } from "../support/outages.ts";
import { setPodStage } from "../support/pods.ts";
import { ready } from "../support/stage.ts";
import { needs } from "../support/tools.ts";

/** `TEST_CHAOS_TICKETS=20` is the full size. */
const TICKETS = Number(process.env.TEST_CHAOS_TICKETS ?? 4);
const SEED = Number(process.env.TEST_SEED ?? 1);

/**
 * Makes the next of three commits that the branch lacks, so that an agent can go on from any state. The files name the
 * branch, or two tickets could make one and the same commit.
 */
const NEXT_COMMIT = `for n in 1 2 3; do git cat-file -e HEAD:$n.txt 2>/dev/null && continue
  git branch --show-current > $n.txt; git add $n.txt; git commit -qm "Step $n"; sleep 2; exit; done; echo all-$((1+2))`;

describeWith([...needsOwnCluster, needs.agents], "Pods in chaos", () => {
  test(`S-63 S-64 ${TICKETS} tickets each end in one pull request with all their commits, while the relay is cut, Pods are frozen and deleted, and the router is killed`, {
    timeout: 120_000 + 30_000 * TICKETS,
  }, async () => {
    const settings = { MAX_WORKERS: 5, WORKER_SILENCE: 6, TICK_MS: 500 };
    const stage = await setPodStage({ settings, config: { inactivity_seconds: 3 } });
    const { repo, namespace } = stage;
    const network = await startPartitioner(hostIp, stage.relayUrl);
    stage.configure({ RELAY_URL: network.url });
    const done = [];
    stage.model.script = (request) => {
      if (isJudging(request)) return verdict("accept", "It asks for work.");
      const [result, last] = [request.messages.findLast(({ role }) => role === "tool"), request.messages.at(-1)];
      if (last.role !== "tool") return { bash: NEXT_COMMIT };
      // No ticket ends before each kind of fault has struck.
      if (result.text.includes("all-3"))
        return until("the first faults", () => done.length >= 6).then(() => ready("Done."));
      return request.messages.at(-3)?.text.includes("all-3") ? { text: "Reported." } : { bash: NEXT_COMMIT };
    };
    await stage.start();
    const issues = Array.from({ length: TICKETS }, (_, index) => repo.openIssue("maintainer", `Task ${index}`).number);

    const random = randomFrom(SEED);
    const frozen = new Set();
    const forAWhile = (undo) => setTimeout(2000 + random(12_000)).then(undo);
    const remove = ({ metadata }, body) => namespace.call("DELETE", `/pods/${metadata.name}`, body);
    const faults = {
      cutAll: () => void setTimeout(1000 + random(4000)).then(network.cut()),
      cutOne: (pod) => void forAWhile(network.cut(pod.status.podIP)),
      freeze(pod) {
        frozen.add(pod.metadata.uid);
        void forAWhile(freeze(pod)).then(() => frozen.delete(pod.metadata.uid));
      },
      delete: (pod) => remove(pod),
      // Cut off, it cannot say that it goes.
      async lose(pod) {
        void forAWhile(network.cut(pod.status.podIP));
        await remove(pod, { gracePeriodSeconds: 1 });
      },
      async killRouter() {
        await stage.kill();
        await stage.cli("start");
      },
    };
    let deck = [];
    const isOver = () => stage.tickets().filter(({ status }) => status === "review").length === TICKETS;
    while (!isOver()) {
      await setTimeout(500 + random(2000));
      // After a second crash a ticket waits for a person, who tells it to go on.
      for (const { id, waiting } of stage.tickets())
        if (waiting?.reason === "crashed") await stage.cli("ticket", "retry", id);
      const pods = (await stage.running()).filter(
        ({ metadata }) => !frozen.has(metadata.uid) && !metadata.deletionTimestamp,
      );
      if (pods.length === 0 || done.length >= Math.max(6, 1.5 * TICKETS)) continue;
      if (deck.length === 0) deck = Object.keys(faults);
      const [name] = deck.splice(random(deck.length), 1);
      await faults[name](pods[random(pods.length)]);
      done.push(name);
    }

    expect(new Set(done)).toEqual(new Set(Object.keys(faults)));
    for (const number of issues) await stage.notice(number, /Ready for review/);
    const outcome = (number) => {
      const { branch } = stage.ticketOn(number);
      return {
        pulls: repo.pulls().filter(({ pull }) => pull.head === branch).length,
        commits: repo.git.run("log", "--reverse", "--format=%s", `main..${branch}`).split("\n"),
        announced: stage.notices(number).filter((text) => /Ready for review/.test(text)).length,
      };
    };
    expect([repo.pulls().length, ...issues.map(outcome)]).toEqual([
      TICKETS,
      ...issues.map(() => ({ pulls: 1, commits: ["Step 1", "Step 2", "Step 3"], announced: 1 })),
    ]);
  });
});
