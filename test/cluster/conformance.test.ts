import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { busybox, kubeconfig, needsCluster, needsProvider, newNamespace, provider } from "../support/cluster.ts";
import { buildMutant } from "../support/mutation.ts";
import { describeWith } from "../support/needs.ts";
import { run } from "../support/stage.ts";
import { root, temporaryDirectory } from "../support/tools.ts";

const onCluster = ["--kubeconfig", kubeconfig, "--image", busybox];

async function conformance(...args) {
  const { code, stdout, stderr } = await run(process.execPath, [
    join(root, "apps/conformance/dist/buzz-conformance.js"),
    "--json",
    ...args,
  ]);
  const { results } = stdout ? JSON.parse(stdout) : { results: [] };
  return { code, stderr, results, others: results.filter(({ status }) => status !== "pass") };
}

async function brokenProvider(faults) {
  const directory = temporaryDirectory();
  await buildMutant("apps/buzz-backend-kubernetes/src/main.ts", faults, {
    outfile: join(directory, "main.cjs"),
    external: ["encoding"],
  });
  writeFileSync(join(directory, "provider"), `#!/bin/sh\nexec ${process.execPath} ${directory}/main.cjs\n`);
  return join(directory, "provider");
}

const [api, collect, classify, objects, reconcile, main] = [
  "api",
  "collect",
  "classify",
  "objects",
  "reconcile",
  "provider",
].map((name) => `packages/k8s-provider/src/${name}.ts`);
const [serve, environment] = ["serve", "environment"].map(
  (name) => `packages/provider-protocol/src/provider/${name}.ts`,
);

const WIRE_FAULTS = [
  [
    "leaks the key",
    "P-6",
    /holds a secret/,
    [serve, "const { agent } = request;", "$& console.error(agent.private_key_nsec);"],
  ],
  ["takes relay-mesh", "P-13", /went on to the substrate/, [serve, '=== "relay-mesh"', '=== ""']],
  ["names no protocol version", "P-3", /protocol_version/, [serve, "protocol_version: PROTOCOL_VERSION,", ""]],
  ["deploys an agent with no owner", "P-14", /went on to the substrate/, [environment, "!tag && !owner", "false"]],
];
const CLUSTER_FAULTS = [
  [
    "deletes without preconditions",
    "C-12",
    /was deleted|deploy failed/,
    [api, /preconditions: \{[^}]*\}/, "gracePeriodSeconds: 1"],
  ],
  ["trusts the local clock", "C-15", /own clock/, [api, 'Date.parse(headers.date ?? "") || null', "Date.now()"]],
  ["shares one Secret name", "C-22", /share one Secret/, [main, 'randomBytes(4).toString("hex")', '"00000000"']],
  [
    "reads 409 by code alone",
    "C-16",
    /deploy failed/,
    [
      api,
      'if (reply.status.reason === "Conflict") return false;',
      "if (reply.code === 409) throw new Error('It exists already.');",
    ],
  ],
  [
    "reports success on create",
    "C-7",
    /ended before|no container runs/,
    [reconcile, /attempt = created \?/, "if (created) return name; $&"],
  ],
  [
    "collects young Secrets",
    "C-13",
    /in flight was collected/,
    [collect, "ORPHAN_SECONDS = 1200", "ORPHAN_SECONDS = 0"],
  ],
  ["ignores the management marker", "C-9", /changed or deleted/, [objects, "return isMarked &&", "return"]],
  [
    "replaces a running Pod whose settings differ",
    "C-19",
    /it sent DELETE/,
    [classify, "if (running)", "if (running && pod.metadata.annotations[KEYS.intent] === intent)"],
  ],
  [
    "fingerprints the Secret's name",
    "C-21",
    /changes with the Secret/,
    [objects, 'podSpec(config, "SECRET")', "podSpec(config, secretName)"],
  ],
  [
    "lets a user's variable set the key",
    "P-7",
    /BUZZ_AUTH_TAG/,
    [environment, "Object.hasOwn(authoritative, name.toUpperCase())", "false"],
  ],
];

