/**
 * The tests' cluster: the one that `scripts/cluster.sh` started in `CLUSTER_DIR`, or for the provider's tests any other,
 * named by `TEST_KUBECONFIG` and `TEST_IMAGE`. The ambient kubeconfig is never used.
 */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Admin } from "../../apps/conformance/src/cluster/admin.ts";
import { whenDone } from "./cleanup.ts";
import { need } from "./needs.ts";
import { root } from "./tools.ts";

const file = join(process.env.CLUSTER_DIR ?? "/nowhere", "env");
const own = Object.fromEntries(
  [...(existsSync(file) ? readFileSync(file, "utf8") : "").matchAll(/(\w+)=([^\s"]+)/g)].map(([, name, value]) => [
    name,
    value.replaceAll("\\", ""),
  ]),
);

export const kubeconfig = own.KUBECONFIG ?? process.env.TEST_KUBECONFIG;
export const busybox = own.CLUSTER_BUSYBOX_IMAGE ?? process.env.TEST_IMAGE;
export const hostIp = own.CLUSTER_HOST_IP;
export const kubectl = own.PATH ? join(own.PATH.replace(/:$/, ""), "kubectl") : "kubectl";
export const clusterScript = join(root, "scripts/cluster.sh");
export const provider = join(root, "apps/buzz-backend-kubernetes/dist/buzz-backend-kubernetes");

const START = "as root, export CLUSTER_DIR=/tmp/cluster; scripts/cluster.sh up --node";
export const needsProvider = need(
  "the self-contained provider",
  existsSync(provider),
  "npm run build, with a Node from nodejs.org",
);
export const needsCluster = [
  needsProvider,
  need("a cluster", kubeconfig && busybox, `${START} (or set TEST_KUBECONFIG and TEST_IMAGE)`),
];
export const needsOwnCluster = [needsProvider, need("this project's own test cluster", hostIp, START)];

/** A namespace that goes when the test ends. */
export async function newNamespace({ create = true, labels = {} } = {}) {
  const admin = await Admin.connect(kubeconfig);
  const name = `test-${crypto.randomUUID().slice(0, 8)}`;
  const call = (method, path, body) => admin.call(method, `/api/v1/namespaces/${name}${path}`, body);
  if (create) await admin.call("POST", "/api/v1/namespaces", { metadata: { name, labels } });
  whenDone(() => call("DELETE", ""));
  const list = async (kind) => (await call("GET", `/${kind}`)).items;
  return { name, admin, call, pods: () => list("pods"), secrets: () => list("secrets") };
}
