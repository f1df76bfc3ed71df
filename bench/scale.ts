/** Large repositories, long histories and many requests at once. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { agentSettings } from "../packages/agents/dist/index.js";
import { createRouter, defaultPolicy, step } from "../packages/engine/dist/index.js";
import { createMirrors } from "../packages/forge/dist/index.js";
import { createGitHubSource, GITHUB } from "../packages/github-source/dist/index.js";
import { openStore } from "../packages/store/dist/index.js";
import { startGitHub } from "../packages/testkit/dist/index.js";
import { Workspace } from "../packages/worker/dist/index.js";
import { until, whenDone } from "../test/support/cleanup.ts";
import { run, setStage } from "../test/support/stage.ts";
import { PATH, temporaryDirectory } from "../test/support/tools.ts";
import { interleave, timed } from "./measuring.ts";

const { signal } = new AbortController();

/** 20,000 files of about 2 KB, then 5,000 commits that change ten each. */
function fillRepository({ git, defaultBranch }) {
  const file = (index, version) => {
    const text = Array.from(
      { length: 40 },
      (_, line) =>
        `export const value${line} = ${(index * 7919 + line * 104_729 + (line === version % 40 ? version : 0)) % 1_000_003}; // file ${index}\n`,
    ).join("");
    return `M 644 inline src/${index % 200}/file${index}.ts\ndata ${text.length}\n${text}\n`;
  };
  const commit = (version, indexes) =>
    `commit refs/heads/${defaultBranch}\ncommitter bench <bench@example.invalid> ${1_600_000_000 + version} +0000\ndata 0\n${indexes.map((index) => file(index, version)).join("")}`;
  const range = (length, at) => Array.from({ length }, (_, index) => at(index));
  const input = [
    commit(
      0,
      range(20_000, (index) => index),
    ),
    ...range(5000, (version) =>
      commit(
        version + 1,
        range(10, (index) => (version * 37 + index * 200) % 20_000),
      ),
    ),
  ].join("");
  execFileSync("git", ["--git-dir", git.directory, "fast-import", "--quiet"], { input });
  git.run("repack", "-adq");
}

export async function workspace() {
  const { directory, repo, github, token, env } = await setStage({ repository: { files: undefined, public: true } });
  fillRepository(repo);
  const mirrors = createMirrors({
    forge: GITHUB,
    directory,
    env,
    token: async () => token,
    secrets: () => [],
    allowWorkflows: false,
  });
  const remote = {
    id: "1",
    name: repo.name,
    cloneUrl: `${github.url}/${repo.name}.git`,
    defaultBranch: repo.defaultBranch,
  };
  const settings = agentSettings({ agent: "pi", env, home: join(directory, "agents") });
  async function ours(turn) {
    const checkout = {
      ...(await mirrors.fetch(remote, { base: null, branch: `task-${turn}` }, signal)),
      author: { name: "robot", email: "robot@example.invalid" },
    };
    await new Workspace(join(directory, `ticket-${turn}`), settings, checkout, signal).update(checkout);
  }
  const settled = (work) => (turn) => run("sync", []).then(() => timed(() => work(turn)));
  return interleave(
    settled(ours),
    settled((turn) => run("git", ["clone", "--quiet", remote.cloneUrl, join(directory, `clone-${turn}`)], { env })),
    5,
  );
}

const context = {
  title: "A task",
  body: { author: "maintainer", text: "Do it. ".repeat(50), trusted: true },
  history: [],
  assignees: [],
  images: [],
};

/** A started router whose store has this many finished tickets, each made by the real step. */
export async function stageWithHistory(count) {
  const stage = await setStage({ settings: { TICK_MS: undefined } });
  const store = openStore(join(stage.state, "router-state.sqlite"));
  const newId = () => crypto.randomUUID().replaceAll("-", "");
  store.transaction(() => {
    for (let number = 1; number <= count; number++) {
      const now = Date.now() - (count - number) * 60_000;
      const apply = (fact) => {
        const changes = step(store, fact, { now, newId, policy: { ...defaultPolicy, maxWorkers: 0 } });
        store.save(fact, { ...changes, effects: [] }, now);
        return changes;
      };
      const thread = {
        id: `1#${number}`,
        repo: "1",
        repoName: "acme/old",
        number,
        kind: "issue",
        title: `Task ${number}`,
        url: `https://github.test/acme/old/issues/${number}`,
      };
      apply({
        id: thread.id,
        type: "heard",
        trigger: {
          id: thread.id,
          thread,
          kind: "opened",
          author: "maintainer",
          text: "",
          url: thread.url,
          at: now,
          mentioned: true,
        },
      });
      const { tickets } = apply({
        type: "judged",
        thread: thread.id,
        trigger: thread.id,
        judgement: { kind: "accept", reason: "A request.", context },
      });
      apply({ type: "stopAsked", ticket: tickets[0].id, by: "the panel" });
    }
  });
  store.close();
  await stage.start();
  return stage;
}

