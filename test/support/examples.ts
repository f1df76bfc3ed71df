import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root, temporaryDirectory } from "./tools.ts";

/** An example as JavaScript, which uses the built libraries. A bundle holds all of them but SQLite's native driver. */
export async function compileExample(file, { bundle = false } = {}) {
  const directory = temporaryDirectory();
  const outfile = join(directory, "example.mjs");
  if (bundle) {
    mkdirSync(join(directory, "node_modules"));
    const driver = "node_modules/better-sqlite3";
    symlinkSync(join(root, "packages/store", driver), join(directory, driver));
  } else symlinkSync(join(root, "examples/node_modules"), join(directory, "node_modules"));
  const js =
    'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url), __filename = import.meta.filename;';
  await build({
    ...(bundle && { bundle, external: ["better-sqlite3"], banner: { js } }),
    entryPoints: [join(root, "examples", file)],
    outfile,
    format: "esm",
    platform: "node",
  });
  return outfile;
}
