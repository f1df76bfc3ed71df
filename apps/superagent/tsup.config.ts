import { page, program } from "../../tsup.base.ts";

const side = (folder: string, name: string) => ({
  ...program,
  entry: { [name]: `../../packages/${folder}/src/programs/${name}.ts` },
});

export default [
  { ...program, entry: ["src/superagent.ts"] },
  side("worker", "worker"),
  side("remote-workers", "harness"),
  side("agents", "pi-extension"),
  side("testkit", "scripted-agent"),
  page("../../packages/panel/src/page"),
];
