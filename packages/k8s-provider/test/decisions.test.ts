import { expect, test } from "vitest";
import { classify, condition, permanentPullFailure } from "../src/classify.ts";
import { configSchema, parseConfig } from "../src/config.ts";
import { desiredObjects } from "../src/objects.ts";

const DIGEST = `sha256:${"a".repeat(64)}`;
const pod = (state, { phase = "Pending", ...metadata } = {}) => ({
  metadata: { annotations: { "buzz.block.xyz/create-intent": "same" }, ...metadata },
  status: {
    phase,
    containerStatuses: [
      { name: "sidecar", state: { running: {} } },
      { name: "agent", state },
    ],
  },
});
const waiting = (reason, message) => pod({ waiting: { reason, message } });

test.each([
  ["K-16", pod({ running: {} }, { deletionTimestamp: "soon" }), "same", false, "terminating"],
  ["K-17", undefined, "same", false, "absent"],
  ["K-18", pod({ terminated: {} }, { phase: "Running" }), "same", false, "finished"],
  ["K-18", pod({}, { phase: "Failed" }), "same", false, "finished"],
  ["K-19", pod({ running: {} }), "other", true, "started"],
  ["K-20", waiting("CreateContainerConfigError"), "same", true, "broken"],
  ["K-20", waiting("InvalidImageName"), "same", false, "broken"],
  ["K-21", waiting("CreateContainerConfigError"), "same", false, "pending"],
  ["K-22 X-4", waiting("ErrImagePull", "not found"), "other", false, "outdated"],
])("%s the table's row", (_, given, intent, secretIsMissing, row) => {
  expect(classify(given, intent, secretIsMissing)).toBe(row);
});

test.each([
  ["unexpected status: 401 Unauthorized", /pull secret/],
  ["docker.io/a: not found", /does not have it/],
  ["no match for platform in manifest: not found", /architecture/],
  ["pull a@sha256:403a401: dial tcp 10.0.0.1:401: connection refused", /^$/],
])("K-35 K-23 a pull that fails with %j", (message, advice) => {
  expect(permanentPullFailure(waiting("ErrImagePull", message)) ?? "").toMatch(advice);
  expect(condition(waiting("ErrImagePull", message))).toBe("ErrImagePull");
});

test("K-4 K-6 the form has thirteen fields and a new namespace each time; values are trimmed, and a tag is dropped", () => {
  expect(Object.keys(configSchema().properties)).toHaveLength(13);
  expect(configSchema().properties.namespace.default).toMatch(/^buzz-agents-[a-z0-9]{6}$/);
  expect(
    parseConfig({ namespace: " a ", image: `host:5000/agent:v1@${DIGEST}`, cpu_limit: " ", context: "", unknown: 1 }),
  ).toEqual({
    namespace: "a",
    image: `host:5000/agent@${DIGEST}`,
    inactivitySeconds: 7200,
    user: 10_001,
    requests: { cpu: "1", memory: "2Gi" },
    limits: { cpu: "2", memory: "4Gi" },
  });
});

test.each([
  { namespace: "" },
  { namespace: "A/b" },
  { image: "agent:latest" },
  { image: undefined },
  { inactivity_seconds: 0 },
  { inactivity_seconds: 1.5 },
  { cpu_limit: "2 cores" },
  { memory_limit: 4 },
  { disk: "10 GB" },
  { run_as_user: 0 },
  { tolerations: "a=b:Never" },
  { node_selector: "pool" },
])("K-4 to K-6 %j is refused by name", (bad) =>
  expect(() => parseConfig({ namespace: "a", image: `agent@${DIGEST}`, ...bad })).toThrow(
    `provider_config.${Object.keys(bad)[0]} must be`,
  ),
);

test("K-12 an environment past 1 MB is refused", () => {
  expect(() => desiredObjects("ab".repeat(32), "0", { image: "" }, { BIG: "x".repeat(1_048_577) }, "1")).toThrow(
    "larger than the 1 MB",
  );
});

test.each([
  ["memory_limt", "memory_limit"],
  ["memoryLimit", "memory_limit"],
  ["Service-Account", "service_account"],
  ["namepsace", "namespace"],
  ["imgae", "image"],
  ["toleration", "tolerations"],
])("P-4 %s is refused as a near miss of %s", (typed, meant) => {
  const valid = { namespace: "a", image: `agent@${DIGEST}` };
  expect(() => parseConfig({ ...valid, [typed]: "1" })).toThrow(`${typed} is no field. Did you mean ${meant}?`);
  expect(parseConfig({ ...valid, region: "north", zone: 1, name: "x", memory: "1" })).toEqual(parseConfig(valid));
});

test("K-29 disk, user, tolerations and nodes reach the Pod, and the fingerprint ignores their order", () => {
  const desired = (more) =>
    desiredObjects("ab".repeat(32), "0", parseConfig({ namespace: "a", image: `a@${DIGEST}`, ...more }), {}, "1");
  const fields = {
    disk: "10Gi",
    run_as_user: "auto",
    tolerations: "pool=agents:NoSchedule, spot",
    node_selector: "a=1,b=2",
  };
  const { pod, intent } = desired(fields);
  expect(pod.spec).toMatchObject({
    securityContext: { runAsNonRoot: true, runAsUser: undefined, runAsGroup: undefined, fsGroup: undefined },
    tolerations: [
      { key: "pool", operator: "Equal", value: "agents", effect: "NoSchedule" },
      { key: "spot", operator: "Exists" },
    ],
    nodeSelector: { a: "1", b: "2" },
    containers: [{ resources: { requests: { "ephemeral-storage": "10Gi" }, limits: { "ephemeral-storage": "10Gi" } } }],
  });
  expect(desired({ ...fields, node_selector: "b=2,a=1" }).intent).toBe(intent);
  expect(desired({ ...fields, disk: "11Gi" }).intent).not.toBe(intent);
});
