/** Outside the checkout, with an empty home. Only the way to the registry is carried over. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { needsProvider } from "../support/cluster.ts";
import { describeWith, need } from "../support/needs.ts";
import { run } from "../support/stage.ts";
import { root, temporaryDirectory } from "../support/tools.ts";

const LONG = { timeout: 600_000 };
/** A snippet with one of these needs a model or a relay, so it is only compiled. */
const NEEDS_MORE = /runAgent\(|createRemoteHost\(/;
const packed = join(root, ".cache/packed");
const libraries = readdirSync(join(root, "packages"));
const tarball = (name) =>
  join(
    packed,
    readdirSync(packed).find((file) => new RegExp(`^superagent-${name}-\\d`).test(file)),
  );

function emptyHome() {
  const HOME = temporaryDirectory();
  const settings = JSON.parse(execFileSync("npm", ["config", "list", "--json"], { encoding: "utf8", cwd: HOME }));
  const carried = ["registry", "cafile", "nodedir", "https-proxy"].flatMap((name) =>
    settings[name] ? [[`npm_config_${name.replace("-", "_")}`, settings[name]]] : [],
  );
  const network = Object.entries(process.env).filter(([name]) =>
    /_proxy$|^NODE_EXTRA_CA_CERTS$|^SSL_CERT|nodedir$/i.test(name),
  );
  const prefix = join(HOME, "prefix");
  // Unoptimised, SQLite compiles in a fifth of the time.
  const env = {
    ...Object.fromEntries([...carried, ...network]),
    HOME,
    PATH: `${prefix}/bin:${process.env.PATH}`,
    npm_config_prefix: prefix,
    CFLAGS: "-O0",
    CXXFLAGS: "-O0",
  };
  const sh = async (script) => {
    const { code, output, stdout } = await run("sh", ["-ec", script], { env, cwd: HOME });
    expect({ script, code, output }).toMatchObject({ code: 0 });
    return stdout;
  };
  return { HOME, sh };
}

describeWith(
  [
    needsProvider,
    need("the slow installation tests", process.env.CI || process.env.TEST_INSTALL, "TEST_INSTALL=1 npm test"),
  ],
  "installing",
  () => {
    beforeAll(async () => {
      mkdirSync(packed, { recursive: true });
      await run(
        join(root, "scripts/workspace"),
        ["pnpm", "--recursive", "--filter", "@superagent/*", "pack", "--pack-destination", packed],
        { cwd: root },
      );
    });
    afterAll(() => rmSync(packed, { recursive: true }));

    test("the CLI's tarball alone gives a working demo, and the provider's a self-contained copy", LONG, async () => {
      const { sh } = emptyHome();
      expect(await sh(`npm install --global ${tarball("superagent")}; superagent demo --once`)).toContain("is merged");
      expect(
        await sh(
          `npm install --global ${tarball("buzz-backend-kubernetes")}; buzz-backend-kubernetes install; echo '{"op":"info"}' | env -i ~/.local/bin/buzz-backend-kubernetes`,
        ),
      ).toContain('"name":"kubernetes"');
    });

    test("this repository, by git+file, gives all three commands", LONG, async () => {
      const { sh, HOME } = emptyHome();
      await sh(
        `git -c safe.directory='*' clone --quiet ${root} clone; npm install --global git+file://${HOME}/clone; rm -rf clone .npm`,
      );
      expect(
        await sh(
          "superagent demo --once; buzz-backend-kubernetes install; buzz-conformance .local/bin/buzz-backend-kubernetes",
        ),
      ).toMatch(/is merged.* 0 failed/s);
      expect(existsSync(join(HOME, "prefix/bin/superagent-worker"))).toBe(true);
    });

    test(
      "in a new project with the tarballs, each snippet and example compiles strictly, and the snippets run",
      LONG,
      async () => {
        const { sh, HOME } = emptyHome();
        const snippets = [];
        for (const [name, page] of [
          ...libraries.map((name) => [name, `packages/${name}/README.md`]),
          ["docs", "docs/libraries.md"],
        ]) {
          const text = readFileSync(join(root, page), "utf8");
          const blocks = [...text.matchAll(/^```ts\n(.*?)^```/gms)];
          expect({ page, hasSnippet: blocks.length > 0 }).toEqual({ page, hasSnippet: true });
          if (name !== "docs") expect(text).toContain(`npm install @superagent/${name}`);
          for (const [index, [, code]] of blocks.entries()) {
            writeFileSync(join(HOME, `${name}-${index}.ts`), code);
            if (!NEEDS_MORE.test(code)) snippets.push(`${name}-${index}.js`);
          }
        }
        await sh(`npm init --yes; npm pkg set type=module; cp ${root}/examples/*/*.ts .
        npm install typescript@5.9 @types/node@20 ${libraries.map(tarball).join(" ")}
        npx tsc --strict --module nodenext --target es2023 *.ts`);
        expect(await sh(`for file in ${snippets.join(" ")}; do echo '{"op":"info"}' | node $file; done`)).toContain(
          '"name":"mine"',
        );
      },
    );

    test("every package passes publint, and every library attw", LONG, async () => {
      const tool = async (name, ...args) =>
        expect({ args, ...(await run(join(root, "node_modules/.bin", name), args)) }).toMatchObject({ code: 0 });
      for (const file of readdirSync(packed)) await tool("publint", "--strict", join(packed, file));
      for (const name of libraries) await tool("attw", "--profile", "esm-only", "--no-definitely-typed", tarball(name));
    });
  },
);
