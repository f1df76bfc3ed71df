import { copyFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { resolveProvider } from "../../../packages/provider-protocol/src/index.ts";
import { needsProvider, provider } from "../../../test/support/cluster.ts";
import { describeWith } from "../../../test/support/needs.ts";
import { freePort } from "../../../test/support/relays.ts";
import { run } from "../../../test/support/stage.ts";
import { temporaryDirectory } from "../../../test/support/tools.ts";
import { deployRequest, newIdentity } from "../../conformance/src/identity.ts";

describeWith(needsProvider, "the executable", () => {
  test("P-5 K-8 a lone copy named provider works with no PATH, and installs a copy of itself", async () => {
    const HOME = temporaryDirectory();
    copyFileSync(provider, join(HOME, "provider"));
    const ask = (file, ...args) => run(join(HOME, file), args, { env: { HOME, PATH: "" }, input: '{"op":"info"}' });
    expect(await ask("provider")).toMatchObject({
      code: 0,
      stderr: "",
      stdout: expect.stringMatching(/^\{"ok":true,"name":"kubernetes".*\n$/),
    });
    expect((await ask("provider", "install")).code).toBe(0);
    expect((await ask(".local/bin/buzz-backend-kubernetes", "--version")).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
    expect((await ask("provider", "--help")).stdout).toContain("prune");
    expect(await ask("provider", "deploy")).toMatchObject({ code: 1, stderr: '"deploy" is no command. See --help.\n' });
  });

  test("H-1 a host that bundles a kubernetes provider of its own still finds this one, after any number of installs", async () => {
    const [HOME, hostDirectory] = [temporaryDirectory(), temporaryDirectory()];
    writeFileSync(join(hostDirectory, "buzz-backend-kubernetes"), "", { mode: 0o755 });
    for (const _ of ["install", "upgrade"])
      expect((await run(provider, ["install"], { env: { HOME } })).stdout).toContain("superagent-kubernetes");
    const { path } = resolveProvider("superagent-kubernetes", { HOME, hostDirectory });
    expect(realpathSync(path)).toBe(realpathSync(join(HOME, ".local/bin/buzz-backend-kubernetes")));
  });

  test("an unreachable cluster gives one line with the cause and the remedy, and exit code 0", async () => {
    const KUBECONFIG = join(temporaryDirectory(), "config");
    const cluster = { server: `https://127.0.0.1:${await freePort()}` };
    writeFileSync(
      KUBECONFIG,
      JSON.stringify({
        "current-context": "a",
        contexts: [{ name: "a", context: { cluster: "a" } }],
        clusters: [{ name: "a", cluster }],
      }),
    );
    const input = JSON.stringify(
      deployRequest(newIdentity(), "wss://relay.invalid", { namespace: "a", image: `a@sha256:${"0".repeat(64)}` }),
    );
    const error = `The cluster at ${cluster.server} cannot be reached (ECONNREFUSED). Check the network, and the kubeconfig's context.`;
    expect(await run(provider, [], { env: { KUBECONFIG }, input })).toMatchObject({
      code: 0,
      stderr: "",
      stdout: `${JSON.stringify({ ok: false, error })}\n`,
    });
  });
});
