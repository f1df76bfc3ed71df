import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ClusterCase, isRunning } from "../../apps/conformance/src/cluster/case.ts";
import { deployRequest, newIdentity } from "../../apps/conformance/src/identity.ts";
import { ProviderUnderTest } from "../../apps/conformance/src/provider.ts";
import { busybox, kubeconfig, kubectl, needsCluster, newNamespace, provider } from "../support/cluster.ts";
import { describeWith } from "../support/needs.ts";
import { run } from "../support/stage.ts";
import { root, temporaryDirectory } from "../support/tools.ts";

async function setScene() {
  const { admin } = await newNamespace({ create: false });
  const scene = new ClusterCase(admin, new ProviderUnderTest(provider, temporaryDirectory(), {}), { image: busybox });
  onTestFinished(() => scene.close());
  return scene;
}

/** Straight to the API server. The image's shell ends at once, which is as far as these deploys need to get. */
async function deploy(namespace, { config = {}, file = kubeconfig } = {}) {
  const identity = newIdentity();
  const input = JSON.stringify(
    deployRequest(identity, "wss://relay.invalid", {
      namespace,
      image: busybox,
      cpu_request: "10m",
      memory_request: "16Mi",
      ...config,
    }),
  );
  const { code, stdout, output } = await run(provider, [], { input, env: { KUBECONFIG: file } });
  expect([code, stdout.split("\n").length, identity.secrets.some((secret) => output.includes(secret))]).toEqual([
    0,
    2,
    false,
  ]);
  return JSON.parse(stdout);
}
const gotAsFarAsThePod = (reply) => reply.ok || /ended at once \(Completed/.test(reply.error);

/** A kubeconfig that acts as the router's service account. */
async function asRouter() {
  const { stdout } = await run(kubectl, [
    "--kubeconfig",
    kubeconfig,
    "config",
    "view",
    "--raw",
    "--minify",
    "--output",
    "json",
  ]);
  const config = JSON.parse(stdout);
  config.users[0].user.as = "system:serviceaccount:superagent:router";
  const file = join(temporaryDirectory(), "kubeconfig");
  writeFileSync(file, JSON.stringify(config));
  return file;
}
const apply = (...args) =>
  run(kubectl, ["--kubeconfig", kubeconfig, "--cache-dir", temporaryDirectory(), "apply", ...args]);

describeWith(needsCluster, "buzz-backend-kubernetes on a cluster", () => {
  test("P-18 20 parallel deploys of one key give one Pod, one Secret and one id", async () => {
    const scene = await setScene();
    const pods = await Promise.all(Array.from({ length: 20 }, () => scene.started()));
    expect([new Set(pods.map(({ metadata }) => metadata.uid)).size, (await scene.secrets()).length]).toEqual([1, 1]);
  });

  test("P-18 kill -9 between any two API calls of a restart is repaired by the next deploy", {
    timeout: 300_000,
  }, async () => {
    const attempt = async (fatal) => {
      const scene = await setScene();
      const { script } = scene;
      await Object.assign(scene, { script: "exit 0" }).deploy();
      await expect.poll(async () => (await scene.pod()).status.phase).toBe("Succeeded");
      const { calls } = Object.assign(scene, { script }).proxy;
      const [from, deploying] = [calls.length, scene.deploy()];
      calls.push = (call) => {
        if (calls.length === from + fatal) void deploying.kill();
        return Array.prototype.push.call(calls, call);
      };
      const wasKilled = await deploying.then(
        () => false,
        () => true,
      );
      await scene.started();
      scene.proxy.clock.date = 1300;
      await scene.started();
      expect(await scene.secrets()).toHaveLength(1);
      return wasKilled && calls[from + fatal].what;
    };
    const lastCalls = [];
    for (let from = 0; from < 16; from += 4)
      lastCalls.push(...(await Promise.all([0, 1, 2, 3].map((more) => attempt(from + more)))));
    expect(lastCalls).toEqual(
      expect.arrayContaining(["GET namespaces", "DELETE pods", "DELETE secrets", "POST secrets", "POST pods"]),
    );
  });

  test.each([
    ["watches from the listed version", null],
    ["survives a 410", (call) => void call.query.set("resourceVersion", "1")],
    ["polls where the watch is refused", () => "refuse"],
  ])("K-21 it %s", async (how, spoil) => {
    const scene = await setScene();
    const { proxy } = scene;
    const onWatch = (call) => (call.query.has("watch") ? spoil(call) : proxy.before("GET pods", onWatch));
    if (spoil) proxy.before("GET pods", onWatch);
    scene.blocksScheduling = true;
    const deploying = scene.deploy();
    await scene.unschedulable(deploying);
    await scene.waitForDecision(deploying);
    const waiting = proxy.calls.at(-1);
    await scene.allowScheduling();
    expect(isRunning(await scene.started(deploying))).toBe(true);
    expect(waiting.query.get("resourceVersion")).toEqual(
      how.startsWith("polls") ? null : expect.stringMatching(/^\d\d+$/),
    );
  });

  test("K-3 the RBAC manifest is enough, in a restricted namespace; without it the error says what to grant", async () => {
    const { name, secrets } = await newNamespace({ labels: { "pod-security.kubernetes.io/enforce": "restricted" } });
    const file = await asRouter();
    expect((await deploy(name, { file })).error).toMatch(
      new RegExp(`403.*cannot list.*Grant list.*kubectl create namespace ${name}`),
    );
    expect(await secrets()).toEqual([]);
    expect(await apply("--namespace", name, "--filename", join(root, "deploy/provider-rbac.yaml"))).toMatchObject({
      code: 0,
    });
    await expect.poll(() => deploy(name, { file, config: { service_account: "worker" } })).toSatisfy(gotAsFarAsThePod);
  });

  test("the workers' network policy is valid, though this cluster enforces none", async () => {
    const file = join(root, "deploy/workers-network-policy.yaml");
    expect(await apply("--dry-run=server", "--validate=strict", "--filename", file)).toMatchObject({
      code: 0,
      stderr: "",
    });
  });

  test("the router's manifest is valid, and meets the restricted standard", async () => {
    const { name } = await newNamespace({ labels: { "pod-security.kubernetes.io/warn": "restricted" } });
    const { stdout } = await run("sed", [
      `s/namespace: superagent/namespace: ${name}/`,
      join(root, "deploy/router.yaml"),
    ]);
    const file = join(temporaryDirectory(), "router.yaml");
    writeFileSync(file, stdout);
    expect(await apply("--dry-run=server", "--validate=strict", "--filename", file)).toMatchObject({
      code: 0,
      stderr: "",
    });
  });

  test.each([
    ["a full quota", { hard: { pods: "0" } }, {}, /exceeded quota.*Raise the namespace's quota/],
    [
      "a missing service account",
      null,
      { service_account: "absent" },
      /serviceaccount "absent" not found.*correct service_account/,
    ],
    [
      "a request above its limit",
      null,
      { cpu_request: "3" },
      /422.*must be less than or equal to cpu limit.*Correct provider_config/,
    ],
  ])("K-27 %s is refused with its remedy, and leaves nothing behind", async (_, quota, config, error) => {
    const { name, call, pods, secrets } = await newNamespace();
    if (quota) await call("POST", "/resourcequotas", { metadata: { name: "full" }, spec: quota });
    if (quota) await expect.poll(async () => (await call("GET", "/resourcequotas/full")).status.hard).toBeDefined();
    expect([(await deploy(name, { config })).error, await pods(), await secrets()]).toEqual([
      expect.stringMatching(error),
      [],
      [],
    ]);
  });

  test("K-27 a Pod Security refusal is named, and leaves nothing behind", async () => {
    const scene = await setScene();
    await (await newNamespace({ create: false })).admin.call("POST", "/api/v1/namespaces", {
      metadata: { name: scene.namespace, labels: { "pod-security.kubernetes.io/enforce": "restricted" } },
    });
    scene.proxy.admit = ({ spec }) => Object.assign(spec, { hostPID: true });
    expect([(await scene.deploy()).reply.error, await scene.secrets()]).toEqual([
      expect.stringMatching(/violates PodSecurity.*admission rule/),
      [],
    ]);
  });

  test("only marked, finished Pods whose keep time has passed are pruned, by any later deploy and by the command", async () => {
    const { name, pods, secrets } = await newNamespace();
    const keepTimes = async (list) =>
      (await list()).map(({ metadata }) => metadata.labels["superagent/prune-after-seconds"] ?? "unmarked").sort();
    for (const config of [{}, { prune_after_seconds: 3600 }, { prune_after_seconds: 0 }])
      await deploy(name, { config });
    await expect.poll(async () => (await pods()).every(({ status }) => status.phase === "Succeeded")).toBe(true);
    expect(await keepTimes(pods)).toEqual(["0", "3600", "unmarked"]);
    await deploy(name);
    expect([await keepTimes(pods), await keepTimes(secrets)]).toEqual(Array(2).fill(["3600", "unmarked", "unmarked"]));
    const { stdout } = await run(provider, ["prune", "--namespace", name, "--keep-seconds", "0"], {
      env: { KUBECONFIG: kubeconfig },
    });
    expect([stdout, await keepTimes(pods)]).toEqual([
      expect.stringMatching(/^Removed pod\/.*\nRemoved secret\/.*\n$/),
      ["unmarked", "unmarked"],
    ]);
  });
});
