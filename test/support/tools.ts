import { existsSync, mkdtempSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { whenDone } from "./cleanup.ts";
import { need, needProgram, optionalNeed } from "./needs.ts";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const tools = join(root, ".cache/tools");

/** With the agents, and a Node that is new enough for them. */
export const PATH = [join(tools, "node/bin"), join(tools, "agents/node_modules/.bin"), process.env.PATH].join(
  delimiter,
);

const [major, minor] = process.versions.node.split(".").map(Number);
const hasNode = major * 100 + minor >= 2219 || existsSync(join(tools, "node.done"));

export const needs = {
  agents: need(
    "pi and Codex",
    hasNode && existsSync(join(tools, "agents.done")),
    "with Node 22.19 or micromamba installed, scripts/test-tools",
  ),
  gitea: need("Gitea", existsSync(join(tools, "gitea.done")), "with micromamba installed, scripts/test-tools"),
  githubData: need(
    "GitHub's API description",
    ["openapi.json", "webhooks.json", "schema.graphql"].every((name) => existsSync(join(tools, name))),
    "scripts/test-tools",
  ),
  sandbox: needProgram(["bwrap", "--ro-bind", "/", "/", "--unshare-all", "true"], "sudo apt install bubblewrap"),
  released: optionalNeed(
    "the first release",
    existsSync(join(tools, "released.done")),
    "in a clone with its history, scripts/test-tools",
  ),
  // It is not ours to ship.
  herdrSchema: optionalNeed("herdr's API schema", process.env.HERDR_SCHEMA, "name a copy in HERDR_SCHEMA"),
  tmux: needProgram(["tmux", "-V"], "sudo apt install tmux"),
  lfs: needProgram(["git-lfs", "version"], "sudo apt install git-lfs"),
  chromium: needProgram(["chromium", "--version"], "sudo apt install chromium"),
  root: need("root", process.getuid() === 0, "sudo npm test"),
};

/** Removed when the test ends. */
export function temporaryDirectory(parent = tmpdir()) {
  const directory = realpathSync(mkdtempSync(join(parent, "superagent-test-")));
  // A judge's pi may still be writing as it winds down. Unlike `rmSync`, `rm` lists a folder afresh at each retry.
  whenDone(() => rm(directory, { recursive: true, force: true, maxRetries: 10 }));
  return directory;
}
