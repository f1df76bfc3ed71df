/**
 * The commits of a history, in memory or in real git. Either way a careless agent builds on its own last commit, whatever
 * people have done to the branch, so that only the router keeps removed commits out.
 */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { upstreamSchema } from "../../packages/engine/src/index.ts";
import { createMirrors } from "../../packages/forge/src/git/mirrors.ts";
import { BareRepository } from "../../packages/testkit/src/github/bare-repository.ts";

/** Its mirrors are a model, which knows of a removal only by the record that the real engine and source keep. */
export class GitInMemory {
  private tips = new Map([
    ["main", "base"],
    ["release", "base"],
  ]);
  private parents = new Map([["base", []]]);
  conflicting = false;
  onPush = (_branch) => {};

  tip = (branch) => this.tips.get(branch);
  conflicts = () => this.conflicting;
  isAhead = (head, base) => !this.contains(this.tip(base), this.tip(head));
  parent = (commit) => this.parents.get(commit)[0];
  contains = (tip, commit) =>
    Boolean(tip) && (tip === commit || this.parents.get(tip).some((parent) => this.contains(parent, commit)));

  private add(...parents) {
    const commit = `c${this.parents.size}`.padEnd(12, "x");
    this.parents.set(commit, parents);
    return commit;
  }

  move(branch, commit) {
    this.tips.set(branch, commit);
    this.onPush(branch);
  }

  merge = (head, base) => this.move(base, this.add(this.tip(base), this.tip(head)));
  commit = (branch) => this.move(branch, this.add(this.tip(branch) ?? this.tip("main")));
  work = (parents) => ({ head: this.add(...parents), bundle: null, uncommitted: [] });

  mirrors() {
    const look = ({ base: wanted, branch, upstream = upstreamSchema.parse({}) }) => {
      const base = wanted ?? "main";
      const branchTip = this.tip(branch) ?? null;
      const known = [upstream.tip, this.pushed.has(upstream.pushing?.head) && upstream.pushing.head].filter(Boolean);
      const gone = known.filter((commit) => !this.contains(branchTip, commit));
      const removed = [...new Set([...upstream.removed, ...gone])];
      return { base, baseTip: this.tip(base), branch, branchTip, upstream: { ...upstream, removed } };
    };
    return {
      fetch: async (_, branches) => {
        const seen = look(branches);
        return { ...seen, upstream: { ...seen.upstream, tip: seen.branchTip } };
      },
      contains: async (_, tip, commit) => this.contains(tip, commit),
      push: async (_, target, { head }) => {
        const { base, baseTip, branch, branchTip, upstream } = look(target);
        const done = { kind: "done", base, ahead: Boolean(head) && !this.contains(baseTip, head) };
        if (!done.ahead || this.contains(branchTip, head)) return { ...done, pushed: done.ahead };
        const comesBack = (tip) =>
          this.contains(head, tip) ||
          this.history(tip).some((one) => this.contains(head, one) && !this.contains(branchTip ?? baseTip, one));
        if (upstream.removed.some(comesBack)) return { kind: "refused", reason: "It holds a removed commit." };
        if (branchTip && !this.contains(head, branchTip)) return { kind: "refused", reason: "The branch has moved." };
        target.save({ ...upstream, pushing: { head, onto: branchTip } });
        this.pushed.add(head);
        this.move(branch, head);
        target.save({ ...upstream, tip: head, pushed: head, pushing: null });
        return { ...done, pushed: true };
      },
    };
  }

  private pushed = new Set();
  private history = (tip) => [tip, ...this.parents.get(tip).flatMap(this.history)];
}

export class RealGit extends BareRepository {
  private commits = 0;

  constructor(private root) {
    super(join(root, "forge.git"), "main", { PATH: process.env.PATH });
    this.commit("main");
    this.move("release", this.tip("main"));
    this.agent("init", "--quiet", "--bare");
  }

  private agent(...args) {
    const identity = ["-c", "user.name=robot", "-c", "user.email=robot@example.invalid"];
    const directory = ["--git-dir", join(this.root, "agent.git")];
    return execFileSync("git", [...identity, ...directory, ...args], {
      env: this.env,
      encoding: "utf8",
      input: "",
    }).trim();
  }

  parent = (commit) => this.run("rev-parse", `${commit}^`);
  contains = (tip, commit) => Boolean(tip) && this.run("rev-list", tip).includes(commit);
  conflicts = () => Boolean(this.conflicting);

  move(branch, commit) {
    this.run("update-ref", `refs/heads/${branch}`, commit);
    this.forgetTips();
  }

  commit(branch) {
    const parent = this.tip(branch) ?? this.tip("main");
    const tree = this.run("hash-object", "-w", "-t", "tree", "/dev/null");
    this.move(
      branch,
      this.run("commit-tree", tree, ...(parent ? ["-p", parent] : []), "-m", `Person ${++this.commits}`),
    );
  }

  work(parents) {
    this.agent("fetch", "--quiet", this.directory, ...parents.filter((one) => !this.own.has(one)), "main");
    const options = parents.flatMap((parent) => ["-p", parent]);
    const head = this.agent("commit-tree", this.agent("mktree"), ...options, "-m", `Agent ${++this.commits}`);
    const bundle = join(this.root, `${head}.bundle`);
    this.own.add(head);
    this.agent("update-ref", "HEAD", head);
    this.agent("bundle", "create", "--quiet", bundle, "HEAD");
    return { head, bundle, uncommitted: [] };
  }

  private own = new Set();

  /** The real ones. The virtual clock stands still while they work. */
  mirrors(clock, name) {
    this.run("config", "uploadpack.allowAnySHA1InWant", "true");
    const real = createMirrors({
      forge: { name: "GitHub", ciPaths: [".github/workflows"] },
      directory: join(this.root, name),
      env: this.env,
      token: async () => "token",
      secrets: () => [],
      allowWorkflows: false,
    });
    const held =
      (call) =>
      (remote, ...rest) =>
        clock.hold(call({ ...remote, cloneUrl: `file://${this.directory}` }, ...rest).finally(() => this.forgetTips()));
    return Object.fromEntries(Object.entries(real).map(([name, call]) => [name, held(call)]));
  }
}
