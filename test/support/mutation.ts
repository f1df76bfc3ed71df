import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "./tools.ts";

/** Bundles a program with faults planted in its source: each is a file, the text to find there, and what replaces it. */
export async function buildMutant(entry, faults, options) {
  const plant = {
    name: "plant",
    setup: ({ onLoad }) =>
      onLoad({ filter: /\.ts$/ }, ({ path }) => {
        let contents = readFileSync(path, "utf8");
        for (const [file, find, replacement] of faults.filter(([file]) => path === join(root, file))) {
          const changed = contents.replace(find, replacement);
          if (changed === contents) throw new Error(`${file} no longer holds ${find}.`);
          contents = changed;
        }
        return { contents, loader: "ts" };
      }),
  };
  await build({
    entryPoints: [join(root, entry)],
    bundle: true,
    platform: "node",
    conditions: ["@superagent/source"],
    plugins: [plant],
    logLevel: "silent",
    ...options,
  });
}
