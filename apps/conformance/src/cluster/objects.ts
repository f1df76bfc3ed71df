/** The checks of what a provider creates. */
import type { V1Pod } from "@kubernetes/client-node";
import type { DeployRequest } from "../identity.ts";
import { type Check, must } from "../results.ts";
import { type ClusterCase, INTENT, secretOf } from "./case.ts";

/** The Pod that a deploy would create. The creation is refused. */
async function intendedPod(
  testCase: ClusterCase,
  config: Record<string, unknown> = {},
  alter?: (request: DeployRequest) => void,
): Promise<V1Pod> {
  let pod: V1Pod | undefined;
  testCase.proxy.before("POST pods", ({ body }) => {
    pod = body;
    return "refuse";
  });
  await testCase.deploy(config, alter);
  must(pod, "it created no Pod");
  return pod;
}

export const objectChecks: Check<ClusterCase>[] = [
  {
    id: "K-14",
    title: "the namespace, Pod and Secret are named, marked and confined as K-3 and K-9 to K-14 say",
    async run(testCase, should) {
      const { pubkey } = testCase.identity;
      const pod = await testCase.started();
      const [secret, ...others] = await testCase.secrets();
      const { spec } = testCase.proxy.calls.findLast(({ what }) => what === "POST pods")?.body ?? {};
      const [container] = spec?.containers ?? [];
      must(secret && spec && container && others.length === 0, "there is not one Pod with one Secret");
      for (const { labels = {}, annotations = {} } of [pod.metadata ?? {}, secret.metadata ?? {}]) {
        must(
          labels["buzz.block.xyz/agent-pubkey"] === pubkey.slice(0, 32) &&
            labels["app.kubernetes.io/managed-by"] === "buzz-backend-kubernetes" &&
            labels["buzz.block.xyz/binding-version"],
          "a label is missing or wrong (K-10)",
        );
        must(
          annotations["buzz.block.xyz/agent-pubkey-full"] === pubkey,
          "the full-key annotation is missing or wrong (K-11)",
        );
      }
      must(pod.metadata?.annotations?.[INTENT], "the Pod has no fingerprint (K-11)");
      must(
        secret.immutable &&
          secret.metadata?.name?.startsWith(`${testCase.name}-`) &&
          secretOf(pod) === secret.metadata.name,
        "the Secret is not immutable, named for its attempt, and the Pod's own (K-12)",
      );
      must(
        spec.restartPolicy === "Never" &&
          spec.terminationGracePeriodSeconds === 60 &&
          spec.volumes?.some(({ emptyDir }) => emptyDir),
        "the restart policy, grace period or emptyDir is wrong (K-5, K-13)",
      );
      must(
        container.resources?.requests?.cpu === "10m" && container.resources.limits?.memory === "64Mi",
        "the requests and limits are not the config's (K-13)",
      );
      const security = { ...spec.securityContext, ...container.securityContext };
      must(
        spec.automountServiceAccountToken === false &&
          security.runAsNonRoot &&
          security.runAsUser &&
          security.runAsGroup,
        "it mounts a token, or may run as root",
      );
      must(
        security.seccompProfile?.type === "RuntimeDefault" &&
          security.allowPrivilegeEscalation === false &&
          security.capabilities?.drop?.includes("ALL"),
        "seccomp, escalation or capabilities are not locked down",
      );
      must(
        !security.privileged && !spec.hostPID && !spec.hostNetwork && !spec.volumes?.some(({ hostPath }) => hostPath),
        "it reaches into the node",
      );
      must(
        !testCase.identity.secrets.some((value) => JSON.stringify(pod).includes(value)),
        "the Pod's spec holds a secret",
      );
      should(
        security.runAsUser === 10_001 &&
          container.name === "agent" &&
          container.volumeMounts?.[0]?.mountPath === "/home/agent",
        "the user, container name or home differs from upstream's",
      );
    },
  },
  {
    id: "P-7",
    title: "the environment has three tiers, and no lower one sets an authoritative name (P-7 to P-11)",
    async run(testCase, should) {
      const pod = await testCase.started(
        testCase.deploy({ inactivity_seconds: 321 }, ({ agent }) => {
          Object.assign(agent, { env_vars: { ONLY_OLD: "old-copy" }, auth_tag: null });
          Object.assign(agent.launch.policy_env, {
            BOTH: "policy",
            ONLY_POLICY: "policy",
            BUZZ_RELAY_URL: "wss://forged.invalid",
          });
          Object.assign(agent.launch.env, { BOTH: "user", BUZZ_PRIVATE_KEY: "forged", BUZZ_AUTH_TAG: "forged" });
        }),
      );
      const data = (await testCase.secrets())[0]?.data ?? {};
      const env = Object.fromEntries(
        Object.entries(data).map(([name, value]) => [name, Buffer.from(value, "base64").toString()]),
      );
      const { nsec, owner, planted } = testCase.identity;
      const expected = {
        BOTH: "user",
        ONLY_POLICY: "policy",
        ONLY_OLD: undefined,
        MODEL_API_KEY: planted,
        BUZZ_AUTH_TAG: undefined,
        BUZZ_PRIVATE_KEY: nsec,
        NOSTR_PRIVATE_KEY: nsec,
        BUZZ_RELAY_URL: "wss://relay.invalid",
        BUZZ_ACP_AGENT_OWNER: owner,
        BUZZ_ACP_AGENT_COMMAND: testCase.provider.command,
        BUZZ_ACP_AGENT_ARGS: "--one,two",
        BUZZ_ACP_RESPOND_TO: "owner-only",
        BUZZ_ACP_MCP_COMMAND: "buzz-dev-mcp",
        BUZZ_ACP_EXIT_AFTER_INACTIVITY: "321",
        BUZZ_MANAGED_AGENT_START_NONCE: secretOf(pod)?.slice(testCase.name.length + 1),
      };
      const wrong = Object.entries(expected).flatMap(([name, value]) => (env[name] === value ? [] : name));
      must(wrong.length === 0, `these are wrong: ${wrong.join(", ")}`);
      must(
        !Object.values(env).some((value) => value.startsWith("informational-")),
        "a variable comes from an informational field (P-9)",
      );
      should(/^[0-9a-f]{8}$/.test(env.BUZZ_MANAGED_AGENT_START_NONCE ?? ""), "the generation is not 8 hex digits");
    },
  },
  {
    id: "P-10",
    title: "the host's own variables are dropped or refused",
    async run(testCase) {
      const names = ["PATH", "CLAUDE_CODE_EXECUTABLE", "BUZZ_ACP_SETUP_PAYLOAD", "BUZZ_MANAGED_AGENT"];
      testCase.proxy.before("POST pods", () => "refuse");
      await testCase.deploy(
        {},
        ({ agent }) =>
          void Object.assign(agent.launch.env, Object.fromEntries(names.map((name) => [name, "/on/the/host"]))),
      );
      const { data, stringData } = (testCase.proxy.calls.find(({ what }) => what === "POST secrets")?.body ??
        {}) as Record<string, object | undefined>;
      must(!names.some((name) => name in { ...data, ...stringData }), "one of them is forwarded");
    },
  },
  {
    id: "C-21",
    title: "the fingerprint ignores the Secret, and follows each covered field",
    async run(testCase) {
      const fingerprint = async (...args: [Record<string, unknown>?, ((request: DeployRequest) => void)?]) =>
        (await intendedPod(testCase, ...args)).metadata?.annotations?.[INTENT];
      const first = await fingerprint();
      must(
        first &&
          first ===
            (await fingerprint(
              {},
              ({ agent }) => void Object.assign(agent.launch.env, { MODEL_API_KEY: "another-value" }),
            )),
        "it changes with the Secret's name or values",
      );
      const image = String(testCase.config.image).replace(/.$/, (digit) => (digit === "0" ? "1" : "0"));
      for (const [name, value] of Object.entries({
        image,
        cpu_request: "11m",
        memory_request: "17Mi",
        cpu_limit: "501m",
        memory_limit: "65Mi",
        service_account: "another",
      })) {
        must(first !== (await fingerprint({ [name]: value })), `it does not change with ${name}`);
      }
    },
  },
];
