import { PassThrough, Readable } from "node:stream";
import Ajv from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { deployRequest, newIdentity } from "../../../apps/conformance/src/identity.ts";
import { handleRequest, jsonSchemas, serveProvider } from "../src/index.ts";

const identity = newIdentity();
const valid = () => deployRequest(identity, "wss://relay.invalid", {});
/** Gives back, as its id, what it was asked to deploy. */
const echo = {
  name: "echo",
  version: "1",
  description: "Echoes",
  configSchema: () => ({ properties: { idle: { type: "number" } } }),
  deploy: async ({ pubkey, config, environment }) =>
    JSON.stringify({ pubkey, config, env: environment({ generation: "0badf00d" }) }),
};
const deployed = async (request) => JSON.parse((await handleRequest(echo, JSON.stringify(request))).agent_id);

test("P-4 P-7 P-12 the key and the relay are enough with an owner; env_vars counts only without launch; names rest on the derived key", async () => {
  const agent = {
    relay_url: " wss://r ",
    private_key_nsec: ` ${identity.nsec}\n`,
    auth_tag: "tag",
    env_vars: { OLD: "1" },
    unknown: 1,
  };
  expect(await deployed({ op: "deploy", agent })).toEqual({
    pubkey: identity.pubkey,
    config: {},
    env: {
      OLD: "1",
      BUZZ_PRIVATE_KEY: identity.nsec,
      NOSTR_PRIVATE_KEY: identity.nsec,
      BUZZ_RELAY_URL: "wss://r",
      BUZZ_AUTH_TAG: "tag",
      BUZZ_ACP_MCP_COMMAND: "buzz-dev-mcp",
      BUZZ_MANAGED_AGENT_START_NONCE: "0badf00d",
    },
  });
});

test.each([
  ["", {}],
  [" 30 ", { idle: 30 }],
  [null, {}],
])("P-15 X-7 %j in a numeric field is taken as upstream takes it", async (idle, config) => {
  expect((await deployed({ ...valid(), provider_config: { idle } })).config).toEqual(config);
});

test("P-10 P-11 host paths are dropped, and an argument with a comma is refused", async () => {
  const request = valid();
  Object.assign(request.agent.launch.env, { BUZZ_GIT_BINARY: "/opt/git", CODEX_PATH: "/opt/codex", MY_PATH: "/kept" });
  expect(Object.values((await deployed(request)).env).filter((value) => value.startsWith("/"))).toEqual(["/kept"]);
  request.agent.launch.args = ["a,b"];
  expect(await handleRequest(echo, JSON.stringify(request))).toEqual({
    ok: false,
    error: expect.stringContaining("comma"),
  });
});

test("P-1 P-2 an oversized request is refused in one line, and one with a byte-order mark is read", async () => {
  const serve = async (...chunks) => {
    const output = new PassThrough();
    await serveProvider(echo, Readable.from(chunks), output);
    return String(output.read());
  };
  expect(await serve(Buffer.alloc(9 * 2 ** 20))).toMatch(
    /^\{"ok":false,"error":"The request is larger than 8 MB[^\n]*\n$/,
  );
  expect(await serve(Buffer.from('\ufeff{"op":"info"}\r\n'))).toMatch(/^\{"ok":true/);
});

test("P-1 P-6 whatever a request's fields hold, the reply is in band, fits the JSON Schema, and holds no secret", async () => {
  const [ajv, schemas] = [new Ajv({ strict: false }), jsonSchemas()];
  const failing = { ...echo, deploy: async (deployment) => Promise.reject(new Error(await echo.deploy(deployment))) };
  const fields = Object.keys(valid().agent);
  const anything = fc.oneof(
    fc.jsonValue(),
    fc.constantFrom(identity.nsec, { [identity.nsec]: 1 }, { env: { [`A=${identity.planted}`]: "" } }),
  );
  const property = fc.asyncProperty(
    fc.dictionary(fc.constantFrom(...fields.filter((name) => name !== "private_key_nsec")), anything, { maxKeys: 2 }),
    fc.nat(2000),
    async (changes, cut) => {
      const text = JSON.stringify({ ...valid(), agent: { ...valid().agent, ...changes } });
      const reply = await handleRequest(failing, cut < 500 ? text.slice(0, cut) : text);
      return ajv.validate(schemas.failure, reply) && !identity.secrets.some((secret) => reply.error.includes(secret));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
  expect([
    ajv.validate(schemas.request, valid()),
    ajv.validate(schemas.agent, valid().agent),
    ajv.validate(schemas.request, { op: "deploy" }),
  ]).toEqual([true, true, false]);
});
