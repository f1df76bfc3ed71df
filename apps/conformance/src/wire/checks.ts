/** C-1: what can be judged from a provider's replies alone. */
import { describeAnswer, isDeployed, isRefusal } from "../provider.ts";
import { type Check, must, skip } from "../results.ts";
import { type BadRequest, expectRefusals } from "./refusals.ts";
import type { Change, WireSession } from "./session.ts";

const agentWith =
  (fields: object): Change =>
  (request) =>
    void Object.assign(request.agent, fields);

const badKey = (key: string): BadRequest => ({ change: agentWith({ private_key_nsec: key }), named: /key|nsec/i });
const badModel = (provider: string): BadRequest => ({ change: agentWith({ provider }), named: /mesh|provider/i });
const badRelay = (url: unknown): BadRequest => ({ change: agentWith({ relay_url: url }), named: /relay|url|string/i });
const badAudience = (fields: object): BadRequest => ({ change: agentWith(fields), named: /respond|allow/i });
const badOwner = (tag: string | null, owner: string | null): BadRequest => ({
  change: ({ agent }) => void Object.assign(agent, { auth_tag: tag, launch: { ...agent.launch, owner_pubkey: owner } }),
  named: /owner|auth/i,
});
const badVariable = (tier: "env" | "policy_env", name: string): BadRequest => ({
  change: (request) => void Object.assign(request.agent.launch[tier], { [name]: "value" }),
  named: new RegExp(`variable|env|${name}`, "i"),
});
const MALFORMED: BadRequest[] = [
  ...["", "{", "[]", '{"op":"undeploy"}\n'].map((text) => ({
    change: () => text,
    named: /json|pars|malformed|invalid|empty|object|\bop|undeploy/i,
  })),
  badRelay(7),
];

/** `by` says who asks for the refusal. A miss fails where that is the specification, and is otherwise a warning. */
function refuses(
  id: string,
  what: string,
  by: "specification" | "upstream",
  ...requests: BadRequest[]
): Check<WireSession> {
  return {
    id,
    title: `refuses ${what}`,
    run: (session, should) => expectRefusals(session, by === "upstream" ? should : must, requests),
  };
}

export const wireChecks: Check<WireSession>[] = [
  {
    id: "P-3",
    title: "info has the six fields, with protocol version 1, within 10 s",
    async run(session, should) {
      const began = performance.now();
      const answer = await session.info();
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
    async run(session, should) {
      for (const { stdout } of [await session.info(), await session.send(badModel("relay-mesh").change)])
        should(/^\{[^\n]*\}\n$/.test(stdout), `got ${JSON.stringify(stdout.slice(0, 80))}`);
    },
  },
  {
    id: "P-4",
    title: "unknown fields are ignored, and request_id is optional",
    run: async (session, should) =>
      should(
        (await session.send(() => ({ op: "info", unknown: [1] }))).reply.ok === true,
        "info with an unknown field failed",
      ),
  },
  {
    id: "P-5",
    title: "it runs as a copy named provider, with the system's PATH and an empty home",
    async run(session) {
      const answer = await session.info();
      must(answer.reply.ok === true, `got ${describeAnswer(answer)}`);
    },
  },
  {
    id: "P-6",
    title: "its form asks for no credential, and a failed deploy prints no secret",
    async run(session) {
      const asked = Object.keys(session.setup.fields).filter((name) =>
        /(^|_)(secret|password|token|key|credential)(_|$)/i.test(
          name.replace(/[.-]|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_"),
        ),
      );
      must(asked.length === 0, `config_schema asks for ${asked}`);
      await session.send();
      await session.send((request) => JSON.stringify(request).slice(0, -1));
      await session.send(({ agent }) => void Object.assign(agent, { private_key_nsec: `${agent.private_key_nsec}x` }));
    },
  },
  {
    id: "P-1",
    title: "refuses malformed requests in band, and exits 0 with every refusal",
    async run(session, should) {
      // The other checks ignore the exit code, so that a wrong one is a single finding.
      for (const request of [undefined, badKey(""), badModel("relay-mesh"), ...MALFORMED]) {
        const answer = await session.send(request?.change);
        must(!isRefusal(answer) || answer.code === 0, `a host takes this for a crash: ${describeAnswer(answer)}`);
      }
      await expectRefusals(session, should, MALFORMED);
    },
  },
  refuses(
    "P-12",
    "an empty or undecodable key, before any read",
    "specification",
    ...["", "nsec1invalid", "npub10xlxvlhemja6c4dqv22uapctqupfhlxm9h8z3k2e72q4k9hcz7vqpkge6d"].map(badKey),
  ),
  refuses("P-12", "a key in hex", "upstream", badKey("11".repeat(32))),
  refuses("P-13", "relay-mesh", "specification", badModel("relay-mesh")),
  refuses("P-13", "relay-mesh with spaces around it", "upstream", badModel(" relay-mesh ")),
  refuses("P-14", "an agent with no owner, or no relay", "specification", badOwner(null, null), badRelay("")),
  refuses("P-14", "a blank owner or relay", "upstream", badOwner(" ", ""), badRelay(" ")),
  {
    id: "P-15",
    title: "refuses words in a numeric field",
    run(session) {
      const { fields } = session.setup;
      const name =
        Object.keys(fields).find((one) => ["number", "integer"].includes(String(fields[one]?.type))) ??
        skip("its form has no numeric field");
      const change: Change = (request) => void Object.assign(request.provider_config, { [name]: "soon" });
      const named = new RegExp(`num|integer|soon|${name.replace(/\W/g, ".")}`, "i");
      return expectRefusals(session, must, [{ change, named }]);
    },
  },
  refuses(
    "P-16",
    "malformed variable names, and BUZZ_ACP_NO_PRESENCE",
    "upstream",
    badVariable("env", "A=B"),
    badVariable("policy_env", "1X"),
    badVariable("env", "buzz_acp_no_presence"),
  ),
  refuses(
    "P-17",
    "an unknown respond_to, or a bad allowlist",
    "upstream",
    badAudience({ respond_to: "everyone" }),
    badAudience({ respond_to: "allowlist" }),
    badAudience({ respond_to: "allowlist", respond_to_allowlist: ["abc"] }),
  ),
];

/** It starts an agent on the provider's real substrate, so it runs only when asked for. */
export const deployCheck: Check<WireSession> = {
  id: "P-18",
  title: "a deploy works, and a second of the same key gives the same id",
  async run(session) {
    const deploy = async (which: string) => {
      const answer = await session.send(undefined, { server: undefined, timeoutMs: undefined });
      must(isDeployed(answer), `the ${which} deploy failed: ${describeAnswer(answer)}`);
      return answer.reply.agent_id;
    };
    const first = await deploy("first");
    const second = await deploy("second");
    must(first === second, `one key was given two ids: ${first}, then ${second}`);
  },
};
