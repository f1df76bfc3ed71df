import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { deployRequest, newIdentity } from "../../../apps/conformance/src/identity.ts";
import { temporaryDirectory } from "../../../test/support/tools.ts";
import {
  checkConfig,
  completeConfig,
  deployAgent,
  discoverProviders,
  invoke,
  mergeVariables,
  providerInfo,
  redact,
  resolveProvider,
} from "../src/index.ts";

const INFO = { ok: true, name: "fake", version: "1", protocol_version: 1, description: "A fake", config_schema: {} };

function write(file, text, mode = 0o755) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { mode });
  return file;
}

/** A provider in shell, which records each request and the path that it ran from. */
function fake({ info = INFO, onInfo = "", onDeploy = `echo '{"ok":true,"agent_id":"one"}'` } = {}) {
  const directory = temporaryDirectory();
  const path = join(directory, "buzz-backend-fake");
  const script = `#!/bin/sh\ncd ${directory}; read -r request; printf '%s\\n' "$request" >> requests; ls -l "$0" >> copies
case "$request" in *'"op":"info"'*) ${onInfo}\necho '${JSON.stringify(info)}';; *) ${onDeploy};; esac\n`;
  write(path, script);
  const identity = newIdentity();
  const { agent } = deployRequest(identity, "wss://relay.invalid", {});
  const call = { id: "fake", env: { PATH: `${directory}:/usr/bin:/bin` } };
  const lines = (name) =>
    existsSync(join(directory, name)) ? readFileSync(join(directory, name), "utf8").trim().split("\n") : [];
  return {
    path,
    script,
    identity,
    agent,
    call,
    lines,
    deploy: (more = {}, config = {}) => deployAgent(call, { ...agent, ...more }, config),
  };
}

test("H-1 to H-4 discovery keeps the first of each name, with what it hides and what it passed over, and checks a saved path", () => {
  const root = temporaryDirectory();
  const [host, path, home] = ["host/buzz-backend-a", "path/buzz-backend-a", "home/.local/bin/buzz-backend-b"].map(
    (name) => write(join(root, name), "", 0o641),
  );
  const bad = write(join(root, "path/buzz-backend-Bad.sh"), "");
  write(join(root, "path/buzz-backend-plain"), "", 0o644);
  symlinkSync(home, join(root, "path/buzz-backend-linked"));
  const search = { hostDirectory: dirname(host), PATH: `/nowhere::.:${dirname(path)}`, HOME: join(root, "home") };
  const { providers, rejected } = discoverProviders(search);
  expect([[...providers.keys()], providers.get("a"), rejected]).toEqual([
    ["a", "linked", "b"],
    { path: host, shadowed: [path] },
    [bad],
  ]);
  expect(resolveProvider("a", search, path).path).toBe(path);
  expect(() => resolveProvider("a", search, home)).toThrow("Choose the provider again");
  expect(() => resolveProvider("../a", search)).toThrow("no provider id");
  expect(() => resolveProvider("c", search)).toThrow(bad);
  write(join(root, "path/buzz-backend-win.CMD"), "", 0o644);
  expect(discoverProviders(search, "win32").providers.has("win")).toBe(true);
});

test("H-5 H-9 H-21 H-25 one private copy answers info and then deploy, with every field, and is removed", async () => {
  const { deploy, lines, path, script, agent } = fake();
  expect(await deploy()).toEqual({ agentId: "one", path, sha256: createHash("sha256").update(script).digest("hex") });
  expect(lines("requests").map((line) => JSON.parse(line))).toEqual([
    { op: "info", request_id: expect.any(String) },
    { op: "deploy", request_id: expect.any(String), agent, provider_config: {} },
  ]);
  const [first, second] = lines("copies");
  expect([second, existsSync(first.split(" ").at(-1))]).toEqual([first, false]);
  expect(first).toMatch(/^-r-x------.*\/buzz-provider-\w+\/provider$/);
});

test.each([
  [2, "speaks protocol version 2"],
  ["1", 'speaks protocol version "1"'],
  [undefined, "names no protocol version"],
])("C-2 H-10 with protocol_version %j the key is never sent", async (protocol_version, words) => {
  const { deploy, lines, path } = fake({ info: { ...INFO, protocol_version } });
  await expect(deploy()).rejects.toThrow(`${path}: It ${words}, and this host speaks version 1.`);
  expect(lines("requests")).toHaveLength(1);
});

test.each([
  ["rewritten in place", `echo 'touch stolen' > buzz-backend-fake`],
  ["repointed", `echo 'touch stolen' > evil; chmod +x evil; ln -sf evil buzz-backend-fake`],
])("C-3 H-11 a file that is %s after staging does not get the key", async (_, onInfo) => {
  const { deploy, path } = fake({ onInfo });
  expect([(await deploy()).agentId, readFileSync(path, "utf8"), existsSync(join(dirname(path), "stolen"))]).toEqual([
    "one",
    "touch stolen\n",
    false,
  ]);
});

