import { page, program, sidePrograms } from "../../tsup.base.ts";

export default [
  { ...program, entry: ["src/superagent.ts"] },
  ...sidePrograms("worker", "harness", "pi-extension", "scripted-agent"),
  page("../../packages/panel/src/page"),
];
