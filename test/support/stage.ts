/** The built CLI as a separate process, in an empty home, with stand-ins for GitHub and the model. */
import { execFile, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openStore } from "../../packages/store/src/index.ts";
import { isJudging, play, scriptedAgent, startGitHub, startModel } from "../../packages/testkit/src/index.ts";
import { until, whenDone } from "./cleanup.ts";
import { needs, PATH, root, temporaryDirectory } from "./tools.ts";

export const cli = join(root, "apps/superagent/dist/superagent.cjs");

export const ready = (summary, more = {}) => ({ report: { status: "ready", summary, ...more } });
export const commit = (file, text) => ({
  bash: `echo '${text}' > ${file} && git add -A && git commit -qm 'Write ${file}'`,
});

/** A model step that waits until it is let go. */
export function gate(reply) {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  const step = () => {
    step.reached++;
    return opened.then(() => reply);
  };
  return Object.assign(step, { open, reached: 0 });
}

export function isAlive(pid) {
  const state = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim();
  return state !== "" && !state.startsWith("Z");
}

export function run(command, args, options) {
  return new Promise((resolve) => {
    execFile(command, args, { maxBuffer: 2 ** 28, ...options }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr, output: stdout + stderr }),
    ).stdin.end(options?.input);
  });
}

export async function setStage({
  agent = "scripted",
  cues = [],
  settings = {},
  repository = {},
  host = "127.0.0.1",
  startDelayMs = 0,
  credential = "classic",
  site = undefined,
  githubDelayMs = 0,
} = {}) {
  const directory = temporaryDirectory();
  const home = join(directory, "home");
  const state = join(home, ".pi/superagent");
  mkdirSync(state, { recursive: true });
  const github = await startGitHub({
    directory: join(directory, "github"),
    path: PATH,
    host,
    site,
    delayMs: githubDelayMs,
  });
  const model = await startModel(play(cues), host);
  const repo = github.createRepository("acme/widgets", {
    writers: ["maintainer", "robot"],
    files: { "README.md": "# Widgets\n" },
    ...repository,
  });
  const tokenFile = join(directory, "token");
  const token = github.token("robot", { kind: credential === "fine-grained" ? credential : "classic" });
  const app = credential === "app" && github.createApp("robot");
  writeFileSync(tokenFile, app ? app.privateKey : token);
  const env = { PATH, HOME: home, TMUX_TMPDIR: directory, LANG: "C.UTF-8", ...model.configure(agent, home) };

  const stage = {
    directory,
    home,
    state,
    github,
    model,
    repo,
    env,
    token,
    tokenFile,
    login: app ? "robot[bot]" : "robot",
    configure(more) {
      const all = {
        GITHUB_REPO: repo.name,
        GITHUB_API_URL: github.apiUrl,
        ...(app
          ? { GITHUB_APP_ID: app.appId, GITHUB_APP_KEY_FILE: tokenFile }
          : { GITHUB_TOKEN_FILE: tokenFile, GITHUB_SELF: "robot" }),
        AGENT: agent === "scripted" ? scriptedAgent(model.url, startDelayMs) : agent,
        SANDBOX: needs.sandbox.present ? "on" : "off",
        WORKERS: "headless",
        TICK_MS: 200,
        GITHUB_READS_PER_MINUTE: 10_000,
        PANEL_PORT: 0,
        ...settings,
        ...more,
      };
      const lines = Object.entries(all)
        .filter(([, value]) => value !== undefined)
        .map(([name, value]) => `PI_SUPERAGENT_${name}="${String(value).replace(/["\\$`]/g, "\\$&")}"\n`);
      writeFileSync(join(state, "config.env"), lines.join(""));
    },
    cli: (...args) => run(process.execPath, [cli, ...args], { env, cwd: directory }),
    async start() {
      const { code, output } = await stage.cli("start");
      if (code !== 0) throw new Error(`It did not start: ${output}`);
    },
    health: () => JSON.parse(readFileSync(join(state, "health.json"), "utf8")),
    log: () => readFileSync(join(state, "engine.log"), "utf8"),
    async kill() {
      process.kill(stage.health().pid, "SIGKILL");
      await until("the router to end", async () => (await stage.cli("status")).code === 1);
    },
    read(look) {
      const store = openStore(join(state, "router-state.sqlite"), { readonly: true });
      try {
        return look(store);
      } finally {
        store.close();
      }
    },
    tickets: () => stage.read((store) => store.tickets({ limit: 1000 }).sort((a, b) => a.createdAt - b.createdAt)),
    ticket: () => stage.tickets().at(-1),
    workerPid: (ticket = stage.ticket()) =>
      Number(readFileSync(join(state, "workers", ticket.assignment.id, "pid"), "utf8")),
    workspace: (ticket = stage.ticket()) => join(state, "work", ticket.id, "workspace"),
    /** As they were first posted, without their mentions and markers. */
    notices: (number) =>
      repo
        .thread(number)
        .flatMap(({ firstBody: body }) =>
          body.includes("<!-- superagent:") ? body.replace(/(\n\n@\S+)?\n\n<!-- .*$/, "") : [],
        ),
    /** Waits for a notice, and shows the log if it does not come. */
    notice(number, pattern, timeout = 90_000) {
      const what = () => `a notice like ${pattern}:\n${stage.notices(number).join("\n--\n")}\n${stage.log()}`;
      return until(what, () => stage.notices(number).find((text) => pattern.test(text)), { timeout });
    },
    /** Everything that the worker's model had by its last request, in the conversation that holds these words. */
    conversation: (words = "") =>
      model.requests
        .findLast((request) => !isJudging(request) && request.messages.some(({ text }) => text.includes(words)))
        ?.messages.map(({ text }) => text)
        .join("\n") ?? "",
    api: (path, init = {}) =>
      fetch(`${stage.health().panelUrl}/api/${path}`, {
        ...init,
        headers: {
          "x-superagent-request": "1",
          authorization: `Bearer ${readFileSync(join(state, "panel.key"), "utf8")}`,
        },
      }),
    tmux: (...args) => spawnSync("tmux", ["-u", ...args], { env, encoding: "utf8" }).stdout ?? "",
  };
  stage.configure();
  whenDone(async () => {
    await stage.cli("stop");
    const posts = join(state, "workers");
    const files = (existsSync(posts) ? readdirSync(posts) : [])
      .map((name) => join(posts, name, "pid"))
      .filter(existsSync);
    const pids = files.map((file) => Number(readFileSync(file, "utf8"))).filter(isAlive);
    for (const pid of pids) process.kill(pid, "SIGTERM");
    while (pids.some(isAlive)) await new Promise((resolve) => setTimeout(resolve, 50));
    stage.tmux("kill-server");
    await Promise.all([github.close(), model.close()]);
  });
  return stage;
}
