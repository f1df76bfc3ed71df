/** `provider_config` (K-4 to K-6). */
import { randomInt } from "node:crypto";
import type { ConfigSchema } from "@superagent/provider-protocol";
import { closest, distance } from "fastest-levenshtein";

type Resources = { cpu: string; memory: string; "ephemeral-storage"?: string };

export interface Config {
  context?: string;
  namespace: string;
  /** `name@sha256:…`, with any tag dropped. */
  image: string;
  requests: Resources;
  limits: Resources;
  inactivitySeconds: number;
  serviceAccount?: string;
  /** Set by a host that never starts the same key again. See `prune`. */
  pruneAfterSeconds?: number;
  /** The user and group id. Unset leaves them to the cluster, as OpenShift requires. */
  user?: number;
  tolerations?: { key: string; operator: string; value?: string; effect?: string }[];
  nodeSelector?: Record<string, string>;
  labels?: Record<string, string>;
  /** Answer after so long with what holds the Pod up, instead of waiting on, and give `details` in the reply. */
  reportAfterSeconds?: number;
  /** Remove the key's Pod if it never started, and create nothing. */
  withdraw?: true;
}

const DEFAULTS = {
  cpu_request: "1",
  memory_request: "2Gi",
  cpu_limit: "2",
  memory_limit: "4Gi",
  inactivity_seconds: 7200,
};
const DEFAULT_USER = "10001";
/** Fields that a host sets by itself, and that are not on the form. */
const HOST_FIELDS = ["prune_after_seconds", "report_after_seconds", "withdraw", "labels"];
const listOf = (item: string) => new RegExp(`^${item}(\\s*,\\s*${item})*$`);
const PAIRS = listOf("[\\w./-]+=[\\w.-]*");
const TAINTS = listOf("[\\w./-]+(=[\\w.-]+)?(:(NoSchedule|PreferNoSchedule|NoExecute))?");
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
      disk: field(
        "Disk",
        "Ephemeral storage to reserve, and at most, such as 10Gi. Blank takes the cluster's default.",
      ),
      run_as_user: field(
        "User id",
        `Blank is ${DEFAULT_USER}. "auto" leaves it to the cluster, as OpenShift requires.`,
      ),
      tolerations: field(
        "Tolerations",
        "Taints to tolerate, as kubectl taint writes them: dedicated=agents:NoSchedule,…",
      ),
      node_selector: field("Node selector", "Labels that a node must have: pool=agents,…"),
    },
  };
}

/** Unknown fields are ignored (P-4), but a misspelled one would silently leave its default in force. */
function refuseNearMisses(names: string[]): void {
  const known = [...Object.keys(configSchema().properties ?? {}), ...HOST_FIELDS];
  for (const name of names.filter((one) => !known.includes(one))) {
    const plain = name
      .trim()
      .replace(/(?<=[a-z])(?=[A-Z])|[ .-]/g, "_")
      .toLowerCase();
    const meant = closest(plain, known);
    const isAnagram = [...plain].sort().join() === [...meant].sort().join();
    if (distance(plain, meant) <= (meant.length > 7 || isAnagram ? 2 : 1))
      throw new Error(`provider_config.${name} is no field. Did you mean ${meant}?`);
  }
}

/** Numbers arrive as numbers: the protocol layer has converted them. */
export function parseConfig(given: Record<string, unknown>): Config {
  refuseNearMisses(Object.keys(given));
  function text(name: string, pattern: RegExp, expected: string, fallback?: string): string {
    const raw = name === "run_as_user" ? String(given[name] ?? "") : (given[name] ?? "");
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
  const list = (name: string, pattern: RegExp, example: string) =>
    text(name, pattern, `a list such as "${example}"`, "").match(/[^\s,]+/g) ?? undefined;
  const pairs = (name: string) => {
    const items = list(name, PAIRS, "name=value,other=value");
    return items && Object.fromEntries(items.map((item) => item.split("=")));
  };
  const size = text("disk", QUANTITY, 'a quantity in a string, such as "10Gi"', "");
  const disk = size ? { "ephemeral-storage": size } : {};
  const user = text("run_as_user", /^(auto|[1-9]\d{0,9})$/, 'a user id above 0, or "auto"', DEFAULT_USER);
  return {
    context: text("context", /./, "a string", "") || undefined,
    namespace: text("namespace", LABEL, 'a name of at most 63 lower-case letters, digits and "-"'),
    image: text(
      "image",
      /^[^@\s]+@sha256:[0-9a-f]{64}$/,
      "pinned by digest, as name@sha256:<64 hex digits>. A tag alone can change under a running agent",
    ).replace(/:[^:/@]*@/, "@"),
    requests: { cpu: quantity("cpu_request"), memory: quantity("memory_request"), ...disk },
    limits: { cpu: quantity("cpu_limit"), memory: quantity("memory_limit"), ...disk },
    inactivitySeconds:
      seconds("inactivity_seconds", 1, " Running with no limit is not offered, since nothing would restart a crash.") ??
      DEFAULTS.inactivity_seconds,
    serviceAccount:
      text("service_account", /^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$/, "a service account's name", "") || undefined,
    pruneAfterSeconds: seconds("prune_after_seconds", 0),
    user: user === "auto" ? undefined : Number(user),
    tolerations: list("tolerations", TAINTS, "dedicated=agents:NoSchedule")?.map((taint) => {
      const [pair = "", effect] = taint.split(":");
      const [key = "", value] = pair.split("=");
      return { key, operator: value ? "Equal" : "Exists", value, effect };
    }),
    nodeSelector: pairs("node_selector"),
    labels: pairs("labels"),
    reportAfterSeconds: seconds("report_after_seconds", 1),
    withdraw: given.withdraw === true || undefined,
  };
}
