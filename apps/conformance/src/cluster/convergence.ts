/** C-5 and C-7 to C-22: races, conflicts and clocks. */
import type { V1Pod } from "@kubernetes/client-node";
import { describeAnswer, isRefusal } from "../provider.ts";
import { type Check, must } from "../results.ts";
import { INTENT, isRunning, type Scene, secretOf, uidOf, until } from "./scene.ts";

const CORRECTED = { memory_request: "24Mi" };
const DAY = 86_400;

const podDeletes = ({ proxy }: Scene) => proxy.calls.filter(({ what }) => what === "DELETE pods");
const hasFinished = (pod: V1Pod | null) => ["Succeeded", "Failed"].includes(pod?.status?.phase ?? "");

async function leaveFinished(scene: Scene): Promise<V1Pod> {
  const { script } = scene;
  scene.script = "exit 0";
  await scene.deploy();
  scene.script = script;
  return until("the Pod to finish", async () => (hasFinished(await scene.pod()) ? scene.pod() : null));
}

async function mustReplace(scene: Scene, old: V1Pod, config = {}): Promise<void> {
  must(uidOf(await scene.started(scene.deploy(config))) !== uidOf(old), "it returned the old Pod");
  scene.mustHaveFenced();
}

function leavesAlone(id: string, what: string, metadata: object): Check<Scene> {
  return {
    id,
    title: `a Pod with ${what} is reported, and neither returned nor deleted`,
    async run(scene) {
      const pod = await leaveFinished(scene);
      await scene.patchPod(metadata);
      const from = scene.proxy.calls.length;
      const answer = await scene.deploy();
      must(
        uidOf(await scene.pod()) === uidOf(pod) && !scene.proxy.writes(from).some(({ name }) => name === scene.name),
        "it was changed or deleted",
      );
      must(await scene.hasSecret(secretOf(pod)), "its Secret was deleted");
      must(isRefusal(answer), `expected an error, but got ${describeAnswer(answer)}`);
    },
  };
}

/** Lets a second deploy create its Pod while the first is between its two creates. */
async function race(
  scene: Scene,
  winnersConfig = {},
): Promise<{ loser: ReturnType<Scene["deploy"]>; losersSecret?: string; winner: V1Pod }> {
  const loser = scene.deploy();
  let [losersSecret, release] = [undefined as string | undefined, () => {}];
  scene.proxy.before("POST pods", ({ body }) => {
    losersSecret = secretOf(body);
    return new Promise<void>((resolve) => {
      release = resolve;
    });
  });
  await scene.during(loser, "the Pod's creation", () => losersSecret);
  const winning = scene.deploy(winnersConfig);
  const winner = await (scene.isCrowded ? scene.unschedulable(winning) : scene.started(winning));
  await winning.kill();
  must(secretOf(winner) !== losersSecret, "two attempts share one Secret's name (K-12)");
  must(await scene.hasSecret(losersSecret), "the Secret of a call in flight was collected (K-32)");
  release();
  return { loser, losersSecret, winner };
}

function keepsOrphan(title: string, clock: Scene["proxy"]["clock"]): Check<Scene> {
  return {
    id: "C-15",
    title,
    async run(scene) {
      const orphan = await scene.leaveOrphan();
      scene.proxy.clock = clock;
      await scene.started();
      must(await scene.hasSecret(orphan), "it was deleted, by the provider's own clock");
    },
  };
}

