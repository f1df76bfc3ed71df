/** The built runner, on small providers that a count of refusals would misjudge. */
import { chmodSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../../../test/support/stage.ts";
import { root, temporaryDirectory } from "../../../test/support/tools.ts";

const INFO = { ok: true, name: "a", version: "1", protocol_version: 1, description: "a", config_schema: {} };
const REFUSE = `refuse() { echo "{\\"ok\\":false,\\"error\\":\\"$1\\"}"; exit \${REFUSAL_CODE:-0}; }`;
/** The refusals that the specification demands. */
const VALIDATE = `case $request in
  *relay-mesh*) refuse "relay-mesh is local";;
  *'nsec":""'* | *nsec1invalid* | *'"npub1'*) refuse "bad key";;
  *'"auth_tag":null'*) refuse "no owner";;
  *'"relay_url":""'*) refuse "no relay";;
esac`;
const deployAs = (id) => `echo "{\\"ok\\":true,\\"agent_id\\":\\"${id}\\"}"`;

/** Runs the runner on a shell script that answers `info`, and runs `lines` for any other request. */
async function check(lines, ...args) {
  const file = join(temporaryDirectory(), "provider");
  const info = `case $request in *'"op":"info"'*) echo '${JSON.stringify(INFO)}'; exit;; esac`;
  writeFileSync(file, ["#!/bin/sh", "request=$(cat)", REFUSE, info, ...lines].join("\n"));
  chmodSync(file, 0o755);
  const { code, stdout, stderr } = await run(process.execPath, [
    join(root, "apps/conformance/dist/buzz-conformance.js"),
    file,
    ...args,
  ]);
  const withStatus = (status) =>
    [...stdout.matchAll(new RegExp(`^${status} +(\\S+)`, "gm"))].map(([, id]) => id).sort();
  return { code, stdout, stderr, passed: withStatus("PASS"), failed: withStatus("FAIL") };
}

const ABOUT_INFO = ["P-2", "P-3", "P-4", "P-5", "P-6"];
const DEMANDED = ["P-12", "P-13", "P-14"];

test.each([
  ["refuses everything", 'refuse "no"', /same words/],
  ["cannot read a file in its home", 'refuse "cannot read $HOME/x"', /same words/],
  ["answers differently every time", 'refuse "bad key, relay, owner or JSON in call $$"', /differently/],
  ["quotes a checksum of the request", 'refuse "failed: $(echo "$request" | cksum)"', /does not name the fault/],
])("a provider that %s passes no check of a refusal", async (_, script, reason) => {
  const { code, stdout, passed, failed } = await check([script]);
  expect({ code, passed, failed }).toEqual({ code: 2, passed: ABOUT_INFO, failed: [] });
  expect(stdout).toMatch(reason);
  expect(stdout).toMatch(/Some refusals prove nothing.*\nNo deploy was seen to work/);
});

test("P-18 a provider whose deploy always fails is said never to have worked, and fails with --deploy", async () => {
  const script = [VALIDATE, 'refuse "the substrate is down"'];
  expect(await check(script)).toMatchObject({
    passed: expect.arrayContaining(DEMANDED),
    stdout: expect.stringMatching(/No deploy was seen to work.\n.*pass --deploy/),
  });
  expect(await check(script, "--deploy")).toMatchObject({ code: 1, failed: ["P-18"] });
});

test("P-18 --deploy fails a provider that gives one key a new id each time", async () => {
  expect(await check([VALIDATE, deployAs("agent-$$")], "--deploy")).toMatchObject({
    failed: ["P-18"],
    stdout: expect.stringContaining("two ids"),
  });
});

test("P-1 a provider that exits 1 with its refusals has one failure, under that rule", async () => {
  expect(await check([VALIDATE, deployAs("one")], "--env", "REFUSAL_CODE=1")).toMatchObject({
    failed: ["P-1"],
    passed: expect.arrayContaining(DEMANDED),
  });
});

test("a provider that needs a login file and a real command can be checked with --home and --command", async () => {
  const script = [
    'test -e "$HOME/login" || { echo "not logged in" >&2; exit 1; }',
    `case $request in *'"command":"true"'*) refuse "unknown command";; esac`,
    VALIDATE,
    deployAs("one"),
  ];
  const home = join(temporaryDirectory(), "home");
  expect(await check(script, "--home", home)).toMatchObject({ code: 2, stderr: expect.stringContaining("no folder") });
  mkdirSync(home);
  writeFileSync(join(home, "login"), "");
  expect(await check(script)).toMatchObject({ code: 2, failed: [] });
  expect(await check(script, "--home", home)).toMatchObject({ code: 2, failed: [] });
  const { code, passed, stdout } = await check(script, "--home", home, "--command", "goose", "--deploy");
  expect([code, passed, readdirSync(home)]).toEqual([0, expect.arrayContaining([...DEMANDED, "P-18"]), ["login"]]);
  expect(stdout).not.toContain("No deploy");
});
