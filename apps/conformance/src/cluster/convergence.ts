/** C-5 and C-7 to C-22: races, conflicts and clocks. */
import type { V1Pod } from "@kubernetes/client-node";
import { describeAnswer, isRefusal } from "../provider.ts";
import { type Check, must } from "../results.ts";
import { until } from "../until.ts";
import { type ClusterCase, INTENT, isRunning, secretOf, uidOf } from "./case.ts";

const CORRECTED = { memory_request: "24Mi" };
const DAY = 86_400;

const podDeletes = ({ proxy }: ClusterCase) => proxy.calls.filter(({ what }) => what === "DELETE pods");
const hasFinished = (pod: V1Pod | null) => ["Succeeded", "Failed"].includes(pod?.status?.phase ?? "");

async function leaveFinished(testCase: ClusterCase): Promise<V1Pod> {
  const { script } = testCase;
  testCase.script = "exit 0";
  await testCase.deploy();
  testCase.script = script;
  return until("the Pod to finish", async () => (hasFinished(await testCase.pod()) ? testCase.pod() : null));
}

async function mustReplace(testCase: ClusterCase, old: V1Pod, config = {}): Promise<void> {
  must(uidOf(await testCase.started(testCase.deploy(config))) !== uidOf(old), "it returned the old Pod");
  testCase.mustHaveUsedPreconditions();
}

function leavesAlone(id: string, what: string, metadata: object): Check<ClusterCase> {
  return {
    id,
    title: `a Pod with ${what} is reported, and neither returned nor deleted`,
    async run(testCase) {
      const pod = await leaveFinished(testCase);
      await testCase.patchPod(metadata);
      const from = testCase.proxy.calls.length;
      const answer = await testCase.deploy();
      must(
        uidOf(await testCase.pod()) === uidOf(pod) &&
          !testCase.proxy.writes(from).some(({ name }) => name === testCase.name),
        "it was changed or deleted",
      );
      must(await testCase.hasSecret(secretOf(pod)), "its Secret was deleted");
      must(isRefusal(answer), `expected an error, but got ${describeAnswer(answer)}`);
    },
  };
}

/** Lets a second deploy create its Pod while the first is between its two creates. */
async function race(
  testCase: ClusterCase,
  winnersConfig = {},
): Promise<{ loser: ReturnType<ClusterCase["deploy"]>; losersSecret?: string; winner: V1Pod }> {
  const loser = testCase.deploy();
  let [losersSecret, release] = [undefined as string | undefined, () => {}];
  testCase.proxy.before("POST pods", ({ body }) => {
    losersSecret = secretOf(body);
    return new Promise<void>((resolve) => {
      release = resolve;
    });
  });
  await testCase.during(loser, "the Pod's creation", () => losersSecret);
  const winning = testCase.deploy(winnersConfig);
  const winner = await (testCase.blocksScheduling ? testCase.unschedulable(winning) : testCase.started(winning));
  await winning.kill();
  must(secretOf(winner) !== losersSecret, "two attempts share one Secret's name (K-12)");
  must(await testCase.hasSecret(losersSecret), "the Secret of a call in flight was collected (K-32)");
  release();
  return { loser, losersSecret, winner };
}

function keepsOrphan(title: string, clock: ClusterCase["proxy"]["clock"]): Check<ClusterCase> {
  return {
    id: "C-15",
    title,
    async run(testCase) {
      const orphan = await testCase.leaveOrphan();
      testCase.proxy.clock = clock;
      await testCase.started();
      must(await testCase.hasSecret(orphan), "it was deleted, by the provider's own clock");
    },
  };
}