export async function history() {
  const [large, small] = [await stageWithHistory(100_000), await stageWithHistory(100)];
  const firstPage = [
    "state",
    "decisions?limit=10",
    ...["waiting", "running", "publishing", "queued", "review", "ended"].map(
      (status) => `tickets?status=${status}&limit=10`,
    ),
  ];
  const parts = {
    "one event": (stage) =>
      timed(() =>
        stage.api("executor/pause", {
          method: "POST",
          body: JSON.stringify({ paused: (stage.paused = !stage.paused) }),
        }),
      ),
    "a restart": (stage) => timed(() => stage.cli("restart")),
    "the panel's first page": (stage) =>
      timed(() => Promise.all(firstPage.map(async (path) => (await stage.api(path)).json()))),
  };
  const results = [];
  for (const [part, measure] of Object.entries(parts))
    results.push({
      part,
      ...(await interleave(
        () => measure(large),
        () => measure(small),
        part === "a restart" ? 7 : 31,
      )),
    });
  const note = results
    .map(({ part, ours, baseline }) => `${part}: ${ours.toFixed(1)} and ${baseline.toFixed(1)} ms`)
    .join("; ");
  return { ...results.sort((a, b) => b.ours / b.baseline - a.ours / a.baseline)[0], note };
}

/** Workers that report at once, so that only the router is timed. */
export function instantHost(work) {
  return {
    sweep: async () => {},
    async open(_, receive, signal) {
      let leave;
      const send = async (seq, { run, messages }) =>
        receive(seq, {
          type: "settled",
          run,
          read: messages.at(-1).seq,
          ms: 0,
          outcome: { kind: "report", report: { status: "ready", summary: "Done." }, work },
        });
      return {
        adopted: false,
        place: "here",
        send,
        dismiss: async () => leave({ kind: "left" }),
        departure: new Promise((resolve, reject) => {
          leave = resolve;
          signal.addEventListener("abort", () => reject(signal.reason));
        }),
      };
    },
  };
}

/** The built libraries over HTTP, with a store on disk, no write pacing, and no git. */
export async function libraryRouter(repoCount, { host = instantHost(), tickMs = 5000 } = {}) {
  const directory = temporaryDirectory();
  const github = await startGitHub({ directory, path: PATH });
  github.quota.remaining = 1e9;
  const git = { tip: () => "tip", isAhead: () => true, conflicts: () => false };
  const repos = Array.from({ length: repoCount }, (_, index) =>
    github.addRepository(`acme/r${index}`, { writers: ["maintainer"] }, git),
  );
  const token = github.token("robot");
  const mirrors = {
    fetch: async (_, { branch }) => ({ base: "main", baseTip: "tip", branch, branchTip: null }),
    push: async () => ({ kind: "done", pushed: true, ahead: true, base: "main" }),
  };
  const source = createGitHubSource({
    repos: repos.map(({ name }) => name),
    auth: { token: () => token },
    apiUrl: github.apiUrl,
    mirrors,
    pace: { gapMs: 0, perHour: 1e9 },
  });
  const store = openStore(join(directory, "store"));
  const router = createRouter({
    store,
    source,
    host,
    tickMs,
    judge: { ask: async () => ({ kind: "accept", reason: "A request." }) },
  });
  const life = new AbortController();
  const running = router.run(life.signal);
  const close = async () => life.signal.aborted || (life.abort() ?? running.then(store.close).then(github.close));
  whenDone(close);
  await until("the first look", () => router.feeds().every(({ polledAt }) => polledAt));
  return { router, repos, github, source, close };
}

export async function burst() {
  async function perIssue(count) {
    const { router, repos, close } = await libraryRouter(50);
    for (let index = 0; index < count; index++) repos[index % repos.length].openIssue("maintainer", "Task", "Do it.");
    const ms = await timed(
      () =>
        router.wake() ??
        until("every notice", () => repos.reduce((sum, { comments }) => sum + comments.length, 0) === 2 * count, {
          timeout: 600_000,
          interval: 5,
        }),
    );
    await close();
    return ms / count;
  }
  return interleave(
    () => perIssue(1000),
    () => perIssue(100),
    3,
  );
}
