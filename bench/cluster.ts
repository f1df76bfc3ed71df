import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { deployRequest, newIdentity } from "../apps/conformance/src/identity.ts";
import { cleanUp, until, whenDone } from "../test/support/cleanup.ts";
import { busybox, hostIp, kubeconfig, kubectl, newNamespace, provider } from "../test/support/cluster.ts";
import { setPodStage } from "../test/support/pods.ts";
import { ready, run, setStage } from "../test/support/stage.ts";
import { temporaryDirectory } from "../test/support/tools.ts";
import { workerImage } from "../test/support/worker-image.ts";
import { cues, oneTicket } from "./latency.ts";
import { interleave, median, RUNS, timed } from "./measuring.ts";

const isRunning = (pod) => pod.status.containerStatuses?.[0].state.running;
const barePod = (name) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name },
  spec: {
    automountServiceAccountToken: false,
    terminationGracePeriodSeconds: 0,
    containers: [{ name: "bare", image: busybox, command: ["sleep", "600"] }],
  },
});

const POD_RUNS = 2 * RUNS + 1;

/** A watch of our own, which notes when each Pod was created and when it ran. */
async function watchPods({ admin, name, call }) {
  await until("the service account", () => call("GET", "/serviceaccounts/default"));
  const response = await admin.open("GET", `/api/v1/namespaces/${name}/pods?watch=true`, "", {});
  whenDone(() => response.destroy());
  const times = {};
  createInterface({ input: response })
    .on("error", () => {})
    .on("line", (line) => {
      const { object } = JSON.parse(line);
      times[object.metadata.name] ??= { created: performance.now() };
      if (isRunning(object)) times[object.metadata.name].running ??= performance.now();
    });
  return (pod) =>
    until(
      `${pod} to run`,
      () => times[pod]?.running && { ...times[pod], startMs: times[pod].running - times[pod].created },
    );
}

function deployer({ name }) {
  if (!hostIp)
    throw new Error(
      "It needs the test cluster: as root, export CLUSTER_DIR=/tmp/cluster; scripts/cluster.sh up --node",
    );
  const config = { namespace: name, image: workerImage(), cpu_request: "10m", memory_request: "32Mi" };
  return async (identity) => {
    const { stdout } = await run(provider, [], {
      env: { KUBECONFIG: kubeconfig },
      input: JSON.stringify(deployRequest(identity, "ws://127.0.0.1:9", config)),
    });
    return JSON.parse(stdout).agent_id ?? Promise.reject(new Error(stdout));
  };
}

export async function deployOverhead() {
  const namespace = await newNamespace();
  const [deploy, started] = [deployer(namespace), await watchPods(namespace)];
  const lags = [];
  async function overhead(work) {
    const began = performance.now();
    const [name, ended] = [await work(), performance.now()];
    const { startMs, running } = await started(name);
    if (name.startsWith("buzz")) lags.push(ended - running);
    await setTimeout(1000 + 370 * lags.length);
    return ended - began - startMs;
  }
  async function polling(name) {
    await namespace.call("POST", "/pods", barePod(name));
    await until(name, async () => isRunning(await namespace.call("GET", `/pods/${name}`)), { interval: 2000 });
    return name;
  }
  const result = await interleave(
    () => overhead(() => deploy(newIdentity())),
    (turn) => overhead(() => polling(`polled-${turn}`)),
  );
  return {
    ...result,
    note: `a deploy returned at most ${Math.round(Math.max(...lags))} ms after its container was reported running`,
  };
}

export async function deployNoop() {
  const namespace = await newNamespace();
  const [deploy, identity] = [deployer(namespace), newIdentity()];
  const options = {
    env: { KUBECONFIG: kubeconfig, HOME: temporaryDirectory(), PATH: dirname(kubectl) },
    input: JSON.stringify(barePod("applied")),
  };
  const kube = async (...args) =>
    (await run(kubectl, ["--namespace", namespace.name, ...args], options)).code === 0 ||
    Promise.reject(new Error(`kubectl ${args[0]} failed`));
  return interleave(
    () => timed(() => deploy(identity)),
    () =>
      timed(() => kube("apply", "--filename", "-").then(() => kube("wait", "--for=condition=Ready", "pod/applied"))),
    15,
  );
}

export async function remoteStart() {
  const stage = await setPodStage({ cues });
  const started = await watchPods(stage.namespace);
  await stage.start();
  async function startBare(name) {
    const began = performance.now();
    await stage.namespace.call("POST", "/pods", barePod(name));
    return (await started(name)).running - began;
  }
  // The kubelet looks at its containers about once a second, and drifts against the clock. A first Pod's report shows
  // when it looked, and the turns are spread evenly over the second after its next look.
  async function bare(turn) {
    await startBare(`first-${turn}`);
    await setTimeout(1000 + (1000 * (turn % POD_RUNS)) / POD_RUNS);
    return startBare(`bare-${turn}`);
  }
  return interleave(async (turn) => (await oneTicket(stage, turn)).sinceJudged, bare, POD_RUNS);
}

/** The agent reports as soon as it has committed, so no checkpoint has had time to send the commit ahead. */
export async function remoteBundle() {
  let reportedAt;
  const rates = [];
  const large = { bash: "head -c 60000000 /dev/urandom > large; git add large; git commit -qm Large" };
  const report = () => {
    reportedAt = performance.now();
    return ready("Done.");
  };
  async function untilPull(setUp) {
    // Each turn has a new repository, so that none fetches the earlier turns' commits.
    const stage = await setUp({ cues: [[/Task/, large, report]] });
    await stage.start();
    stage.repo.openIssue("maintainer", "Task");
    await until("the pull request", () => stage.repo.pulls().length, { interval: 5, timeout: 300_000 });
    const elapsed = performance.now() - reportedAt;
    if (stage.namespace) {
      const args = ["logs", "--tail=-1", "--namespace", stage.namespace.name, "--selector", "superagent/issue=1"];
      const { stdout } = await run(kubectl, ["--kubeconfig", kubeconfig, ...args]);
      const [, bytes, ms] = /"bytes":(\d{8}),"ms":(\d+)/.exec(stdout);
      rates.push(bytes / ms / 1000);
    }
    await cleanUp();
    return elapsed;
  }
  const result = await interleave(
    () => untilPull(setPodStage),
    () => untilPull(setStage),
  );
  return { ...result, note: `the commit travelled at ${median(rates).toFixed(0)} MB/s` };
}