export const convergenceChecks: Check<ClusterCase>[] = [
  {
    id: "C-8",
    title: "past the deadline it errs and removes nothing; a later call returns the same Pod",
    async run(testCase, should) {
      testCase.blocksScheduling = true;
      const began = performance.now();
      const deploying = testCase.deploy();
      const pod = await testCase.unschedulable(deploying);
      const answer = await deploying;
      must(isRefusal(answer), `expected an error, but got ${describeAnswer(answer)}`);
      must(/Unschedulable/.test(String(answer.reply.error)), "the error does not give the Pod's condition (K-23)");
      should(performance.now() - began < 598_000, "Buzz Desktop kills it at 600 s, before this report");
      await testCase.allowScheduling();
      const later = await testCase.started();
      must(
        uidOf(later) === uidOf(pod) && later.metadata?.creationTimestamp === pod.metadata?.creationTimestamp,
        "the Pod was created anew",
      );
    },
  },
  {
    id: "C-5",
    title: "parallel deploys give one Pod, one Secret and one id",
    async run(testCase) {
      const pods = await Promise.all([1, 2, 3, 4, 5].map(() => testCase.started()));
      must(new Set(pods.map(uidOf)).size === 1 && podDeletes(testCase).length === 0, "a Pod was replaced");
      must(
        (await testCase.secrets()).length === 1 && (await testCase.hasSecret(secretOf(pods[0] ?? null))),
        "the losers' Secrets remain, or the winner's is gone (K-27)",
      );
    },
  },
  {
    id: "C-5",
    title: "a Pod that is being deleted is waited for, though it still says Running",
    async run(testCase) {
      testCase.script = "trap 'sleep 4; exit 0' TERM; sleep 3600 & wait";
      const old = await testCase.started();
      await testCase.call("DELETE", `/pods/${testCase.name}`);
      await mustReplace(testCase, old);
    },
  },
  {
    id: "C-5",
    title: "a finished Pod is replaced, and its Secret collected",
    async run(testCase) {
      const old = await leaveFinished(testCase);
      await mustReplace(testCase, old);
      must(!(await testCase.hasSecret(secretOf(old))), "the old Secret remains (K-31)");
    },
  },
  leavesAlone("C-5", "another full key", { annotations: { "buzz.block.xyz/agent-pubkey-full": "f".repeat(64) } }),
  {
    id: "C-7",
    title: "an unschedulable Pod is waited for, and never deleted",
    async run(testCase) {
      testCase.blocksScheduling = true;
      const deploying = testCase.deploy();
      const pod = await testCase.unschedulable(deploying);
      await testCase.allowScheduling();
      must(
        uidOf(await testCase.started(deploying)) === uidOf(pod) && podDeletes(testCase).length === 0,
        "the Pod was deleted",
      );
    },
  },
  leavesAlone("C-9", "no management marker", {
    labels: { "app.kubernetes.io/managed-by": null, "buzz.block.xyz/binding-version": null },
  }),
  {
    id: "C-10",
    title: "a Pod whose Secret is missing is replaced or reported, never returned",
    async run(testCase) {
      testCase.proxy.before("POST pods", ({ body }) => testCase.call("DELETE", `/secrets/${secretOf(body)}`));
      const answer = await testCase.deploy();
      if (!isRefusal(answer)) await testCase.started(Promise.resolve(answer));
      testCase.mustHaveUsedPreconditions();
    },
  },
  {
    id: "C-11",
    title: "a later deploy replaces a never-started Pod that has no Secret",
    async run(testCase) {
      const old = await testCase.leavePending();
      await testCase.call("DELETE", `/secrets/${secretOf(old)}`);
      await testCase.allowScheduling();
      await until(
        "the kubelet to miss the Secret",
        async () =>
          (await testCase.pod())?.status?.containerStatuses?.[0]?.state?.waiting?.reason ===
          "CreateContainerConfigError",
      );
      await mustReplace(testCase, old);
    },
  },
  {
    id: "C-12",
    title: "an agent that starts between the read and the delete survives",
    async run(testCase) {
      const old = await testCase.leavePending();
      testCase.proxy.before("DELETE pods", () =>
        testCase.allowScheduling().then(() => until("the Pod to start", async () => isRunning(await testCase.pod()))),
      );
      must(uidOf(await testCase.started(testCase.deploy(CORRECTED))) === uidOf(old), "the running agent was deleted");
      must(podDeletes(testCase).length > 0, "it never tried to replace the outdated Pod");
    },
  },
  {
    id: "C-13",
    title: "a collection between another call's two creates spares that call's Secret",
    run: async (testCase) => void (await testCase.started((await race(testCase)).loser)),
  },
  {
    id: "C-14",
    title: "a dead call's Secret is kept while young, and collected later",
    async run(testCase) {
      const orphan = await testCase.leaveOrphan();
      testCase.proxy.clock.date = 1000;
      const pod = await testCase.started();
      must(await testCase.hasSecret(orphan), "it was collected before it was 1,200 s old");
      testCase.proxy.clock.date = 1300;
      await testCase.started();
      must(!(await testCase.hasSecret(orphan)), "it was not collected at 1,300 s by the server's Date");
      must(await testCase.hasSecret(secretOf(pod)), "the running Pod's Secret was collected");
    },
  },
  keepsOrphan("a young orphan is kept when the provider's clock is a day ahead of the server's", {
    date: -DAY,
    created: -DAY,
  }),
  keepsOrphan("no orphan is collected without a Date header", { date: null, created: -DAY }),
  {
    id: "C-16",
    title: "a Conflict on delete leads to a fresh look",
    async run(testCase) {
      const old = await testCase.leavePending();
      testCase.proxy.before("DELETE pods", () => testCase.patchPod({ annotations: { touched: "yes" } }));
      await mustReplace(testCase, old, CORRECTED);
      must(podDeletes(testCase)[0]?.status === 409, "the stale delete went through");
    },
  },
  {
    id: "C-16",
    title: "AlreadyExists on create drops the loser's own Secret, and adopts the winner",
    async run(testCase) {
      const { loser, losersSecret, winner } = await race(testCase);
      must(uidOf(await testCase.started(loser)) === uidOf(winner), "the winner was replaced");
      must(
        !(await testCase.hasSecret(losersSecret)) && (await testCase.hasSecret(secretOf(winner))),
        "the loser's Secret remains, or the winner's is gone",
      );
    },
  },
  {
    id: "C-17",
    title: "identical Starts never delete a pending Pod, at any age",
    async run(testCase) {
      await testCase.leavePending();
      const from = testCase.proxy.calls.length;
      for (const days of [0, 1, 365]) {
        testCase.proxy.clock.created = -days * DAY;
        const deploying = testCase.deploy();
        await testCase.waitForDecision(deploying);
        await deploying.kill();
        must(
          !testCase.proxy.writes(from).some(({ what }) => what.startsWith("DELETE")),
          `it deleted something of a Pod that is ${days} days old`,
        );
      }
    },
  },
  {
    id: "C-18",
    title: "corrected resources replace a never-started Pod",
    run: async (testCase) => mustReplace(testCase, await testCase.leavePending(), CORRECTED),
  },
  {
    id: "C-18",
    title: "a corrected image replaces a never-started Pod",
    async run(testCase) {
      testCase.blocksScheduling = true;
      const deploying = testCase.deploy({ image: `localhost/absent@sha256:${"0".repeat(64)}` });
      const old = await testCase.unschedulable(deploying);
      await deploying.kill();
      testCase.blocksScheduling = false;
      await mustReplace(testCase, old);
    },
  },
  {
    id: "C-19",
    title: "the same correction writes nothing to a started Pod",
    async run(testCase) {
      await testCase.started();
      const from = testCase.proxy.calls.length;
      await testCase.started(testCase.deploy(CORRECTED));
      must(testCase.proxy.writes(from).length === 0, `it sent ${testCase.proxy.writes(from).map(({ what }) => what)}`);
    },
  },
  {
    id: "C-20",
    title: "a Pod that admission has altered is not taken for outdated",
    async run(testCase) {
      const { admit } = testCase.proxy;
      testCase.proxy.admit = (pod) => {
        admit(pod);
        Object.assign(pod.spec?.containers[0]?.resources?.requests ?? {}, { memory: "32Mi" });
      };
      await testCase.leavePending();
      await testCase.waitForDecision(testCase.deploy());
      must(podDeletes(testCase).length === 0, "it was deleted");
    },
  },
  {
    id: "C-22",
    title: "a loser adopts a winner with other settings; only a later deploy replaces it",
    async run(testCase) {
      testCase.blocksScheduling = true;
      const { loser, winner } = await race(testCase, CORRECTED);
      await testCase.waitForDecision(loser);
      must(podDeletes(testCase).length === 0 && !loser.hasEnded, "the loser did not wait for the winner");
      await loser.kill();
      testCase.blocksScheduling = false;
      await mustReplace(testCase, winner);
      must(
        (await testCase.pod())?.metadata?.annotations?.[INTENT] !== winner.metadata?.annotations?.[INTENT],
        "the fingerprint did not change",
      );
    },
  },
];
