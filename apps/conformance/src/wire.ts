/** C-1: what can be judged from a provider's replies alone. */
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { type DeployRequest, deployRequest, newIdentity } from "./identity.ts";
import { type Answer, describeAnswer, isRefusal, type ProviderUnderTest } from "./provider.ts";
import { type Check, must, type Should, skip } from "./results.ts";

const REFUSAL_MS = 20_000;

export interface Wire {
  provider: ProviderUnderTest;
  /** A `provider_config` that it should accept. */
  config: Record<string, unknown>;
  properties: Record<string, { type?: unknown; default?: unknown }>;
}

/** `make` alters a valid request, or returns another. It is sent with a cluster and a relay that only count connections, and hang up. */
async function send(
  { provider, config }: Pick<Wire, "provider" | "config">,
  make: (valid: DeployRequest) => unknown,
): Promise<Answer & { connections: number }> {
  let connections = 0;
  const trap = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  await once(trap.listen(0, "127.0.0.1"), "listening");
  try {
    const address = `127.0.0.1:${(trap.address() as AddressInfo).port}`;
    const identity = newIdentity();
    const request = deployRequest(identity, `ws://${address}`, config);
    const answer = await provider.ask((make(request) as object | string | undefined) ?? request, {
      server: `http://${address}`,
      secrets: identity.secrets,
      timeoutMs: REFUSAL_MS,
    });
    return { ...answer, connections };
  } finally {
    trap.close();
  }
}

const askInfo = (wire: Pick<Wire, "provider" | "config">) =>
  send(wire, () => ({ op: "info", request_id: crypto.randomUUID() }));

export async function prepareWire(provider: ProviderUnderTest, given: Record<string, unknown>): Promise<Wire> {
  const { reply } = await askInfo({ provider, config: {} });
  const { properties = {} } = Object(reply.config_schema) as Partial<Wire>;
  const defaults = Object.entries(properties).flatMap(([name, field]) =>
    field?.default === undefined ? [] : [[name, field.default]],
  );
  return { provider, properties, config: { ...Object.fromEntries(defaults), ...given } };
}

type Spoil = (request: DeployRequest, wire: Wire) => unknown;

/** `marked` says that only upstream, and not the specification, refuses it. */
function refuses(id: string, title: string, marked: boolean, ...spoils: Spoil[]): Check<Wire> {
  return {
    id,
    title: `refuses ${title}`,
    async run(wire, should) {
      const hold: Should = marked ? should : must;
      // Where a valid request is refused as well, only a different message shows that the fault was seen.
      const control = await send(wire, () => {});
      for (const spoil of spoils) {
        const answer = await send(wire, (request) => spoil(request, wire));
        if (isRefusal(control) && control.connections === 0 && control.reply.error === answer.reply.error) {
          skip(`it refuses a valid request in the same words (${control.reply.error}); pass --config`);
        }
        hold(isRefusal(answer), `expected {"ok":false,"error":…} with exit code 0, but got ${describeAnswer(answer)}`);
        hold(answer.connections === 0, "it went on to the substrate, as with a valid request");
      }
    },
  };
}

const agentWith =
  (fields: object): Spoil =>
  (request) =>
    void Object.assign(request.agent, fields);
const variable =
  (tier: "env" | "policy_env", name: string): Spoil =>
  (request) =>
    void Object.assign(request.agent.launch[tier], { [name]: "value" });