export const convergenceChecks: Check<Scene>[] = [
  {
    id: "C-8",
    title: "past the deadline it errs and removes nothing; a later call returns the same Pod",
    async run(scene, should) {
      scene.isCrowded = true;
      const began = performance.now();
      const deploying = scene.deploy();
      const pod = await scene.unschedulable(deploying);
      const answer = await deploying;
      must(isRefusal(answer), `expected an error, but got ${describeAnswer(answer)}`);
      must(/Unschedulable/.test(String(answer.reply.error)), "the error does not give the Pod's condition (K-23)");
      should(performance.now() - began < 598_000, "Buzz Desktop kills it at 600 s, before this report");
      await scene.makeRoom();
      const later = await scene.started();
      must(
        uidOf(later) === uidOf(pod) && later.metadata?.creationTimestamp === pod.metadata?.creationTimestamp,
        "the Pod was created anew",
      );
    },
  },
  {
    id: "C-5",
    title: "parallel deploys give one Pod, one Secret and one id",
    async run(scene) {
      const pods = await Promise.all([1, 2, 3, 4, 5].map(() => scene.started()));
      must(new Set(pods.map(uidOf)).size === 1 && podDeletes(scene).length === 0, "a Pod was replaced");
      must(
        (await scene.secrets()).length === 1 && (await scene.hasSecret(secretOf(pods[0] ?? null))),
        "the losers' Secrets remain, or the winner's is gone (K-27)",
      );
    },
  },
  {
    id: "C-5",
    title: "a Pod that is being deleted is waited for, though it still says Running",
    async run(scene) {
      scene.script = "trap 'sleep 4; exit 0' TERM; sleep 3600 & wait";
      const old = await scene.started();
      await scene.call("DELETE", `/pods/${scene.name}`);
      await mustReplace(scene, old);
    },
  },
  {
    id: "C-5",
    title: "a finished Pod is replaced, and its Secret collected",
    async run(scene) {
      const old = await leaveFinished(scene);
      await mustReplace(scene, old);
      must(!(await scene.hasSecret(secretOf(old))), "the old Secret remains (K-31)");
    },
  },
  leavesAlone("C-5", "another full key", { annotations: { "buzz.block.xyz/agent-pubkey-full": "f".repeat(64) } }),
  {
    id: "C-7",
    title: "an unschedulable Pod is waited for, and never deleted",
    async run(scene) {
      scene.isCrowded = true;
      const deploying = scene.deploy();
      const pod = await scene.unschedulable(deploying);
      await scene.makeRoom();
      must(
        uidOf(await scene.started(deploying)) === uidOf(pod) && podDeletes(scene).length === 0,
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
    async run(scene) {
      scene.proxy.before("POST pods", ({ body }) => scene.call("DELETE", `/secrets/${secretOf(body)}`));
      const answer = await scene.deploy();
      if (!isRefusal(answer)) await scene.started(Promise.resolve(answer));
      scene.mustHaveFenced();
    },
  },
  {
    id: "C-11",
    title: "a later deploy replaces a never-started Pod that has no Secret",
    async run(scene) {
      const old = await scene.leavePending();
      await scene.call("DELETE", `/secrets/${secretOf(old)}`);
      await scene.makeRoom();
      await until(
        "the kubelet to miss the Secret",
        async () =>
          (await scene.pod())?.status?.containerStatuses?.[0]?.state?.waiting?.reason === "CreateContainerConfigError",
      );
      await mustReplace(scene, old);
    },
  },
  {
    id: "C-12",
    title: "an agent that starts between the read and the delete survives",
    async run(scene) {
      const old = await scene.leavePending();
      scene.proxy.before("DELETE pods", () =>
        scene.makeRoom().then(() => until("the Pod to start", async () => isRunning(await scene.pod()))),
      );
      must(uidOf(await scene.started(scene.deploy(CORRECTED))) === uidOf(old), "the running agent was deleted");
      must(podDeletes(scene).length > 0, "it never tried to replace the outdated Pod");
    },
  },
  {
    id: "C-13",
    title: "a collection between another call's two creates spares that call's Secret",
    run: async (scene) => void (await scene.started((await race(scene)).loser)),
  },
  {
    id: "C-14",
    title: "a dead call's Secret is kept while young, and collected later",
    async run(scene) {
      const orphan = await scene.leaveOrphan();
      scene.proxy.clock.date = 1000;
      const pod = await scene.started();
      must(await scene.hasSecret(orphan), "it was collected before it was 1,200 s old");
      scene.proxy.clock.date = 1300;
      await scene.started();
      must(!(await scene.hasSecret(orphan)), "it was not collected at 1,300 s by the server's Date");
      must(await scene.hasSecret(secretOf(pod)), "the running Pod's Secret was collected");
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
    async run(scene) {
      const old = await scene.leavePending();
      scene.proxy.before("DELETE pods", () => scene.patchPod({ annotations: { touched: "yes" } }));
      await mustReplace(scene, old, CORRECTED);
      must(podDeletes(scene)[0]?.status === 409, "the stale delete went through");
    },
  },
  {
    id: "C-16",
    title: "AlreadyExists on create drops the loser's own Secret, and adopts the winner",
    async run(scene) {
      const { loser, losersSecret, winner } = await race(scene);
      must(uidOf(await scene.started(loser)) === uidOf(winner), "the winner was replaced");
      must(
        !(await scene.hasSecret(losersSecret)) && (await scene.hasSecret(secretOf(winner))),
        "the loser's Secret remains, or the winner's is gone",
      );
    },
  },
  {
    id: "C-17",
    title: "identical Starts never delete a pending Pod, at any age",
    async run(scene) {
      await scene.leavePending();
      const from = scene.proxy.calls.length;
      for (const days of [0, 1, 365]) {
        scene.proxy.clock.created = -days * DAY;
        const deploying = scene.deploy();
        await scene.letDecide(deploying);
        await deploying.kill();
        must(
          !scene.proxy.writes(from).some(({ what }) => what.startsWith("DELETE")),
          `it deleted something of a Pod that is ${days} days old`,
        );
      }
    },
  },
  {
    id: "C-18",
    title: "corrected resources replace a never-started Pod",
    run: async (scene) => mustReplace(scene, await scene.leavePending(), CORRECTED),
  },
  {
    id: "C-18",
    title: "a corrected image replaces a never-started Pod",
    async run(scene) {
      scene.isCrowded = true;
      const deploying = scene.deploy({ image: `localhost/absent@sha256:${"0".repeat(64)}` });
      const old = await scene.unschedulable(deploying);
      await deploying.kill();
      scene.isCrowded = false;
      await mustReplace(scene, old);
    },
  },
  {
    id: "C-19",
    title: "the same correction writes nothing to a started Pod",
    async run(scene) {
      await scene.started();
      const from = scene.proxy.calls.length;
      await scene.started(scene.deploy(CORRECTED));
      must(scene.proxy.writes(from).length === 0, `it sent ${scene.proxy.writes(from).map(({ what }) => what)}`);
    },
  },
  {
    id: "C-20",
    title: "a Pod that admission has altered is not taken for outdated",
    async run(scene) {
      const { admit } = scene.proxy;
      scene.proxy.admit = (pod) => {
        admit(pod);
        Object.assign(pod.spec?.containers[0]?.resources?.requests ?? {}, { memory: "32Mi" });
      };
      await scene.leavePending();
      await scene.letDecide(scene.deploy());
      must(podDeletes(scene).length === 0, "it was deleted");
    },
  },
  {
    id: "C-22",
    title: "a loser adopts a winner with other settings; only a later deploy replaces it",
    async run(scene) {
      scene.isCrowded = true;
      const { loser, winner } = await race(scene, CORRECTED);
      await scene.letDecide(loser);
      must(podDeletes(scene).length === 0 && !loser.hasEnded, "the loser did not wait for the winner");
      await loser.kill();
      scene.isCrowded = false;
      await mustReplace(scene, winner);
      must(
        (await scene.pod())?.metadata?.annotations?.[INTENT] !== winner.metadata?.annotations?.[INTENT],
        "the fingerprint did not change",
      );
    },
  },
];
