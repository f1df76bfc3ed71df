/** A second ticket on a project with many npm packages. */
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setStage } from "../test/support/stage.ts";
import { barePi, cues, DEFAULTS, oneTicket } from "./latency.ts";
import { interleave, timed } from "./measuring.ts";

const INSTALL = ["ci", "--no-audit", "--no-fund", "--prefer-offline"];
const dependencies = {
  eslint: "8.57.0",
  express: "4.21.2",
  jest: "29.7.0",
  typescript: "5.9.3",
  lodash: "4.17.21",
  webpack: "5.97.1",
};

/** Its lockfile is made here, since it names this machine's registry. `install` runs `npm ci` outside any sandbox. */
export async function setProjectStage(options = {}) {
  const stage = await setStage({ agent: "pi", cues, settings: DEFAULTS, ...options });
  const cwd = join(stage.directory, "project");
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ name: "widgets", dependencies }));
  const npm = (...args) =>
    execFileSync("npm", [...args, `--cache=${join(stage.directory, "npm-cache")}`], { cwd, encoding: "utf8" });
  npm("install", "--package-lock-only", "--no-audit");
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  stage.repo.git.commit("main", {
    "package.json": read("package.json"),
    "package-lock.json": read("package-lock.json"),
    ".gitignore": "node_modules\n",
    ".superagent.toml": `prepare = "npm ${INSTALL.join(" ")}"\nprepare_inputs = ["package*.json"]\n`,
  });
  stage.env.npm_config_registry = npm("config", "get", "registry").trim();
  const packages = Object.keys(JSON.parse(read("package-lock.json")).packages).length - 1;
  return { stage, packages, install: () => npm(...INSTALL) };
}

export async function prepared() {
  const { stage, packages, install } = await setProjectStage();
  await stage.start();
  const figures = await interleave(
    async (turn) => (await oneTicket(stage, turn)).sinceJudged,
    async (turn) => {
      execFileSync("rm", ["-rf", join(stage.directory, "project/node_modules")]);
      return (await timed(install)) + (await barePi(stage, `bare-${turn}-end`));
    },
  );
  execFileSync("test", ["-f", join(stage.workspace(), "node_modules/jest/package.json")]);
  return { ...figures, note: `${packages} packages` };
}
