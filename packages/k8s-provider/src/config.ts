/** `provider_config` (K-4 to K-6). */
import { randomInt } from "node:crypto";
import type { ConfigSchema } from "@superagent/provider-protocol";

export interface Config {
  context?: string;
  namespace: string;
  /** `name@sha256:…`, with any tag dropped. */
  image: string;
  requests: { cpu: string; memory: string };
  limits: { cpu: string; memory: string };
  inactivitySeconds: number;
  serviceAccount?: string;
  /** Set by a host that never starts the same key again. See `prune`. */
  pruneAfterSeconds?: number;
}

const DEFAULTS = {
  cpu_request: "1",
  memory_request: "2Gi",
  cpu_limit: "2",
  memory_limit: "4Gi",
  inactivity_seconds: 7200,
};
const LABEL = /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/;
const QUANTITY = /^(\d+\.?\d*|\.\d+)([eE]\d+|[numkMGTPE]|[KMGTPE]i)?$/;

export function configSchema(defaultImage?: string): ConfigSchema {
  const field = (title: string, description: string, fallback?: string | number) => ({
    type: typeof fallback === "number" ? "number" : "string",
    title,
    description,
    default: fallback,
  });
  const random = Array.from({ length: 6 }, () => randomInt(36).toString(36)).join("");
  return {
    type: "object",
    required: ["namespace", "image"],
    properties: {
      context: field("Context", "A context of your kubeconfig. Blank takes the current one."),
      namespace: field(
        "Namespace",
        "Created if it is missing. Whoever can read its Secrets has the agent's key.",
        `buzz-agents-${random}`,
      ),
      image: field("Image", "Pinned by digest: name@sha256:…", defaultImage),
      cpu_request: field("CPU request", "Cores that are reserved.", DEFAULTS.cpu_request),
      memory_request: field("Memory request", "Memory that is reserved.", DEFAULTS.memory_request),
      cpu_limit: field("CPU limit", "Cores at most.", DEFAULTS.cpu_limit),
      memory_limit: field("Memory limit", "Memory at most.", DEFAULTS.memory_limit),
      inactivity_seconds: field(
        "Idle limit",
        "Seconds without work after which the agent stops.",
        DEFAULTS.inactivity_seconds,
      ),
      service_account: field("Service account", "For its image pull secrets. Its token is not mounted."),
    },
  };
}

/** Numbers arrive as numbers: the protocol layer has converted them. */
export function parseConfig(given: Record<string, unknown>): Config {
  function text(name: string, pattern: RegExp, expected: string, fallback?: string): string {
    const raw = given[name] ?? "";
    const value = typeof raw === "string" ? raw.trim() || fallback : undefined;
    if (value === undefined || (value !== fallback && !pattern.test(value)))
      throw new Error(`provider_config.${name} must be ${expected}.`);
    return value;
  }
  function seconds(name: string, least: number, advice = ""): number | undefined {
    const value = given[name] ?? undefined;
    if (value === undefined || (Number.isSafeInteger(value) && Number(value) >= least))
      return value as number | undefined;
    throw new Error(`provider_config.${name} must be a whole number of at least ${least}.${advice}`);
  }
  const quantity = (name: Exclude<keyof typeof DEFAULTS, "inactivity_seconds">) =>
    text(name, QUANTITY, `a quantity in a string, such as "${DEFAULTS[name]}"`, DEFAULTS[name]);
  return {
    context: text("context", /./, "a string", "") || undefined,
    namespace: text("namespace", LABEL, 'a name of at most 63 lower-case letters, digits and "-"'),
    image: text(
      "image",
      /^[^@\s]+@sha256:[0-9a-f]{64}$/,
      "pinned by digest, as name@sha256:<64 hex digits>. A tag alone can change under a running agent",
    ).replace(/:[^:/@]*@/, "@"),
    requests: { cpu: quantity("cpu_request"), memory: quantity("memory_request") },
    limits: { cpu: quantity("cpu_limit"), memory: quantity("memory_limit") },
    inactivitySeconds:
      seconds("inactivity_seconds", 1, " Running with no limit is not offered, since nothing would restart a crash.") ??
      DEFAULTS.inactivity_seconds,
    serviceAccount:
      text("service_account", /^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$/, "a service account's name", "") || undefined,
    pruneAfterSeconds: seconds("prune_after_seconds", 0),
  };
}
