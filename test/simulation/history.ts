/** One random history of people, workers, GitHub and crashes. The same steps always give the same history. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { faultActions, peoplesActions, TICK_SECONDS, workersActions } from "./actions.ts";
import { pastLimits, silences, untruths } from "./claims.ts";
import { GitInMemory, RealGit } from "./git.ts";
import { earlyStarts, planActions, planFaults } from "./plans.ts";
import { LASTING_EFFECTS, verify } from "./verify.ts";
import { SimulatedHost } from "./workers.ts";
import { World } from "./world.ts";

const MINUTE = 60_000;

export function randomFrom(seed) {
  let state = seed >>> 0;
  return (below) => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) % below;
  };
}

const ALWAYS = { issue: 3, comment: 6, chatter: 1, stranger: 1, review: 3, work: 14, fault: 2, crash: 3, trouble: 1 };
/** A history has one or two of these, since a few steps of each would seldom meet. */
export const THEMES = {
  endings: { stop: 2, close: 2, reopen: 2, reopenPull: 2, merge: 3, edit: 2, crash: 2 },
  git: { work: 8, push: 3, forcePush: 6, retarget: 2, ownPull: 2, reopenPull: 1, merge: 1 },
  checks: { work: 12, check: 4, job: 8, redCi: 3, ownPull: 1, push: 1 },
  limits: { issue: 2, spend: 16, modelError: 5, judgeError: 2 },
  clock: { sleep: 3, setClock: 4, fault: 2 },
  restore: { backup: 6, merge: 1, stop: 1 },
  rival: { secondRouter: 4, edit: 1 },
};

/** It takes a plan and its approval to get to any step, so these histories are longer, and are asked for by name. */
const PLANS = { plan: 3, approve: 4, work: 12, merge: 12, stop: 2, close: 1, crash: 2, fault: 2 };

/** Each step is what happens, two numbers that choose its details, and the seconds until the next. */
export function stepsFor(seed, theme = null) {
  const random = randomFrom(seed);
  const themes = Object.values(THEMES);
  const weights = [
    ALWAYS,
    (theme === "plans" ? PLANS : THEMES[theme]) ?? themes[random(themes.length)],
    themes[random((themes.length * 1.5) | 0)] ?? {},
  ];
  const kinds = weights.flatMap(Object.entries).flatMap(([kind, weight]) => Array(weight).fill(kind));
  const step = (kind) => [kind, random(1000), random(1000), [0, 0, 1, 3, 8, 21][random(6)]];
  const opening = theme === "plans" ? ["issue", "plan", "stranger", "approve", "approve"] : ["issue"];
  return [...opening.map(step), ...Array.from({ length: 6 + random(24) }, () => step(kinds[random(kinds.length)]))];
}

