import { page, program, sidePrograms } from "../../tsup.base.ts";

const entriesStayApart = {
  name: "entries-stay-apart",
  setup: (build) =>
    build.onResolve({ filter: /^\.\/(cli|router-whole)\.ts$/ }, ({ path }) => ({
      path: path.replace(/ts$/, "js"),
      external: true,
    })),
};

/** esbuild leaves regular expressions as they are, and one character past Latin-1 doubles a script's size in memory. */
const oneByte = {
  name: "one-byte",
  renderChunk: (code) => ({
    code: code.replace(/[\u0100-\uffff]/g, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}`),
  }),
};

export default [
  { ...program, entry: ["src/superagent.ts"], format: "cjs", banner: {}, esbuildPlugins: [entriesStayApart] },
  { ...program, entry: ["src/cli.ts"], esbuildPlugins: [entriesStayApart] },
  { ...program, entry: ["src/router-whole.ts"], splitting: false, plugins: [oneByte] },
  ...sidePrograms("worker", "harness", "pi-extension", "scripted-agent"),
  page("../../packages/panel/src/page"),
];
