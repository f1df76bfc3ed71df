import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { temporaryDirectory } from "../../../test/support/tools.ts";
import { loadAccess } from "../src/kubeconfig.ts";

const config = (name, user, server = `https://${name}.invalid`) =>
  JSON.stringify({
    "current-context": name,
    contexts: [{ name, context: { cluster: name, user: "me" } }],
    clusters: [{ name, cluster: { server } }],
    users: [{ name: "me", user }],
  });

function home(files) {
  const HOME = temporaryDirectory();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(HOME, name)), { recursive: true });
    writeFileSync(join(HOME, name), text, { mode: 0o755 });
  }
  return { HOME, PATH: "/usr/bin:/bin" };
}
async function reached(...args) {
  const { config } = await loadAccess(...args);
  const { headers } = await config.applyToFetchOptions({});
  return [config.getCurrentCluster().server, headers.get("Authorization")];
}

test("K-1 of several files the first wins; missing and empty ones are passed over; paths are relative to their file", async () => {
  const env = home({
    empty: "",
    "one/config": `\ufeff${config("first", { tokenFile: "token" })}`,
    "one/token": "first-token\n",
    two: config("second", { token: "second-token" }),
  });
  env.KUBECONFIG = ["missing", "empty", "one/config", "two"].map((name) => join(env.HOME, name)).join("::");
  expect(await reached(env, undefined)).toEqual(["https://first.invalid", "Bearer first-token"]);
  expect(await reached(env, "second")).toEqual(["https://second.invalid", "Bearer first-token"]);
  await expect(loadAccess(env, "third")).rejects.toThrow('The kubeconfig has no context "third"');
});

test("K-1 with no kubeconfig it does not fall back to localhost, and a broken one is not quoted", async () => {
  await expect(loadAccess(home({}), undefined)).rejects.toThrow(/no kubeconfig at .*\.kube\/config/);
  const { message } = await loadAccess(
    home({ ".kube/config": "users:\n- user:\n    token: dummy-token\n  bad: [" }),
    undefined,
  ).catch((error) => error);
  expect([/kubeconfig.*bad YAML near line/.test(message), message.includes("dummy-token")]).toEqual([true, false]);
});

test.each(["./plugin", "on-path"])(
  "K-2 the credential plugin %s is found, and is told what kubectl tells it",
  async (command) => {
    const plugin = `#!/bin/sh\ncase "$KUBERNETES_EXEC_INFO" in *ExecCredential*) echo "{\\"status\\":{\\"token\\":\\"$1-$WHO\\"}}";; esac`;
    const exec = { command, args: ["made"], env: [{ name: "WHO", value: "here" }] };
    const env = home({ ".kube/config": config("a", { exec }), ".kube/plugin": plugin, ".local/bin/on-path": plugin });
    expect(await reached(env, undefined)).toEqual(["https://a.invalid", "Bearer made-here"]);
  },
);

test.each([
  [
    { command: "absent-plugin", installHint: "Get it from your cloud." },
    /absent-plugin is not installed\. Get it from your cloud/,
  ],
  [{ command: "sleep", args: ["600"] }, /sleep gave no answer/],
  [{ command: "sh", args: ["-c", "echo dummy-token; echo dummy-token >&2; exit 2"] }, /sh failed \(2\)/],
  [{ command: "echo", args: ["dummy-token"] }, /printed no credential/],
])("K-2 the plugin %j is named in the error, and not quoted", async (exec, words) => {
  const { message } = await loadAccess(
    home({ ".kube/config": config("a", { exec }) }),
    undefined,
    exec.command === "sleep" ? 200 : 60_000,
  ).catch((error) => error);
  expect([words.test(message), message.includes("dummy-token")]).toEqual([true, false]);
});

test("K-2 a plugin's own complaint is passed on, and it gets the cluster's details as from kubectl", async () => {
  const exec = { command: "./plugin", provideClusterInfo: true };
  const file = JSON.parse(config("a", { exec }));
  const extensions = [{ name: "client.authentication.k8s.io/exec", extension: { audience: "x" } }];
  Object.assign(file.clusters[0].cluster, { "certificate-authority": "ca", extensions });
  const plugin = `#!/bin/sh\necho "$KUBERNETES_EXEC_INFO" > "$HOME/info"; echo "The SSO session has expired (${"t".repeat(50)})" >&2; exit 255`;
  const env = home({ ".kube/config": JSON.stringify(file), ".kube/plugin": plugin, ".kube/ca": "CA" });
  await expect(loadAccess(env, undefined)).rejects.toThrow("failed (255): The SSO session has expired ([REDACTED])");
  expect(JSON.parse(readFileSync(join(env.HOME, "info"), "utf8")).spec.cluster).toEqual({
    server: "https://a.invalid",
    "certificate-authority-data": btoa("CA"),
    config: { audience: "x" },
  });
});

test.each([
  ["https://api.corp.invalid", "", true],
  ["https://api.corp.invalid", "other.invalid, corp.invalid", false],
  ["https://api.corp.invalid", ".corp.invalid:443", false],
  ["https://api.corp.invalid", "corp.invalid:6443,rp.invalid", true],
  ["https://10.1.2.3:6443", "10.0.0.0/8", false],
  ["https://10.1.2.3:6443", "10.2.0.0/16,10.0.0.0/x", true],
  ["https://127.0.0.1:6443", "", false],
])("K-1 with HTTPS_PROXY, %s and NO_PROXY=%j use the proxy: %s", async (server, no_proxy, isProxied) => {
  const env = { ...home({ ".kube/config": config("a", {}, server) }), HTTPS_PROXY: "proxy.invalid:3128", no_proxy };
  const access = await loadAccess(env, undefined);
  expect(access.config.getCurrentCluster().proxyUrl).toBe(isProxied ? "http://proxy.invalid:3128" : undefined);
});