/** A world with its git, its judge and the record of what really happened. `faults` gathers what goes wrong on the way. */
function setScene([[, first = 0, second = 0] = []], realGit) {
  const policy = { maxWorkers: 1 + (second % 2), maxCost: 5, maxDailyCost: first % 5 < 2 ? 6 : 100 };
  const options = { tickMs: TICK_SECONDS * 1000, policy };
  const world = new World(options);
  const { clock, github, repo, judge } = world;
  const record = {
    ...{
      words: [],
      reports: [],
      crashes: [],
      stops: [],
      closes: [],
      checks: [],
      removed: [],
      pushed: [],
      spending: [],
    },
    ...{
      modelErrors: new Set(),
      judgeErrors: [],
      judgeCost: 0,
      stepRuns: 0,
      restored: false,
      forgotten: [],
      rival: null,
    },
    firstDay: Math.floor(clock.trueNow() / 86_400_000),
  };
  let made;
  const directory = () => (made ??= mkdtempSync(join(tmpdir(), "superagent-history-")));
  const scene = { world, record, policy, directory, faults: [] };
  scene.remove = () => made && rmSync(made, { recursive: true });

  repo.git = realGit ? new RealGit(directory()) : new GitInMemory();
  repo.git.onPush = (branch) => repo.pushed(branch);
  const mirrors = repo.git.mirrors(clock, "mirrors");
  const push = async (remote, target, work, signal) => {
    await clock.sleep((first % 3) * 4000, signal);
    if (world.pushRefusal) return { kind: "refused", reason: world.pushRefusal };
    const { branch } = target;
    const before = repo.git.tip(branch);
    const wasEnded = world.store.ticketIdOnBranch(remote.id, branch) === undefined;
    return mirrors.push(remote, target, work, signal).finally(() => {
      if (repo.git.tip(branch) !== before) record.pushed.push({ branch, head: repo.git.tip(branch), wasEnded });
    });
  };
  options.source = { mirrors: { ...mirrors, push } };

  github.lagMs = first % 2 ? (second % 15) * 1000 : 0;
  world.judge = async (question, signal) => {
    await clock.sleep((world.questions.length % 3) * 2500, signal);
    const kind = record.judgeErrors.shift();
    if (kind) return { kind, error: `The judge's model says ${kind}.` };
    record.judgeCost += 0.125;
    return { ...(await judge(question)), usage: { cost: 0.125, tokens: 1 } };
  };
  const comment = repo.comment.bind(repo);
  repo.comment = (author, number, body, ...more) => {
    if (author === "robot") scene.faults.push(...untruths(scene, number, body));
    return comment(author, number, body, ...more);
  };

  scene.newHost = () =>
    Object.assign(new SimulatedHost(clock), {
      onRun(worker) {
        scene.faults.push(...pastLimits(scene, worker), ...earlyStarts(scene, worker));
        worker.emit({ type: "allowed", run: worker.run.run });
      },
    });
  world.host = scene.newHost();

  /** A colleague's router, whose workers answer every request after a minute. */
  scene.startRival = async () => {
    if (record.rival) return;
    let ids = 0;
    const source = { self: "colleague", mirrors: repo.git.mirrors(clock, "rival") };
    record.rival = new World({ tickMs: 17_000, source, newId: () => `rival${++ids}` });
    const host = new SimulatedHost(clock);
    host.onRun = (worker) =>
      clock.after(60_000, () => {
        worker.read();
        if (worker.run) worker.report("ready", "Rival.");
      });
    await Object.assign(record.rival, { clock, github, repo, host, token: github.token("colleague") }).start();
  };
  return scene;
}

/** From here on nothing goes wrong, and each run ends with a report. */
async function comeToRest({ world, record }, report) {
  const { clock, github } = world;
  Object.assign(world, { fuse: Infinity, pushRefusal: null });
  world.host.launchError = null;
  record.judgeErrors.length = 0;
  github.faults.clear();
  if (!world.isUp) await world.start();
  const lines = () => world.log.length + (record.rival?.log.length ?? 0);
  const effects = () => world.store.effects().filter(({ effect }) => !LASTING_EFFECTS.includes(effect.type));
  let checksWaitedOn = 0;
  for (let quiet = 0, rounds = 0; quiet < 5 && rounds < 200; rounds++) {
    for (const worker of world.host.live.filter(({ run }) => run)) {
      worker.read();
      report(worker, "ready", { commits: record.isCiRed });
    }
    const before = lines();
    await world.pass(TICK_SECONDS + 1);
    quiet = lines() > before ? 0 : quiet + 1;
    if (quiet < 4 || (effects().length === 0 && checksWaitedOn === record.checks.length)) continue;
    // Only long waits are left: for midnight, a usage limit, or checks that never end.
    const waits = effects().flatMap(({ effect, dueAt }) => (effect.type === "wait" ? dueAt - clock.now() : []));
    if (effects().length === 0) checksWaitedOn = record.checks.length;
    clock.skip(waits.length > 0 ? Math.max(0, Math.min(...waits)) : effects().length > 0 ? 5 * MINUTE : 61 * MINUTE);
    quiet = 0;
  }
}

/** Plays the steps, lets everything come to rest, and gives what is wrong. */
export async function play(steps, { realGit = false } = {}) {
  const scene = setScene(steps, realGit);
  const { world, record } = scene;
  const act = { ...peoplesActions(scene), ...workersActions(scene), ...faultActions(scene), ...planActions(scene) };
  await world.start();
  await world.pass(1);
  for (const [kind, which, how, seconds] of steps) {
    await act[kind](which, how);
    await world.pass(seconds);
    if (!world.isUp && how % 4) await world.start();
  }
  await comeToRest(scene, act.report);
  const faults = [...scene.faults, ...silences(scene), ...planFaults(scene), ...verify(world, record)];
  world.close();
  record.rival?.close();
  await world.pass(0);
  scene.remove();
  return { faults, world, record };
}

/** Drops steps for as long as the history still fails. */
export async function shrink(steps, options) {
  for (let index = steps.length - 1; index > 0; index--) {
    const fewer = steps.toSpliced(index, 1);
    if ((await play(fewer, options)).faults.length > 0) return shrink(fewer, options);
  }
  return steps;
}
