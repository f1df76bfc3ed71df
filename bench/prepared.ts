/** A second ticket on a project with many npm packages. */
import { execFile } from "node:child_process";
import { accessSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { isJudging } from "../packages/testkit/dist/index.js";
import { setStage } from "../test/support/stage.ts";
import { barePi, cues, DEFAULTS, oneTicket, startWithWebhooks, twoBareStarts } from "./latency.ts";
import { interleave, timed } from "./measuring.ts";

const JUDGE_MS = 2000;
const GITHUB_MS = 150;
const INSTALL = ["ci", "--no-audit", "--no-fund", "--prefer-offline"];
const dependencies = {
  eslint: "8.57.0",
  express: "4.21.2",
  jest: "29.7.0",
  typescript: "5.9.3",
  lodash: "4.17.21",
  webpack: "5.97.1",
};

/** Its lockfile is made here, since it names this machine's registry. `install` times `npm ci` outside any sandbox. */
export async function setProjectStage(options = {}) {
  const stage = await setStage({ agent: "pi", cues, settings: DEFAULTS, ...options });
  const cwd = join(stage.directory, "project");
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ name: "widgets", dependencies }));
  // This process is GitHub too, and must go on answering the router's polls.
  const npm = (...args) =>
    promisify(execFile)("npm", [...args, `--cache=${join(stage.directory, "npm-cache")}`], { cwd });
  await npm("install", "--package-lock-only", "--no-audit");
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  stage.repo.git.commit("main", {
    "package.json": read("package.json"),
    "package-lock.json": read("package-lock.json"),
    ".gitignore": "node_modules\n",
    ".superagent.toml": `prepare = "npm ${INSTALL.join(" ")}"\nprepare_inputs = ["package*.json"]\n`,
  });
  stage.env.npm_config_registry = (await npm("config", "get", "registry")).stdout.trim();
  const packages = Object.keys(JSON.parse(read("package-lock.json")).packages).length - 1;
  function install() {
    rmSync(join(cwd, "node_modules"), { recursive: true, force: true });
    return timed(() => npm(...INSTALL));
  }
  return { stage, note: `${packages} packages`, install };
}

function checkInstalled(stage) {
  accessSync(join(stage.workspace(), "node_modules/jest/package.json"));
}

export async function prepared() {
  const { stage, note, install } = await setProjectStage();
  await stage.start();
  const figures = await interleave(
    async (turn) => (await oneTicket(stage, turn)).sinceJudged,
    async (turn) => (await install()) + (await barePi(stage, `bare-${turn}-end`)),
  );
  checkInstalled(stage);
  return { ...figures, note };
}

export async function realTicket() {
  const { stage, note, install } = await setProjectStage({ githubDelayMs: GITHUB_MS });
  const { script } = stage.model;
  const isRouters = (request) => isJudging(request) && request.messages.some(({ text }) => text.includes("task-"));
  stage.model.script = (request) => setTimeout(isRouters(request) ? JUDGE_MS : 0).then(() => script(request));
  const deliver = await startWithWebhooks(stage);
  const figures = await interleave(
    async (turn) => (await oneTicket(stage, turn, deliver)).sinceOpened,
    async (turn) => (await twoBareStarts(stage, turn)) + JUDGE_MS + (await install()),
  );
  checkInstalled(stage);
  return { ...figures, note };
}
