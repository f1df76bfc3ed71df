/** The libraries' surroundings, without the CLI: a repository on the stand-in, its mirror, the model and an agent's settings. */
import { join } from "node:path";
import { agentSettings, installFiles } from "../../packages/agents/src/index.ts";
import { createMirrors } from "../../packages/forge/src/index.ts";
import { GITHUB } from "../../packages/github-source/src/index.ts";
import { play, scriptedAgent, startGitHub, startModel } from "../../packages/testkit/src/index.ts";
import { whenDone } from "./cleanup.ts";
import { needs, PATH, temporaryDirectory } from "./tools.ts";

export const { signal } = new AbortController();

export async function setWorkshop({
  agent = "scripted",
  repository = {},
  choices = {},
  mirror = {},
  host = "127.0.0.1",
  parent = undefined,
} = {}) {
  const directory = temporaryDirectory(parent);
  const github = await startGitHub({ directory: join(directory, "github"), path: PATH, host });
  const model = await startModel(play([]), host);
  whenDone(() => Promise.all([github.close(), model.close()]));
  const repo = github.createRepository("acme/widgets", {
    writers: ["robot"],
    files: { "README.md": "# Widgets\n" },
    ...repository,
  });
  const home = join(directory, "home");
  const env = { PATH, HOME: home, TMUX_TMPDIR: directory, LANG: "C.UTF-8", ...model.configure(agent, home) };
  const settings = agentSettings({
    agent: agent === "scripted" ? scriptedAgent(model.url) : agent,
    env,
    home: join(directory, "agents"),
    sandbox: needs.sandbox.present && {},
    ...choices,
  });
  installFiles(settings);
  const token = github.token("robot");
  const mirrors = createMirrors({
    forge: GITHUB,
    directory: join(directory, "mirrors"),
    env,
    token: async () => token,
    secrets: () => [token],
    allowWorkflows: false,
    ...mirror,
  });
  const remote = {
    id: "1",
    name: repo.name,
    cloneUrl: `${github.url}/${repo.name}.git`,
    defaultBranch: repo.defaultBranch,
  };
  const branches = { base: null, branch: "superagent/1-task" };
  return {
    directory,
    github,
    model,
    repo,
    env,
    settings,
    token,
    fetch: async () => ({
      ...(await mirrors.fetch(remote, branches, signal)),
      author: { name: "robot", email: "robot@example.invalid" },
    }),
    push: (work, to = branches) => mirrors.push(remote, to, work, signal),
  };
}
