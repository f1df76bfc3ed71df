/** The steps of docs/kubernetes.md, with the manifests of `deploy/`. */
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { until, whenDone } from "../support/cleanup.ts";
import { hostIp, kubeconfig, kubectl, needsOwnCluster, newNamespace } from "../support/cluster.ts";
import { describeWith } from "../support/needs.ts";
import { commit, ready, run, setStage } from "../support/stage.ts";
import { needs, root } from "../support/tools.ts";
import { agentInImage, routerImage, workerImage } from "../support/worker-image.ts";

const RESTRICTED = { labels: { "pod-security.kubernetes.io/enforce": "restricted" } };

describeWith([...needsOwnCluster, needs.agents], "the router in the cluster", () => {
  test("it takes a private repository's ticket to its pull request, with tokens and then with an App, and the CronJob tidies up", async () => {
    const stage = await setStage({ host: hostIp, cues: [[/The task/, commit("new.txt", "hi"), ready("Done.")]] });
    const { github, repo, directory } = stage;
    const [own, workers] = await Promise.all([newNamespace(RESTRICTED), newNamespace(RESTRICTED)]);
    async function kube({ name }, args, input) {
      const common = ["--kubeconfig", kubeconfig, "--cache-dir", directory, "--namespace", name];
      const { code, output } = await run(kubectl, [...common, ...args], { input });
      if (code !== 0) throw new Error(output);
      return output;
    }
    // The test cluster has no DNS, no routing of Services, and nothing that provisions volumes.
    const apiPort = /server: .*:(\d+)/.exec(readFileSync(kubeconfig, "utf8"))[1];
    const apiServer = `{ name: KUBERNETES_SERVICE_HOST, value: ${hostIp} }, { name: KUBERNETES_SERVICE_PORT, value: "${apiPort}" }`;
    const ownAddress = "{ name: IP, valueFrom: { fieldRef: { fieldPath: status.podIP } } }";
    const manifest = (file) =>
      readFileSync(join(root, "deploy", file), "utf8")
        .replaceAll(/namespace: superagent\b/g, `namespace: ${own.name}`)
        .replace("image: ROUTER_IMAGE", () => `image: ${routerImage()}`)
        .replace(
          /^( +)image: WORKER_IMAGE/m,
          (_, indent) => `${indent}image: ${workerImage()}\n${indent}env: [${apiServer}]`,
        )
        .replace(
          /^( +)env:\n/m,
          (line, indent) =>
            line + [...apiServer.split(/(?<=}), /), ownAddress].map((entry) => `${indent}  - ${entry}\n`).join(""),
        )
        .replace("router.superagent.svc", "$(IP)");
    const path = join(process.env.CLUSTER_DIR, "state", own.name);
    mkdirSync(path);
    chmodSync(path, 0o777);
    const spec = { capacity: { storage: "10Gi" }, accessModes: ["ReadWriteOnce"], hostPath: { path } };
    const claimRef = { namespace: own.name, name: "data-router-0" };
    await own.admin.call("POST", "/api/v1/persistentvolumes", {
      metadata: { name: own.name },
      spec: { ...spec, claimRef },
    });
    whenDone(() => own.admin.call("DELETE", `/api/v1/persistentvolumes/${own.name}`));

    async function createSecrets(files, settings) {
      const sizes = { cpu_request: "10m", memory_request: "32Mi" };
      const config = {
        namespace: workers.name,
        image: workerImage(),
        service_account: "worker",
        prune_after_seconds: 0,
        inactivity_seconds: 3,
      };
      const all = {
        GITHUB_REPO: repo.name,
        GITHUB_API_URL: github.apiUrl,
        AGENT: agentInImage(stage.model),
        TICK_MS: 200,
        PROVIDER_CONFIG: JSON.stringify({ ...config, ...sizes }),
        ...settings,
      };
      const lines = Object.entries(all).map(([name, value]) => `PI_SUPERAGENT_${name}=${value}\n`);
      for (const [name, text] of Object.entries({ ...files, settings: lines.join("") }))
        writeFileSync(join(directory, name), text);
      await kube(own, ["delete", "secret", "github", "settings", "--ignore-not-found"]);
      await kube(own, [
        "create",
        "secret",
        "generic",
        "github",
        ...Object.keys(files).map((name) => `--from-file=${name}=${join(directory, name)}`),
      ]);
      await kube(own, ["create", "secret", "generic", "settings", `--from-env-file=${join(directory, "settings")}`]);
    }

    async function doTicket() {
      let log = "";
      const waitFor = (what, look) =>
        until(
          () => `${what}:\n${log}`,
          async () => {
            log = await kube(own, ["logs", "router-0"]).catch(String);
            return look();
          },
          { interval: 1000 },
        );
      await waitFor("the router", async () => (await own.pods())[0]?.status.containerStatuses?.[0].ready);
      const { number } = repo.openIssue("maintainer", "The task");
      await waitFor("the pull request", () => stage.notices(number).some((text) => /Ready for review/.test(text)));
      expect([stage.notices(number).length, repo.git.run("show", `${repo.pulls().at(-1).pull.head}:new.txt`)]).toEqual([
        2,
        "hi",
      ]);
    }

    await kube(
      workers,
      ["apply", "--filename", "-"],
      `${manifest("provider-rbac.yaml")}---\n${manifest("prune.yaml")}`,
    );
    const cloneToken = github.token("reader", { readOnly: "widgets" });
    await createSecrets(
      { token: stage.token, "clone-token": cloneToken },
      { GITHUB_SELF: "robot", CLONE_TOKEN_FILE: "/github/clone-token" },
    );
    await kube(own, ["apply", "--filename", "-"], manifest("router.yaml"));
    await doTicket();

    const { appId, privateKey } = github.createApp("helper");
    await createSecrets(
      { "app-key": privateKey },
      { GITHUB_TOKEN_FILE: "", GITHUB_APP_ID: appId, GITHUB_APP_KEY_FILE: "/github/app-key" },
    );
    await kube(own, ["delete", "pod", "router-0"]);
    await doTicket();

    await expect
      .poll(async () => (await workers.pods()).map(({ status }) => status.phase))
      .toSatisfy((phases) => phases.length > 0 && phases.every((phase) => phase === "Succeeded"));
    await kube(workers, ["create", "job", "now", "--from=cronjob/prune"]);
    const left = async () =>
      [...(await workers.pods()), ...(await workers.secrets())].filter(({ metadata }) =>
        metadata.name.startsWith("buzz-"),
      );
    await expect.poll(async () => (await left()).map(({ metadata }) => metadata.name)).toEqual([]);
  });
});
