import { page, program, sidePrograms } from "../../tsup.base.ts";

const cliStaysApart = {
  name: "cli-stays-apart",
  setup: (build) =>
    build.onResolve({ filter: /^\.\/(cli|cli-whole)\.ts$/ }, ({ path }) => ({
      path: path.replace(/ts$/, "js"),
      external: true,
    })),
};

export default [
  { ...program, entry: ["src/superagent.ts"], format: "cjs", banner: {}, esbuildPlugins: [cliStaysApart] },
  { ...program, entry: ["src/cli.ts"] },
  { ...program, entry: ["src/cli-whole.ts"], splitting: false },
  ...sidePrograms("worker", "harness", "pi-extension", "scripted-agent"),
  page("../../packages/panel/src/page"),
];
