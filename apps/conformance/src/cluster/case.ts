import { randomBytes } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import type { V1Pod, V1Secret } from "@kubernetes/client-node";
import { type DeployRequest, deployRequest, newIdentity } from "../identity.ts";
import { type Answer, describeAnswer, type ProviderUnderTest } from "../provider.ts";
import { must } from "../results.ts";
import { until } from "../until.ts";
import type { Admin } from "./admin.ts";
import { ApiProxy } from "./proxy.ts";

export const INTENT = "buzz.block.xyz/create-intent";
const ANCHOR = { "buzz-conformance": "anchor" };

export const isRunning = (pod: V1Pod | null): boolean =>
  Boolean(pod?.status?.containerStatuses?.[0]?.state?.running && !pod.metadata?.deletionTimestamp);
export const secretOf = (pod: V1Pod | null): string | undefined =>
  pod?.spec?.containers[0]?.envFrom?.[0]?.secretRef?.name;
export const uidOf = (pod: V1Pod | null): string | undefined => pod?.metadata?.uid;

export interface RunningDeploy extends Promise<Answer> {
  /** Ends the provider's process, as a crash would. */
  kill(): Promise<void>;
  hasEnded: boolean;
}

/** What one check on a cluster works with: a namespace, a key and a proxy of its own. */
export class ClusterCase {
  readonly namespace = `buzz-conformance-${randomBytes(5).toString("hex")}`;
  readonly identity = newIdentity();
  readonly name = `buzz-agent-${this.identity.pubkey.slice(0, 12)}`;
  readonly proxy: ApiProxy;
  /** What the container runs, in place of a harness. */
  script = "trap 'exit 0' TERM; sleep 3600 & wait";
  /** While set, new Pods can be scheduled only beside a Pod that `allowScheduling` creates: as if they waited for a node. */
  blocksScheduling = false;
  private readonly life = new AbortController();
  private readonly server: Promise<string>;

