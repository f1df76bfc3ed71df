/** The Pod and the Secret, and how ours are told from others (K-9 to K-14, K-29). */
import { createHash } from "node:crypto";
import type { V1ObjectMeta, V1Pod, V1PodSpec, V1Secret } from "@kubernetes/client-node";
import type { Config } from "./config.ts";

export const KEYS = {
  pubkey: "buzz.block.xyz/agent-pubkey",
  fullPubkey: "buzz.block.xyz/agent-pubkey-full",
  managedBy: "app.kubernetes.io/managed-by",
  binding: "buzz.block.xyz/binding-version",
  intent: "buzz.block.xyz/create-intent",
  /** A label whose value is the keep time in seconds. */
  prune: "superagent/prune-after-seconds",
};
export const MANAGER = "buzz-backend-kubernetes";
const LARGEST_SECRET = 1_048_576;

export type Kind = "pods" | "secrets";
export interface KubeObject {
  metadata?: V1ObjectMeta;
}

export const podName = (pubkey: string): string => `buzz-agent-${pubkey.slice(0, 12)}`;

export function isOurs({ metadata: { labels = {}, annotations = {} } = {} }: KubeObject, pubkey: string): boolean {
  const isMarked = labels[KEYS.managedBy] === MANAGER && labels[KEYS.binding] === "1";
  return isMarked && annotations[KEYS.fullPubkey] === pubkey && labels[KEYS.pubkey] === pubkey.slice(0, 32);
}

/** Through its environment or a volume. */
export function secretsNamedBy({ spec }: V1Pod): string[] {
  const containers = [...(spec?.containers ?? []), ...(spec?.initContainers ?? [])];
  return [
    ...containers.flatMap(({ envFrom = [], env = [] }) => [
      ...envFrom.map(({ secretRef }) => secretRef?.name),
      ...env.map(({ valueFrom }) => valueFrom?.secretKeyRef?.name),
    ]),
    ...(spec?.volumes ?? []).map(({ secret }) => secret?.secretName),
  ].filter((name) => name !== undefined);
}

function podSpec(config: Config, secret: string): V1PodSpec {
  const { image, requests, limits, serviceAccount, user, tolerations, nodeSelector } = config;
  return {
    restartPolicy: "Never",
    terminationGracePeriodSeconds: 60,
    automountServiceAccountToken: false,
    serviceAccountName: serviceAccount,
    tolerations,
    nodeSelector,
    securityContext: {
      runAsNonRoot: true,
      runAsUser: user,
      runAsGroup: user,
      fsGroup: user,
      seccompProfile: { type: "RuntimeDefault" },
    },
    volumes: [{ name: "workspace", emptyDir: {} }],
    containers: [
      {
        name: "agent",
        image,
        envFrom: [{ secretRef: { name: secret, optional: false } }],
        resources: { requests, limits },
        volumeMounts: [{ name: "workspace", mountPath: "/home/agent" }],
        securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] } },
      },
    ],
  };
}

/** JSON with sorted keys, so that a fingerprint does not depend on the order in which fields were written. */
function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_, part) =>
    part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );
}

export interface Desired {
  pubkey: string;
  /** The fingerprint of all that bears on scheduling or on creating the container. */
  intent: string;
  pod: V1Pod;
  secret: V1Secret;
}

export function desiredObjects(
  pubkey: string,
  generation: string,
  config: Config,
  environment: Record<string, string>,
  version: string,
): Desired {
  if (Object.values(environment).reduce((size, value) => size + Buffer.byteLength(value), 0) > LARGEST_SECRET) {
    throw new Error("The agent's variables are larger than the 1 MB that a Secret holds. Shorten them.");
  }
  const name = podName(pubkey);
  const secretName = `${name}-${generation}`;
  const intent = createHash("sha256")
    .update(canonicalJson(podSpec(config, "SECRET")))
    .digest("hex");
  const labels = {
    ...config.labels,
    [KEYS.pubkey]: pubkey.slice(0, 32),
    [KEYS.managedBy]: MANAGER,
    [KEYS.binding]: "1",
  };
  if (config.pruneAfterSeconds !== undefined) labels[KEYS.prune] = String(config.pruneAfterSeconds);
  const annotations = { [KEYS.fullPubkey]: pubkey };
  const record = {
    [KEYS.intent]: intent,
    "buzz.block.xyz/image": config.image,
    "buzz.block.xyz/image-id": config.image.replace(/.*@/, ""),
    "buzz.block.xyz/provider-version": version,
  };
  return {
    pubkey,
    intent,
    secret: {
      apiVersion: "v1",
      kind: "Secret",
      metadata: { name: secretName, labels, annotations },
      immutable: true,
      stringData: environment,
    },
    pod: {
      apiVersion: "v1",
      kind: "Pod",
      metadata: { name, labels, annotations: { ...annotations, ...record } },
      spec: podSpec(config, secretName),
    },
  };
}