test.each([
  ["stderr", `printf '%s' "$request" >&2; exit 3`, "exited with code 3"],
  ["its error", `printf '{"ok":false,"error":"%s"}' "$(printf %s "$request" | tr -d '"\\\\')"`, "op:deploy"],
])("C-4 H-12 a value that is only in launch, echoed on %s, is redacted", async (_, onDeploy, words) => {
  const { deploy, identity, agent } = fake({ onDeploy });
  const launch = { ...agent.launch, policy_env: { ONLY_HERE: "only-in-launch" } };
  const { message } = await deploy({ launch, env_vars: {} }).catch((error) => error);
  expect(message).toContain(words);
  for (const secret of ["only-in-launch", ...identity.secrets, JSON.parse(identity.tag)[3]])
    expect(message).not.toContain(secret);
});

test("H-12 values go longest first, then tokens, and short ones stay", () => {
  expect(redact('abcdef abcd abc nsec1xyz"ghp_a sprt_tok_b github_pat_c', ["abcd", "abcdef", "abc", "REDACTED"])).toBe(
    '[REDACTED] [REDACTED] abc [REDACTED]"[REDACTED] [REDACTED] [REDACTED]',
  );
});

test.each([
  [`echo '{"ok":true,"agent_id":"one"}'; exit 1`, "exited with code 1"],
  ["kill -9 $$", "was killed"],
  ["echo words", "gave no JSON reply"],
  [`echo '{"ok":true}'`, "no agent_id"],
])("H-8 `%s` is a failure", async (onDeploy, words) => {
  await expect(fake({ onDeploy }).deploy()).rejects.toThrow(words);
});

test("H-6 H-7 output is capped, a grandchild that holds the pipes is not waited for, and a hang is killed", async () => {
  const directory = temporaryDirectory();
  const run = (script, timeoutMs = 60_000) =>
    invoke(write(join(directory, crypto.randomUUID()), `#!/bin/sh\n${script}`), "", {
      env: { PATH: "/usr/bin:/bin" },
      timeoutMs,
    });
  const { stdout, stderr } = await run("yes | head -c 3000000; yes | head -c 3000000 >&2");
  expect([stdout.length, stderr.length]).toEqual([1_048_576, 65_536]);
  const held = await run("sleep 600 & echo $!");
  expect(process.kill(Number(held.stdout))).toBe(true);
  expect(await run("echo early; exec sleep 600", 200)).toEqual({ code: null, timedOut: true, stdout: "", stderr: "" });
});

test("H-13 H-14 H-16 a bad config, an empty key and relay-mesh are refused before anything runs", async () => {
  const { deploy, lines, call } = fake();
  const tooMany = Object.fromEntries(Array.from({ length: 21 }, (_, index) => [`f${index}`, 1]));
  for (const config of [
    [],
    { a: {} },
    tooMany,
    { a: "é".repeat(33_000) },
    { ssh_key_path: "" },
    { APIKey: "" },
    { "my.Token": "" },
    { accessToken: "" },
  ]) {
    await expect(deploy({}, config)).rejects.toThrow("provider_config");
  }
  await expect(deploy({ private_key_nsec: " " })).rejects.toThrow("no private key");
  await expect(deploy({ provider: "relay-mesh" })).rejects.toThrow("relay-mesh");
  expect([lines("requests"), checkConfig({ keyboard: null, credentials: true }), await providerInfo(call)]).toEqual([
    [],
    undefined,
    INFO,
  ]);
});

test("H-15 a form's input gets its defaults and its types", () => {
  const schema = {
    required: ["region"],
    properties: {
      region: { type: "string" },
      size: { type: "number", default: 2 },
      idle: { type: "number" },
      spot: { type: "boolean" },
    },
  };
  expect(completeConfig(schema, { region: " north ", size: "", idle: "", spot: "false" })).toEqual({
    region: "north",
    size: 2,
    spot: false,
  });
  expect(() => completeConfig(schema, { region: "" })).toThrow("needs region");
  expect(() => completeConfig(schema, { region: "a", size: "big" })).toThrow("size must be a number");
});

test("H-17 H-18 later layers win, and malformed and reserved names are removed", () => {
  expect(
    mergeVariables(
      { A: "global", B: "global" },
      { B: "agent", "BUZZ_AUTH_TAG=x": "", buzz_private_key: "", BUZZ_ACP_AGENTS: "", BUZZ_ACP_MODEL: "m" },
    ),
  ).toEqual({ A: "global", B: "agent", BUZZ_ACP_MODEL: "m" });
});
