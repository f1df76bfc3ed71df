/** The real engine, store and GitHub source, with a virtual clock, the GitHub stand-in in memory, and simulated workers. */
import { createRouter } from "../../packages/engine/src/index.ts";
import { createGitHubSource } from "../../packages/github-source/src/index.ts";
import { openStore } from "../../packages/store/src/index.ts";
import { GitHub } from "../../packages/testkit/src/index.ts";
import { VirtualClock } from "./clock.ts";
import { SimulatedHost } from "./workers.ts";

const CRASH = new Error("The router has crashed.");

function branchesInMemory() {
  const tips = new Map([["main", "base"]]);
  const git = {
    tips,
    conflicting: false,
    tip: (name) => tips.get(name),
    isAhead: () => true,
    conflicts: () => git.conflicting,
    merge() {},
  };
  return git;
}

/** As much of a `Response` as the client and octokit read. A real one would take most of a simulation's time. */
function responseOf({ status, headers, body, cut }, url) {
  const text = async () => (cut ? Promise.reject(new Error("terminated")) : String(body));
  if (headers["content-type"] !== "application/json; charset=utf-8")
    return new Response(status === 304 ? null : body, { status, headers });
  return { url, status, statusText: "", headers: new Map(Object.entries(headers)), text };
}

export class World {
  clock = new VirtualClock();
  github = new GitHub("https://github.test", this.clock.trueNow);
  store = openStore(":memory:");
  host = new SimulatedHost(this.clock);
  repo = this.addRepo("acme/widgets");
  token = this.github.token("robot");
  questions = [];
  log = [];
  pushes = [];
  pushRefusal = null;
  /** A checkout from one of these falls back to the default branch. */
  missingBranches = new Set();
  /** The text of `.superagent.toml`, by "owner/name:branch". */
  settings = {};
  /** When the last write was put on record, and how long the log was then. */
  lastAttempt = null;
  /** Points until the router crashes. */
  fuse = Infinity;
  crashes = 0;
  /** Runs when a poll is about to save something. */
  beforeIntake = () => {};
  router = null;
  private life = null;
  private ids = 0;

  /** Accepts whatever does not say "thanks". */
  judge = async ({ prompt }) =>
    /thanks/i.test(prompt.split("## The newest event").at(-1))
      ? { kind: "ignore", reason: "Chatter." }
      : { kind: "accept", reason: "A request." };

  constructor(readonly options = {}) {}

  addRepo(name) {
    return this.github.addRepository(name, { writers: ["maintainer", "colleague", "robot"] }, branchesInMemory());
  }

  /** Starts a router on the same store, as a restart does. */
  async start() {
    const { source: sourceOptions, ...routerOptions } = this.options;
    const { clock, github, store } = this;
    const life = new AbortController();
    this.life = life;
    const point = () => {
      if (!life.signal.aborted && --this.fuse < 0) this.crash();
      if (life.signal.aborted) throw CRASH;
    };
    const between =
      (act) =>
      (...args) => {
        point();
        const result = act(...args);
        point();
        return result;
      };
    const fetch = async (url, { method = "GET", headers = {}, body = "", redirect = "follow" }) => {
      const handle = () => github.handle({ method, url: new URL(url), headers, body });
      if (life.signal.aborted) throw CRASH;
      const reply = method === "GET" ? handle() : between(handle)();
      return reply.headers.location && redirect === "follow"
        ? fetch(reply.headers.location, { headers })
        : responseOf(reply, url);
    };
    const tipsOf = ({ name }) => github.repository(name).git.tips;
    const push = between((remote, { base, branch }, { head }) => {
      if (this.pushRefusal) return { kind: "refused", reason: this.pushRefusal };
      if (head) tipsOf(remote).set(branch, head);
      if (head) this.pushes.push({ branch, head, wasEnded: store.ticketIdOnBranch(remote.id, branch) === undefined });
      return { kind: "done", pushed: Boolean(head), ahead: tipsOf(remote).has(branch), base: base ?? "main" };
    });
    const mirrors = {
      fetch: async (remote, { base, branch }) => ({
        base: base && !this.missingBranches.has(base) ? base : "main",
        baseTip: "base",
        branch,
        branchTip: tipsOf(remote).get(branch) ?? null,
      }),
      contains: async (_, tip, commit) => tip === commit,
      settingsTexts: async ({ name }, { base }) => ({
        text: this.settings[`${name}:main`] ?? null,
        base: base && base !== "main" ? { name: base, text: this.settings[`${name}:${base}`] ?? null } : undefined,
      }),
      push: async (remote, branches, work, signal) => {
        await clock.sleep(this.options.pushMs ?? 0, signal);
        return push(remote, branches, work);
      },
    };
    this.source = createGitHubSource({
      repos: [this.repo.name],
      auth: { token: () => this.token },
      apiUrl: github.apiUrl,
      self: "robot",
      directory: "",
      env: {},
      clock,
      fetch,
      mirrors,
      ...sourceOptions,
    });
    const poll = (feed, intake, signal) =>
      this.source.poll(
        feed,
        { ...intake, commit: (...saved) => this.beforeIntake() ?? intake.commit(...saved) },
        signal,
      );
    const markTried = (...args) => {
      this.lastAttempt = { at: clock.trueNow(), logged: this.log.length };
      return store.markTried(...args);
    };
    const note = (event, fields) => this.log.push({ event, ...fields });
    this.router = createRouter({
      clock,
      source: { ...this.source, poll },
      host: this.host.port(point),
      logger: { info: note, warn: note, error: note },
      store: { ...store, transaction: between(store.transaction), markTried: between(markTried) },
      judge: { ask: (question, signal) => this.questions.push(question) && this.judge(question, signal) },
      newId: () => `id${String(++this.ids).padStart(6, "0")}`,
      secrets: () => this.source.secrets(),
      ...routerOptions,
    });
    this.router.run(life.signal).catch((error) => {
      if (error !== CRASH) throw error;
    });
    await clock.pass(0);
    return this;
  }

  crash() {
    this.fuse = Infinity;
    this.crashes++;
    this.life.abort(CRASH);
  }

  get isUp() {
    return !this.life.signal.aborted;
  }

  async restart() {
    this.crash();
    await this.start();
  }

  close() {
    this.crash();
    this.store.close();
  }

  /** Ten seconds are two polls, and time for the notices that follow. */
  pass(seconds = 10) {
    return this.clock.pass(seconds * 1000);
  }

  /** Oldest first. */
  get tickets() {
    return this.store.tickets({ limit: 10_000 }).sort((a, b) => a.id.localeCompare(b.id));
  }

  get ticket() {
    return this.tickets.at(-1);
  }

  get worker() {
    return this.host.workers.at(-1);
  }

  get decisions() {
    return this.store.decisions({ limit: 10_000 }).reverse();
  }

  /** As they were first posted. */
  notices(number, repo = this.repo) {
    return repo
      .thread(number)
      .flatMap(({ author, body: now, firstBody: body = now }) =>
        author === "robot" && body.includes("<!-- superagent:") ? body : [],
      );
  }

  /** Opens an issue, and waits for its worker to run. */
  async ask(title = "Fix the typo", body = "In the README.") {
    const issue = this.repo.openIssue("maintainer", title, body);
    await this.pass();
    return issue.number;
  }

  /** Takes a new issue as far as its pull request. */
  async toReview() {
    const issue = await this.ask();
    this.worker.report("ready", "Fixed.", { commits: true });
    await this.pass();
    return { issue, pull: this.repo.pulls().at(-1).number, branch: this.ticket.branch };
  }
}
