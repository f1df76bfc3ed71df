/** One random history of people, workers, GitHub and crashes. The same steps always give the same history. */
import { verify } from "./verify.ts";
import { World } from "./world.ts";

const TICK_SECONDS = 20;

export function randomFrom(seed) {
  let state = seed >>> 0;
  return (below) => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) % below;
  };
}

const WEIGHTS = {
  issue: 3,
  comment: 6,
  chatter: 1,
  stranger: 1,
  review: 3,
  stop: 1,
  close: 1,
  reopen: 1,
  merge: 2,
  check: 1,
  work: 12,
  fault: 3,
  crash: 5,
  trouble: 1,
};
const KINDS = Object.entries(WEIGHTS).flatMap(([kind, weight]) => Array(weight).fill(kind));

/** Each step is what happens, two numbers that choose its details, and the seconds until the next. */
export function stepsFor(seed) {
  const random = randomFrom(seed);
  const step = (kind) => [kind, random(1000), random(1000), [0, 0, 1, 3, 8, 21][random(6)]];
  return [step("issue"), ...Array.from({ length: 6 + random(18) }, () => step(KINDS[random(KINDS.length)]))];
}

const choose = (list, by) => list[by % list.length];

function actions(world, record) {
  const { repo, github, host } = world;
  let words = 0;
  const word = (author, number, text = "Do") => {
    const said = { author, number, word: `word${++words}x`, isChatter: text !== "Do" };
    record.words.push(said);
    return `${text} ${said.word}`;
  };
  const onAny = (keep, act) => (which, how) => {
    const item = choose(repo.items.filter(keep), which);
    if (item) act(item.number, how, item);
  };
  const isOpen = ({ closedAt }) => closedAt === null;
  const isOpenPull = (item) => item.pull && isOpen(item);
  const say = (author, text) => onAny(Boolean, (number) => repo.comment(author, number, word(author, number, text)));
  const report = (worker, status, options) => {
    const said = `report${++words}x`;
    worker.report(status, said, options);
    record.reports.push({ said, worker, seq: worker.events.length });
  };
  return {
    report,
    issue: () => repo.openIssue("maintainer", "A task", word("maintainer", repo.items.length + 1)),
    comment: say("maintainer"),
    chatter: say("colleague", "Thanks"),
    stranger: say("stranger"),
    review: onAny(isOpenPull, (number, how) => {
      const body = word("maintainer", number);
      repo.review(
        "maintainer",
        number,
        how % 2 ? { state: "CHANGES_REQUESTED", body } : { inline: [{ path: "a.js", line: 1, body }] },
      );
    }),
    stop: onAny(Boolean, (number) => record.stops.push(repo.comment("maintainer", number, "/stop"))),
    close: onAny(isOpen, (number) => record.closes.push(number) && repo.close("maintainer", number)),
    reopen: onAny(
      (item) => !item.pull && !isOpen(item),
      (number) => repo.reopen("maintainer", number),
    ),
    merge: onAny(isOpenPull, (number) => repo.merge("maintainer", number)),
    check: onAny(isOpenPull, (_, how, { pull }) =>
      repo.check(pull.head, "test", how % 3 ? "failure" : "success", { kind: "status" }),
    ),
    async work(which, how) {
      if (!host.live.some(({ run }) => run)) await world.pass(TICK_SECONDS);
      const worker =
        choose(
          host.live.filter(({ run }) => run),
          which,
        ) ?? choose(host.live, which);
      if (!worker?.run) return how % 4 ? undefined : worker?.leave();
      if (which % 3) worker.read();
      const outcome = choose(
        [
          "pull",
          "pull",
          "pull",
          "pull",
          "ready",
          "blocked",
          "blocked",
          "failed",
          "cancelled",
          "silent",
          "crash",
          "crash",
        ],
        how,
      );
      if (outcome === "crash") worker.crash(`crash${record.crashes.push(worker)}x`);
      else if (outcome === "silent") worker.settle({ kind: "silent" });
      else report(worker, outcome === "pull" ? "ready" : outcome, { commits: outcome === "pull" });
    },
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
      else host.launchError = host.launchError ? null : "No room.";
    },
  };
}

/** Plays the steps, lets everything come to rest, and gives what is wrong. */
export async function play(steps) {
  const [[, first = 0, second = 0] = []] = steps;
  const world = new World({
    tickMs: TICK_SECONDS * 1000,
    pushMs: (first % 3) * 4000,
    policy: { maxWorkers: 1 + (second % 2) },
  });
  const { judge, clock, github, host } = world;
  world.judge = (question, signal) =>
    clock.sleep((world.questions.length % 3) * 2500, signal).then(() => judge(question));
  github.lagMs = first % 2 ? (second % 15) * 1000 : 0;
  const record = { words: [], reports: [], crashes: [], stops: [], closes: [] };
  const act = actions(world, record);
  await world.start();
  await world.pass(1);
  for (const [kind, which, how, seconds] of steps) {
    await act[kind](which, how);
    await world.pass(seconds);
    if (!world.isUp && how % 4) await world.start();
  }

  // From here on nothing goes wrong, and each run ends with a report.
  Object.assign(world, { fuse: Infinity, pushRefusal: null });
  host.launchError = null;
  github.faults.clear();
  if (!world.isUp) await world.start();
  const isBusy = () => world.store.effects().some(({ effect }) => effect.type !== "attend");
  for (let quiet = 0, rounds = 0; quiet < 5 && rounds < 100; rounds++) {
    for (const worker of host.live.filter(({ run }) => run)) {
      worker.read();
      act.report(worker, "ready", {});
    }
    const before = world.log.length;
    await world.pass(TICK_SECONDS + 1);
    quiet = isBusy() || world.log.length > before ? 0 : quiet + 1;
  }
  const faults = verify(world, record);
  world.close();
  return { faults, world };
}

/** Drops steps for as long as the history still fails. */
export async function shrink(steps) {
  for (let index = steps.length - 1; index > 0; index--) {
    const fewer = steps.toSpliced(index, 1);
    if ((await play(fewer)).faults.length > 0) return shrink(fewer);
  }
  return steps;
}
