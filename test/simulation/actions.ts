/** All that can happen in a history. Each action takes two random numbers, which choose its details. */
import { join } from "node:path";
import { openStore } from "../../packages/store/src/index.ts";

export const TICK_SECONDS = 20;
const HOUR = 3_600_000;

const CHECK_RESULTS = [
  ...["failure", "failure", "failure", "success", "success", "timed_out", "cancelled", "neutral", "skipped", "stale"],
  ...["action_required", "startup_failure", "queued", "in_progress", "waiting", "requested"],
];
const RUN_ENDINGS = [
  ...["pull", "pull", "pull", "pull", "ready", "blocked", "blocked", "failed", "cancelled", "silent", "crash", "crash"],
];

const choose = (list, by) => list[by % list.length];
const isOpen = ({ closedAt }) => closedAt === null;
const isOpenPull = (item) => item.pull && isOpen(item);

export function peoplesActions({ world, record }) {
  const { repo } = world;
  const { git } = repo;
  const word = (author, number, text = "Do") => {
    const said = { author, number, word: `word${record.words.length + 1}x`, isChatter: text !== "Do" };
    record.words.push(said);
    return `${text} ${said.word}`;
  };
  const onAny = (keep, act) => (which, how) => {
    const item = choose(repo.items.filter(keep), which);
    if (item) act(item.number, how, item);
  };
  const say = (author, text) => onAny(Boolean, (number) => repo.comment(author, number, word(author, number, text)));
  const close = (number) => record.closes.push(number) && repo.close("maintainer", number);
  const check = (branch, name, result, options) => {
    repo.check(branch, name, result, options);
    record.checks.push({ sha: git.tip(branch), name, result });
  };
  return {
    issue: () => repo.openIssue("maintainer", "A task", word("maintainer", repo.items.length + 1)),
    comment: say("maintainer"),
    chatter: say("colleague", "Thanks"),
    stranger: say("stranger"),
    review: onAny(isOpenPull, (number, how) => {
      const body = word("maintainer", number);
      const inline = [{ path: "a.js", line: 1, body }];
      repo.review("maintainer", number, how % 2 ? { state: "CHANGES_REQUESTED", body } : { inline });
    }),
    edit: onAny(Boolean, (number, how, item) => {
      const comment = repo.thread(number).findLast(({ author, body }) => author === "maintainer" && body !== "/stop");
      if (how % 2 && comment) repo.editComment(comment, `${comment.body} (edited)`);
      else repo.edit(number, { body: `${item.body}\n\n(edited)` }, "maintainer");
    }),
    stop: onAny(Boolean, (number) => record.stops.push(repo.comment("maintainer", number, "/stop"))),
    close: onAny(isOpen, close),
    reopen: onAny(
      (item) => !item.pull && !isOpen(item),
      (number) => repo.reopen("maintainer", number),
    ),
    reopenPull: onAny(
      ({ pull }) => pull && !pull.mergedAt,
      (number, _, item) => {
        if (isOpen(item)) close(number);
        repo.reopen("maintainer", number);
      },
    ),
    merge: onAny(isOpenPull, (number) => repo.merge("maintainer", number)),
    ownPull() {
      const head = `feature-${repo.items.length + 1}`;
      git.commit(head);
      const { number } = repo.openPull("maintainer", { title: "Mine", head });
      repo.comment("maintainer", number, word("maintainer", number));
    },
    push: onAny(isOpenPull, (_, how, { pull }) => git.commit(how % 3 ? pull.head : "main")),
    forcePush: onAny(
      ({ pull, closedAt }) => pull && closedAt === null && git.isAhead(pull.head, pull.base),
      (_, __, { pull: { head } }) => {
        const removed = git.tip(head);
        git.move(head, git.parent(removed));
        git.commit(head);
        record.removed.push({ branch: head, commit: removed });
      },
    ),
    retarget: onAny(isOpenPull, (number, how, { pull }) => {
      pull.base = pull.base === "main" ? "release" : "main";
      git.conflicting = how % 3 === 0;
      repo.edit(number, {});
    }),
    check: onAny(isOpenPull, (_, how, { pull }) =>
      check(pull.head, "test", how % 3 ? "failure" : "success", { kind: "status" }),
    ),
    job: onAny(isOpenPull, (_, how, { pull }) =>
      check(how % 11 ? pull.head : pull.base, `job${how % 3}`, choose(CHECK_RESULTS, how)),
    ),
    /** From now on every new commit fails, or no longer does. */
    redCi() {
      record.isCiRed = !record.isCiRed;
      git.onPush = (branch) => {
        repo.pushed(branch);
        if (record.isCiRed && branch !== "main") check(branch, "always", "failure", { kind: "status" });
      };
      for (const { pull } of repo.items.filter(isOpenPull)) git.onPush(pull.head);
    },
  };
}

