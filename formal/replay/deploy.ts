/** Deploy.tla against the reconciler and the collector. Each of their API calls waits until the model takes it. */
import { setImmediate } from "node:timers/promises";
import { collectGarbage } from "../../packages/k8s-provider/src/collect.ts";
import { desiredObjects } from "../../packages/k8s-provider/src/objects.ts";
import { reconcile } from "../../packages/k8s-provider/src/reconcile.ts";

const PUBKEY = "ab".repeat(32);
/** The server's clock is years behind this machine's. */
const NOW = Date.UTC(2020, 0, 1);
const STATES = { pending: {}, running: { running: {} }, finished: { terminated: {} } };
const desired = Object.fromEntries(
  ["a", "b", "old", "foreign"].map((by) => [by, desiredObjects(PUBKEY, by, { image: by }, {}, "1")]),
);

async function start(initial) {
  const secrets = new Map();
  let [pod, version] = [null, 0];
  const stamped = (object, more) => ({
    ...object,
    ...more,
    metadata: { ...object.metadata, uid: object.metadata.uid ?? `uid${version}`, resourceVersion: String(++version) },
  });
  const setPod = (object, phase) =>
    (pod = stamped(object, { phase, status: { containerStatuses: [{ name: "agent", state: STATES[phase] }] } }));
  const setSecret = (object, age) =>
    secrets.set(
      object.metadata.name,
      stamped({ metadata: { ...object.metadata, creationTimestamp: new Date(NOW - age).toISOString() } }),
    );
  if (initial.pod.by === "old") setSecret(desired.old.secret, 0);
  if (initial.pod.by !== "none") setPod(desired[initial.pod.by].pod, "finished");
  if (initial.pod.by === "foreign")
    pod.metadata.labels = { ...pod.metadata.labels, "buzz.block.xyz/binding-version": undefined };

  const server = {
    pods: () => ({ items: pod ? [pod] : [], now: NOW }),
    secrets: ({ fieldSelector }) => ({
      items: [...secrets.values()].filter(({ metadata }) => fieldSelector?.endsWith(`=${metadata.name}`) ?? true),
      now: NOW,
    }),
    create: (kind, object) =>
      kind === "pods"
        ? !pod && Boolean(setPod(object, "pending"))
        : !secrets.has(object.metadata.name) && Boolean(setSecret(object, 0)),
    remove(kind, { metadata }) {
      const current = kind === "pods" ? pod : secrets.get(metadata.name);
      if (current && current.metadata.resourceVersion !== metadata.resourceVersion) return false;
      if (kind === "pods") pod = null;
      else secrets.delete(metadata.name);
      return true;
    },
    changed() {},
  };
  function actor(run, names) {
    const calls = [];
    const gate =
      (method) =>
      (...args) =>
        new Promise((resolve) =>
          calls.push({ name: names(method, ...args), go: () => resolve(server[method](...args)) }),
        );
    const self = { calls, ended: null, at: () => self.ended ?? calls[0].name };
    run(Object.fromEntries(Object.keys(server).map((method) => [method, gate(method)]))).then(
      () => (self.ended = "started"),
      () => (self.ended = "failed"),
    );
    return self;
  }
  const deployNames = (method, kind) =>
    ({
      pods: "list",
      changed: "watch",
      secrets: "drop",
      create: kind === "pods" ? "createPod" : "createSecret",
      remove: kind === "pods" ? "delete" : "drop",
    })[method];
  const collectNames = (method, given) =>
    ({
      secrets: "secrets",
      pods: given.labelSelector ? "pods" : "allPods",
      remove: given === "pods" ? "deletePod" : "deleteSecrets",
    })[method];
  const actors = {
    a: actor((cluster) => reconcile(cluster, desired.a), deployNames),
    b: actor((cluster) => reconcile(cluster, desired.b), deployNames),
    gc: actor((cluster) => collectGarbage(cluster, PUBKEY), collectNames),
  };
  /** Dropping a Secret, and deleting several, are each one step of the model. */
  async function step(self) {
    const name = self.at();
    do {
      self.calls.shift().go();
      await setImmediate();
    } while (self.at() === name && (name === "drop" || name === "deleteSecrets"));
  }
  const generationOf = (name) => name.split("-").at(-1);

  return {
    Step: (name) => step(actors[name]),
    Collect: () => step(actors.gc),
    Crash: () => (actors.a.ended = "crashed"),
    Phase: (_, to) => setPod(pod, to),
    Age: () => setSecret(desired.a.secret, 1_200_000),
    observe: () => ({
      pod: {
        by: pod ? generationOf(pod.spec.containers[0].envFrom[0].secretRef.name) : "none",
        phase: pod?.phase ?? "none",
      },
      secrets: [...secrets.keys()].map(generationOf).sort(),
      pc: { a: actors.a.at(), b: actors.b.at() },
      gc: actors.gc.at().replace("started", "over"),
    }),
  };
}

const view = ({ pod, secrets, pc, gc }) => ({
  pod,
  secrets: [...secrets.values()].map(({ name }) => name).sort(),
  pc,
  gc: gc.pc,
});

export const deploy = { start, view };