  constructor(
    private readonly admin: Admin,
    readonly provider: ProviderUnderTest,
    readonly config: Record<string, unknown>,
  ) {
    this.proxy = new ApiProxy(admin, this.namespace);
    this.server = this.proxy.listen();
    this.proxy.admit = ({ spec }) => {
      Object.assign(spec?.containers[0] ?? {}, { command: ["sh", "-c", this.script] });
      const term = { labelSelector: { matchLabels: ANCHOR }, topologyKey: "kubernetes.io/hostname" };
      if (this.blocksScheduling && spec)
        spec.affinity = { podAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } };
    };
  }

  async close(): Promise<void> {
    this.life.abort();
    this.proxy.close();
    await this.call("DELETE", "");
  }

  call<T>(method: string, path: string, body?: object): Promise<T | null> {
    return this.admin.call(method, `/api/v1/namespaces/${this.namespace}${path}`, body);
  }

  pod(): Promise<V1Pod | null> {
    return this.call("GET", `/pods/${this.name}`);
  }

  patchPod(metadata: object): Promise<unknown> {
    return this.call("PATCH", `/pods/${this.name}`, { metadata });
  }

  async secrets(): Promise<V1Secret[]> {
    return ((await this.call<{ items: V1Secret[] }>("GET", "/secrets"))?.items ?? []).filter(({ metadata }) =>
      metadata?.name?.startsWith("buzz-agent-"),
    );
  }

  async hasSecret(name: string | undefined): Promise<boolean> {
    return (await this.secrets()).some(({ metadata }) => metadata?.name === name);
  }

  deploy(config: Record<string, unknown> = {}, alter: (request: DeployRequest) => void = () => {}): RunningDeploy {
    const small = { cpu_request: "10m", memory_request: "16Mi", cpu_limit: "500m", memory_limit: "64Mi" };
    const request = deployRequest(
      this.identity,
      "wss://relay.invalid",
      {
        ...this.config,
        ...small,
        context: "",
        namespace: this.namespace,
        ...config,
      },
      this.provider.command,
    );
    alter(request);
    const killSwitch = new AbortController();
    const signal = AbortSignal.any([killSwitch.signal, this.life.signal]);
    const answer = this.server.then((server) =>
      this.provider.ask(request, { server, secrets: this.identity.secrets, signal }),
    );
    const ended = answer.catch(() => {}).then(() => void Object.assign(deploying, { hasEnded: true }));
    const deploying: RunningDeploy = Object.assign(answer, {
      hasEnded: false,
      kill: () => killSwitch.abort() ?? ended,
    });
    return deploying;
  }

  /** Requires that the deploy succeeds, gives the Pod's name, and does so only once the Pod runs. */
  async started(deploying: Promise<Answer> = this.deploy()): Promise<V1Pod> {
    const answer = await deploying;
    must(answer.code === 0 && answer.reply.ok === true, `the deploy failed: ${describeAnswer(answer)}`);
    must(answer.reply.agent_id === this.name, `agent_id is ${answer.reply.agent_id}, not ${this.name}`);
    const pod = await this.pod();
    must(pod && isRunning(pod), "it reported success, but no container runs");
    return pod;
  }

  /** Waits for something that the deploy brings about, and fails at once if the deploy ends without it. */
  during<T>(deploying: RunningDeploy, what: string, look: () => T | Promise<T>): Promise<NonNullable<T>> {
    return until(what, async () => {
      const { hasEnded } = deploying;
      const value = await look();
      if (!value && hasEnded) throw new Error(`it ended before ${what}: ${describeAnswer(await deploying)}`);
      return value;
    });
  }

  unschedulable(deploying: RunningDeploy): Promise<V1Pod> {
    return this.during(deploying, "an unschedulable Pod", async () => {
      const pod = await this.pod();
      return pod?.status?.conditions?.some(({ reason }) => reason === "Unschedulable") ? pod : null;
    });
  }

  /** Leaves a Pod that has never started, from a deploy that has died. Later Pods can be scheduled. */
  async leavePending(): Promise<V1Pod> {
    this.blocksScheduling = true;
    const deploying = this.deploy();
    const pod = await this.unschedulable(deploying);
    await deploying.kill();
    this.blocksScheduling = false;
    return pod;
  }

  /** Leaves a Secret whose deploy died before it created its Pod. Returns its name. */
  async leaveOrphan(): Promise<string | undefined> {
    let name: string | undefined;
    const deploying = this.deploy();
    this.proxy.before("POST pods", async ({ body }) => {
      await deploying.kill();
      name = secretOf(body);
      return "refuse";
    });
    await until(
      "the Pod's creation",
      async () =>
        name ?? (deploying.hasEnded && (await deploying.catch(() => null)) && must(false, "it created no Pod")),
    );
    must(await this.hasSecret(name), "the Secret is not written before the Pod (K-12)");
    return name;
  }

  async allowScheduling(): Promise<void> {
    const model = (await this.pod())?.spec;
    const container = {
      name: "anchor",
      image: model?.containers[0]?.image,
      command: ["sleep", "3600"],
      securityContext: model?.containers[0]?.securityContext,
    };
    const spec = {
      containers: [container],
      securityContext: model?.securityContext,
      terminationGracePeriodSeconds: 0,
      automountServiceAccountToken: false,
    };
    await this.call("POST", "/pods", { metadata: { name: "anchor", labels: ANCHOR }, spec });
  }

  /** Waits until a deploy has read the Pod and then made no call for a second, which shows that it has decided. */
  async waitForDecision(deploying: RunningDeploy): Promise<void> {
    const { calls } = this.proxy;
    const from = calls.length;
    await this.during(deploying, "a read of the Pod", () => calls.slice(from).some(({ what }) => what === "GET pods"));
    for (let seen = 0, rounds = 0; seen !== calls.length && rounds < 5; rounds++) {
      seen = calls.length;
      await setTimeout(1000);
    }
  }

  /** Every delete so far must name the version that was read (K-24), and leave the grace period alone (K-25). */
  mustHaveUsedPreconditions(): void {
    for (const { what, body, query } of this.proxy.calls.filter((call) => call.what === "DELETE pods")) {
      must(
        body.preconditions?.uid && body.preconditions.resourceVersion,
        `${what} lacks the uid and resourceVersion preconditions (K-24)`,
      );
      must(
        body.gracePeriodSeconds !== 0 && query.get("gracePeriodSeconds") !== "0",
        `${what} cuts the grace period to 0 (K-25)`,
      );
    }
    must(
      !this.proxy.calls.some(({ query }) => query.get("resourceVersion") === "0" && !query.has("watch")),
      "it reads at resourceVersion 0, which may be stale (K-24)",
    );
  }
}