export function workersActions({ world, record }) {
  const { git } = world.repo;
  const heads = new WeakMap();

  /** A careful agent starts from the tip that it was given. A careless one keeps its own last commit too. */
  function commit(worker, careless) {
    const { branchTip, baseTip } = worker.run.checkout;
    const own = careless && heads.get(worker.conversation);
    const work = git.work([...new Set([branchTip ?? baseTip, own || []].flat())]);
    heads.set(worker.conversation, work.head);
    return work;
  }

  function report(worker, status, { commits = false, careless = false } = {}) {
    const said = `report${record.reports.length + 1}x`;
    const work = commits ? commit(worker, careless) : { head: null, bundle: null, uncommitted: [] };
    record.reports.push({ said, worker, head: work.head, branch: worker.run.checkout.branch });
    worker.settle({ kind: "report", report: { status, summary: said }, ...(status === "ready" && { work }) });
  }

  const running = () => world.host.live.filter(({ run }) => run);
  const onRunning = (act) => async (which, how) => {
    if (running().length === 0) await world.pass(TICK_SECONDS);
    const worker = choose(running(), which);
    if (worker) act(worker, which, how);
    else if (how % 4 === 0) choose(world.host.live, which)?.leave();
  };

  return {
    report,
    work: onRunning((worker, which, how) => {
      if (which % 3) worker.read();
      const ending = choose(RUN_ENDINGS, how);
      if (ending === "crash") worker.crash(`crash${record.crashes.push(worker)}x`);
      else if (ending === "silent") worker.settle({ kind: "silent" });
      else if (ending === "pull") report(worker, "ready", { commits: true, careless: which % 2 === 0 });
      else report(worker, ending);
    }),
    /** A worker keeps to its allowance, as the real one does. */
    spend: onRunning((worker, _, how) => {
      const { allowance } = worker.run;
      const cost = Math.min(1 + (how % 4), allowance.cost);
      allowance.cost -= cost;
      record.spending.push({ ticket: worker.launch.ticket, cost });
      worker.emit({ type: "progress", usage: { cost, tokens: 1 } });
      if (allowance.cost <= 0) worker.settle({ kind: "halted" });
    }),
    modelError: onRunning((worker, _, how) => {
      const kind = choose(["limited", "login", "unavailable"], how);
      record.modelErrors.add(kind);
      worker.settle({ kind, error: `The model says ${kind}.` });
    }),
  };
}

export function faultActions(scene) {
  const { world, record, directory } = scene;
  const { github, clock } = world;
  return {
    fault(which, how) {
      const match = choose([/^POST/, /^POST/, /^POST .*pulls$/, /^GET/, /permission/, /comments/, /reviews/], which);
      github.fail({
        match,
        times: 1 + (which % 3),
        ...choose([{ how: "before" }, { how: "after" }, { how: "after" }, { how: "cut" }, { retryAfter: 30 }], how),
      });
    },
    crash(points) {
      world.fuse = points % 24;
    },
    trouble(which, how) {
      if (which % 3 === 0) github.lagMs = (how % 20) * 1000;
      else if (which % 3 === 1) world.pushRefusal = world.pushRefusal ? null : "A rule refuses it.";
      else world.host.launchError = world.host.launchError ? null : "No room.";
    },
    judgeError(_, how) {
      record.judgeErrors.push(choose(["limited", "login"], how));
    },
    sleep: (_, how) => clock.suspend(choose([0.1, 1, 5], how) * HOUR),
    setClock: (_, how) => clock.set(choose([-1, 1, -0.02], how) * HOUR),
    /** Takes a backup, or restores the one that was taken, on a machine that has no workers. */
    async backup() {
      const file = join(directory(), "backup.sqlite");
      if (record.restored) return;
      if (!record.hasBackup) {
        record.hasBackup = true;
        await world.store.backup(file);
        return;
      }
      record.restored = true;
      record.forgotten = world.decisions;
      world.close();
      // A restore takes longer than GitHub's listings lag.
      await world.pass(60);
      world.store = openStore(file);
      world.host = scene.newHost();
      await world.start();
    },
    secondRouter: () => scene.startRival(),
  };
}
