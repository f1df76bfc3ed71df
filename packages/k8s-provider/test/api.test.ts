/** What the test cluster cannot be made to answer, from a small server in its place. */
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { temporaryDirectory } from "../../../test/support/tools.ts";
import { kubernetesProvider } from "../src/index.ts";

test("K-21 K-23 a throttled watch waits as it is told, every request carries the groups, and a kubelet's refusal is named", async () => {
  const [watches, groups, pods] = [[], new Set(), []];
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://server");
    const send = (code, body, headers) =>
      response.writeHead(code, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
    groups.add(JSON.stringify(request.headersDistinct["impersonate-group"]));
    if (searchParams.has("watch")) {
      if (watches.push(performance.now()) === 2)
        pods[0].status = { phase: "Failed", reason: "OutOfcpu", message: "Node didn't have enough resource: cpu" };
      return send(429, {}, { "retry-after": "1" });
    }
    const isPods = pathname.endsWith("/pods");
    if (request.method === "POST" && isPods) pods.push(await json(request));
    send(200, { metadata: { resourceVersion: "1" }, items: isPods ? pods : [] });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const KUBECONFIG = join(temporaryDirectory(), "config");
  const file = {
    "current-context": "a",
    contexts: [{ name: "a", context: { cluster: "a", user: "a" } }],
    clusters: [{ name: "a", cluster: { server: `http://127.0.0.1:${server.address().port}` } }],
    users: [{ name: "a", user: { as: "me", "as-groups": ["one", "two"] } }],
  };
  writeFileSync(KUBECONFIG, JSON.stringify(file));

  const provider = kubernetesProvider({ env: { KUBECONFIG }, version: "1" });
  const config = provider.parseConfig({ namespace: "a", image: `a@sha256:${"0".repeat(64)}` });
  const { signal } = new AbortController();
  await expect(provider.deploy({ pubkey: "ab".repeat(32), config, environment: () => ({}), signal })).rejects.toThrow(
    "its node did not run it (OutOfcpu: Node didn't have enough resource: cpu)",
  );
  expect([watches.length, watches[1] - watches[0] > 990, [...groups]]).toEqual([2, true, ['["one","two"]']]);
});