async function expectToFail([, id, reason, fault], ...args) {
  const { code, others } = await conformance(await brokenProvider([fault]), "--only", id, ...args);
  expect({ code, others }).toEqual({
    code: 1,
    others: expect.arrayContaining([
      expect.objectContaining({ id, status: "fail", reason: expect.stringMatching(reason) }),
    ]),
  });
}

describe("the runner, with no cluster", () => {
  test.each(WIRE_FAULTS)("a provider that %s fails %s", (...fault) => expectToFail(fault));

  test("L-1 to L-15, C-6: the worker is a conforming harness", async () => {
    const { code, results, others } = await conformance(
      "--harness",
      `${process.execPath} ${root}/apps/superagent/dist/harness.js`,
    );
    expect([code, results.length, others]).toEqual([0, 9, []]);
  });

  test("a harness that a signal kills, or that obeys anyone, fails", async () => {
    const outfile = join(temporaryDirectory(), "harness.cjs");
    const [program, uplink] = ["programs/harness", "harness/uplink"].map(
      (name) => `packages/remote-workers/src/${name}.ts`,
    );
    const faults = [
      [program, '"SIGTERM", ', ""],
      [uplink, "event.pubkey === owner", "true"],
    ];
    await buildMutant(program, faults, {
      outfile: outfile.replace("cjs", "mjs"),
      format: "esm",
      banner: { js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);' },
    });
    const { others } = await conformance(
      "--harness",
      `${process.execPath} ${outfile.replace("cjs", "mjs")}`,
      "--only",
      "C-6,L-9",
    );
    expect(others.map(({ reason }) => reason)).toEqual([
      expect.stringContaining("not with exit code 0"),
      "it obeyed a stranger",
    ]);
  });

  test("what it cannot run is said plainly, with exit code 2", async () => {
    expect(await conformance("/no/such/file")).toMatchObject({
      code: 2,
      stderr: "/no/such/file is no file. Give the path of the provider's executable.\n",
    });
    expect(await conformance("/bin/true", "--kubeconfig", "/no/such/file")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("cannot be used"),
    });
  });
});

describeWith(needsProvider, "the runner on the built executable", () => {
  test("without --kubeconfig the cluster cases are skipped with a reason, whatever the ambient kubeconfig, and JUnit says the same", async () => {
    const report = join(temporaryDirectory(), "report.xml");
    const { code, others, results } = await conformance(provider, "--junit", report);
    expect([code, new Set(others.map(({ status, reason }) => `${status}: ${reason}`))]).toEqual([
      0,
      new Set(["skipped: it needs --kubeconfig"]),
    ]);
    expect(readFileSync(report, "utf8")).toContain(`tests="${results.length}" failures="0" skipped="${others.length}"`);
  });
});

describeWith(needsCluster, "the runner, on a cluster", () => {
  test("the built executable passes all of it with nothing skipped, and its namespaces are removed", {
    timeout: 400_000,
  }, async () => {
    const { admin } = await newNamespace({ create: false });
    const { code, results, others } = await conformance(
      provider,
      ...onCluster,
      "--env",
      "BUZZ_KUBERNETES_DEADLINE_SECONDS=60",
    );
    expect([code, others]).toEqual([0, []]);
    expect(results.map(({ id }) => id)).toEqual(
      expect.arrayContaining(
        [5, ...Array.from({ length: 16 }, (_, index) => index + 7)].map((number) => `C-${number}`),
      ),
    );
    // Other tests' scenes come and go meanwhile.
    const active = async () =>
      (await admin.call("GET", "/api/v1/namespaces")).items.flatMap(({ metadata, status }) =>
        /^buzz-conformance/.test(metadata.name) && status.phase === "Active" ? metadata.name : [],
      );
    const now = await active();
    await expect
      .poll(async () => (await active()).filter((name) => now.includes(name)), { timeout: 200_000 })
      .toEqual([]);
  });

  test.each(CLUSTER_FAULTS)("a provider that %s fails %s", (...fault) => expectToFail(fault, ...onCluster));
});
