import { page, program, sidePrograms } from "../../tsup.base.ts";

const cliStaysApart = {
  name: "cli-stays-apart",
  setup: (build) => build.onResolve({ filter: /\/cli\.ts$/ }, () => ({ path: "./cli.js", external: true })),
};

export default [
  { ...program, entry: ["src/superagent.ts"], format: "cjs", banner: {}, esbuildPlugins: [cliStaysApart] },
  { ...program, entry: ["src/cli.ts"] },
  ...sidePrograms("worker", "harness", "pi-extension", "scripted-agent"),
  page("../../packages/panel/src/page"),
];