export const wireChecks: Check<Wire>[] = [
  {
    id: "P-3",
    title: "info has the six fields, with protocol version 1, within 10 s",
    async run(wire, should) {
      const began = performance.now();
      const answer = await askInfo(wire);
      const { ok, name, version, description, protocol_version, config_schema, ...others } = answer.reply;
      must(
        answer.code === 0 && ok === true,
        `got ${describeAnswer(answer)}${answer.code === 127 ? " (a provider must be one self-contained file: P-5)" : ""}`,
      );
      must(performance.now() - began < 10_000, "it took more than 10 s");
      must(protocol_version === 1, `protocol_version is ${JSON.stringify(protocol_version)}`);
      must(
        [name, version, description].every((field) => typeof field === "string") &&
          typeof config_schema === "object" &&
          config_schema,
        "a field is missing or has the wrong type",
      );
      should(name && version && description, "a field is empty");
      should(Object.keys(others).length === 0, `Buzz Desktop rejects the further fields ${Object.keys(others)}`);
      should(answer.connections === 0, "it contacted the substrate");
    },
  },
  {
    id: "P-2",
    title: "a reply is one line, and stdout holds nothing else",
    async run(wire, should) {
      for (const { stdout } of [
        await askInfo(wire),
        await send(wire, (request) => agentWith({ provider: "relay-mesh" })(request, wire)),
      ])
        should(/^\{[^\n]*\}\n$/.test(stdout), `got ${JSON.stringify(stdout.slice(0, 80))}`);
    },
  },
  {
    id: "P-4",
    title: "unknown fields are ignored, and request_id is optional",
    run: async (wire, should) =>
      should(
        (await send(wire, () => ({ op: "info", unknown: [1] }))).reply.ok === true,
        "info with an unknown field failed",
      ),
  },
  {
    id: "P-5",
    title: "it runs as a copy named provider, with the system's PATH and an empty home",
    async run(wire) {
      const answer = await askInfo(wire);
      must(answer.reply.ok === true, `got ${describeAnswer(answer)}`);
    },
  },
  {
    id: "P-6",
    title: "its form asks for no credential, and a failed deploy prints no secret",
    async run(wire) {
      const asked = Object.keys(wire.properties).filter((name) =>
        /(^|_)(secret|password|token|key|credential)(_|$)/i.test(
          name.replace(/[.-]|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_"),
        ),
      );
      must(asked.length === 0, `config_schema asks for ${asked}`);
      await send(wire, () => {});
      await send(wire, (request) => JSON.stringify(request).slice(0, -1));
      await send(wire, ({ agent }) => void Object.assign(agent, { private_key_nsec: `${agent.private_key_nsec}x` }));
    },
  },
  refuses(
    "P-1",
    "malformed requests in band",
    true,
    () => "",
    () => "{",
    () => "[]",
    () => ({ op: "undeploy" }),
    agentWith({ relay_url: 7 }),
  ),
  refuses(
    "P-12",
    "an empty or undecodable key, before any read",
    false,
    ...["", "nsec1invalid", "npub10xlxvlhemja6c4dqv22uapctqupfhlxm9h8z3k2e72q4k9hcz7vqpkge6d"].map((key) =>
      agentWith({ private_key_nsec: key }),
    ),
  ),
  refuses("P-12", "a key in hex", true, agentWith({ private_key_nsec: "11".repeat(32) })),
  refuses("P-13", "relay-mesh", false, agentWith({ provider: "relay-mesh" })),
  refuses("P-13", "relay-mesh with spaces around it", true, agentWith({ provider: " relay-mesh " })),
  refuses(
    "P-14",
    "an agent with no owner, or no relay",
    false,
    ({ agent }) => void Object.assign(agent, { auth_tag: null, launch: { ...agent.launch, owner_pubkey: null } }),
    agentWith({ relay_url: "" }),
  ),
  refuses(
    "P-14",
    "a blank owner or relay",
    true,
    ({ agent }) => void Object.assign(agent, { auth_tag: " ", launch: { ...agent.launch, owner_pubkey: "" } }),
    agentWith({ relay_url: " " }),
  ),
  refuses("P-15", "words in a numeric field", false, (request, { properties }) => {
    const name =
      Object.keys(properties).find((one) => ["number", "integer"].includes(String(properties[one]?.type))) ??
      skip("its form has no numeric field");
    request.provider_config[name] = "soon";
  }),
  refuses(
    "P-16",
    "malformed variable names, and BUZZ_ACP_NO_PRESENCE",
    true,
    variable("env", "A=B"),
    variable("policy_env", "1X"),
    variable("env", "buzz_acp_no_presence"),
  ),
  refuses(
    "P-17",
    "an unknown respond_to, or a bad allowlist",
    true,
    agentWith({ respond_to: "everyone" }),
    agentWith({ respond_to: "allowlist" }),
    agentWith({ respond_to: "allowlist", respond_to_allowlist: ["abc"] }),
  ),
];
