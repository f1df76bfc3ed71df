/** The real router, store, GitHub source and workspace, with real git. The test plays the agent, with shell commands. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { createRouter, defaultProfile, systemClock } from "../../packages/engine/src/index.ts";
import { createGitHubSource } from "../../packages/github-source/src/index.ts";
import { openStore } from "../../packages/store/src/index.ts";
import { Workspace } from "../../packages/worker/src/index.ts";
import { prepareOnce } from "../../packages/worker/src/prepare/once.ts";
import { SimulatedHost } from "../simulation/workers.ts";
import { until, whenDone } from "./cleanup.ts";
import { setWorkshop, signal } from "./workshop.ts";

/** Runs a `PREPARE` command in the sandbox, as a worker does. Returns news for the agent. */
export async function runPrepare(workspace, prepare) {
  return (await prepareOnce(workspace, { profile: { ...defaultProfile, prepare }, note() {} }, false))?.news;
}

/** Shell commands that commit one file. */
export const commit = (file, text = file) =>
  `echo '${text}' > ${file}; git add ${file}; git commit -qm 'Write ${file}'`;

export async function setGitScene({ prepare = "", sandbox = false, files = {}, before = (_repo) => {} } = {}) {
  const { directory, github, repo, env, settings, token } = await setWorkshop({
    repository: { writers: ["maintainer", "robot"], files: { "README.md": "# Widgets\n", ...files } },
    choices: sandbox ? {} : { sandbox: false },
  });
  before(repo);
  const store = openStore(":memory:");
  const host = new SimulatedHost(systemClock);
  const source = createGitHubSource({
    repos: [repo.name],
    auth: { token: () => token },
    apiUrl: github.apiUrl,
    self: "robot",
    directory: join(directory, "mirrors"),
    env,
    pace: { gapMs: 0, perHour: 10_000 },
  });
  const hooks = { blind: false, polls: 0 };
  const poll = async (...args) => {
    if (!hooks.blind) await source.poll(...args);
    hooks.polls++;
  };
  const router = createRouter({
    store,
    source: { ...source, poll },
    host: host.port(() => {}),
    judge: { ask: async () => ({ kind: "accept", reason: "A request." }) },
    tickMs: 100,
  });
  const life = new AbortController();
  const running = router.run(life.signal);
  whenDone(async () => {
    life.abort();
    await running;
    store.close();
  });
  await until("the first look", () => hooks.polls > 0);

  let taken = 0;
  const ticket = () => store.tickets({ limit: 1 })[0];
  const notices = () => repo.comments.filter(({ author }) => author === "robot").map(({ body }) => body);
  const timeline = () =>
    store
      .timeline({ ticket: ticket().id })
      .map(({ text }) => text)
      .join("\n");
  const scene = {
    github,
    repo,
    store,
    host,
    hooks,
    ticket,
    notices,
    timeline,
    tip: () => repo.git.tip(ticket().branch),
    files: () => repo.git.run("ls-tree", "-r", "--name-only", ticket().branch).split("\n"),
    subjects: () => repo.git.run("log", "--format=%s", `main..${ticket().branch}`).split("\n"),
    notice: (pattern) =>
      until(
        () => `${pattern}:\n${timeline()}`,
        () => notices().find((text) => pattern.test(text)),
      ),
    /** A person's force-push. */
    forcePush(branch, to) {
      repo.git.run("update-ref", `refs/heads/${branch}`, to);
      repo.git.forgetTips();
    },

    /** Waits for the next run, and makes the workspace ready as a worker does. `prompt` is all that the agent is told. */
    async run() {
      const { checkout, messages } = await until(
        () => `a run:\n${timeline()}`,
        () => host.runs[taken],
      );
      taken++;
      const worker = host.workers.at(-1);
      const workspace = new Workspace(join(directory, worker.launch.ticket), settings, checkout, signal);
      const news = [await workspace.update(checkout), prepare && (await runPrepare(workspace, prepare))];
      const sh = (script) =>
        execFileSync("sh", ["-ec", script], {
          cwd: workspace.site.workspace,
          env,
          encoding: "utf8",
          stdio: "pipe",
        }).trim();
      const ready = async (script = "true", report = {}) => {
        sh(script);
        const work = await workspace.collect();
        worker.settle({ kind: "report", report: { status: "ready", summary: "Done.", ...report }, work });
        return work;
      };
      return { prompt: [...news, ...messages.map(({ text }) => text)].join("\n"), sh, ready, workspace, worker };
    },
    ask(text = "Please do it") {
      if (ticket()?.pull) repo.comment("maintainer", ticket().pull.number, text);
      else repo.openIssue("maintainer", "The task", text);
      return scene.run();
    },
    /** Reports ready, and waits until the pull request awaits a review and the thread has been told. */
    async publish(run, script = "true", report = {}) {
      const summary = `Done in run ${taken}.`;
      await run.ready(script, { summary, ...report });
      const notice = await scene.notice(new RegExp(summary));
      return notice;
    },
  };
  return scene;
}
