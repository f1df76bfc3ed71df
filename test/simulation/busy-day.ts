/** Busy repositories on the simulated clock, for the tests and the bench rows on GitHub's limits. */
import { World } from "./world.ts";

const MINUTE_MS = 60_000;

/** Starts a world whose router signs in with this kind of credential. */
export async function startAs(credential, options = {}, before = (_world) => {}) {
  const world = new World(options);
  before(world);
  world.token = world.github.token("robot", { kind: credential === "fine-grained" ? credential : "classic" });
  if (credential === "app")
    options.source = { ...options.source, auth: world.github.createApp("robot"), self: undefined };
  world.github.secondaryLimits.enforced = true;
  await world.start();
  await signedIn(world);
  return world;
}

/** An App signs its web tokens in real time, so the simulated clock must wait. */
export async function signedIn(world) {
  const isRead = () => world.router.feeds().every(({ polledAt, error }) => polledAt !== null || error);
  while (!isRead()) await new Promise((resolve) => setTimeout(resolve, 1)).then(() => world.pass(0.1));
}

/** Takes issues to pull requests with green checks, and waits until all is quiet. */
export async function followPulls(world, count) {
  const pulls = [];
  for (let index = 0; index < count; index++) {
    pulls.push(await world.toReview());
    world.repo.check(pulls.at(-1).branch, "unit", "success");
  }
  await world.pass(20 * 60);
  return pulls;
}

export const charged = (exchanges) => exchanges.filter((exchange) => exchange.charged).length;

export function worstMinute(exchanges) {
  let first = 0;
  return exchanges.reduce((worst, { at }, last) => {
    while (exchanges[first].at <= at - MINUTE_MS) first++;
    return Math.max(worst, last - first + 1);
  }, 0);
}

/** A push a minute, and a comment every six seconds by one of 200 strangers, evenly over `threads`. */
export async function strangersComment(world, threads, minutes, between = (_turn) => {}) {
  const { repo } = world;
  for (let turn = 0; turn < minutes * 10; turn++) {
    repo.comment(`stranger${turn % 200}`, threads[(turn * 7) % threads.length], "Any news?");
    if (turn % 10 === 0) {
      repo.git.tips.set("main", `base-${world.clock.now()}`);
      repo.pushed("main");
    }
    await between(turn);
    await world.pass(6);
  }
}

/** As the CLI does with a webhook's delivery. */
export function announce({ source, router }, { id, name }, about) {
  for (const feed of source.receive({ repository: { id, full_name: name }, about })) router.wake(feed);
}

/** Each webhook announces a stranger's comment, two a second, going round the repositories. Start-up is recorded too. */
export async function webhookStorm(repoCount, minutes, between = (_world, _turn) => {}) {
  let exchanges;
  const options = {};
  const world = await startAs("classic", options, (world) => {
    for (let index = 1; index < repoCount; index++) world.addRepo(`acme/r${index}`);
    for (const repo of world.github.repos) repo.openIssue("stranger", "A question");
    options.source = { repos: world.github.repos.map(({ name }) => name) };
    exchanges = world.github.record();
  });
  for (let turn = 0; turn < minutes * 120; turn++) {
    const repo = world.github.repos[turn % repoCount];
    repo.comment(`stranger${turn % 20}`, 1, "Any news?");
    announce(world, repo, "comment");
    await between(world, turn);
    await world.pass(0.5);
  }
  return { world, exchanges };
}
