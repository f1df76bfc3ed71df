import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { until } from "./cleanup.ts";
import { hostIp, kubeconfig, newNamespace, provider } from "./cluster.ts";
import { freePort } from "./relays.ts";
import { setStage } from "./stage.ts";
import { agentInImage, workerImage } from "./worker-image.ts";

/** A stage whose workers are Pods. It is not started. */
export async function setPodStage({ config = {}, settings = {}, ...options } = {}) {
  const namespace = await newNamespace();
  const stage = await setStage({ host: hostIp, ...options });
  const port = await freePort(hostIp);
  const cloneToken = stage.github.token("reader", { readOnly: "widgets" });
  writeFileSync(join(stage.directory, "clone-token"), cloneToken);
  Object.assign(stage.env, { KUBECONFIG: kubeconfig, PATH: `${dirname(provider)}:${stage.env.PATH}` });
  const sizes = { cpu_request: "10m", memory_request: "32Mi", cpu_limit: "2", memory_limit: "1Gi" };
  const all = {
    WORKERS: "provider:kubernetes",
    RELAY_URL: `ws://${hostIp}:${port}`,
    RELAY_LISTEN: `${hostIp}:${port}`,
    CLONE_TOKEN_FILE: join(stage.directory, "clone-token"),
    PROVIDER_CONFIG: JSON.stringify({ namespace: namespace.name, image: workerImage(), ...sizes, ...config }),
    ...(!options.agent && { AGENT: agentInImage(stage.model) }),
    ...settings,
  };
  const { configure } = stage;
  stage.configure = (more) => configure({ ...all, ...more });
  stage.configure();
  const running = async () =>
    (await namespace.pods()).filter(({ status }) => status.containerStatuses?.[0].state.running);
  // A worker can be at work before its Pod is reported running.
  const deletePod = async () =>
    namespace.call("DELETE", `/pods/${await until("a Pod", async () => (await running())[0]?.metadata.name)}`);
  const podOf = (issue) =>
    until(`the Pod of #${issue}`, async () =>
      (await running()).find(
        ({ metadata, status }) => metadata.labels["superagent/issue"] === String(issue) && status.podIP,
      ),
    );
  const ticketOn = (issue) => stage.tickets().findLast(({ thread }) => thread.number === issue);
  return Object.assign(stage, { namespace, running, podOf, ticketOn, deletePod, cloneToken, relayUrl: all.RELAY_URL });
}
