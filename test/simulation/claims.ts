/** Two claims, checked against what GitHub and the workers know: notices are true, and nothing is stuck in silence. */
import { needsPerson, WAITS, whyWaiting } from "../../packages/engine/src/index.ts";
import { awaitsOtherWork } from "./plans.ts";

const sum = (spending) => spending.reduce((total, { cost }) => total + cost, 0);
const FAILED = ["failure", "timed_out", "startup_failure"];

/** What is false in a notice that is being posted just now. */
export function untruths({ world, record, policy }, number, body) {
  const { repo, host } = world;
  const faults = [];
  const claim = (pattern, holds, fault) => {
    const match = pattern.exec(body);
    if (match && !holds(...match.slice(1))) faults.push(`an untrue notice: ${fault}`);
  };
  const report = record.reports.find(({ said }) => body.startsWith(said));
  // A person may have taken the commit off again before the notice could be posted.
  const isPushed = () =>
    !report?.head || record.pushed.some(({ branch, head }) => branch === report.branch && head === report.head);
  const resultsOf = (sha) => record.checks.filter((check) => check.sha.startsWith(sha)).map(({ result }) => result);
  const ticketsHere = () =>
    world.store.tickets({ limit: 100 }).filter(({ thread, pull }) => [thread.number, pull?.number].includes(number));

  claim(/I pushed my commits|Ready for (review|another look)/, isPushed, "its commit was not pushed");
  claim(/I pushed my commits/, () => report?.head, "there was no commit");
  claim(
    /Ready for (?:review: \S+\/(\d+)|another look)/,
    (pull = number) => {
      const sha = repo.git.tip(repo.item(Number(pull)).pull.head);
      // What the router learns in the instant after it has let the request go cannot change that request.
      const { at, logged } = world.lastAttempt ?? {};
      const known = at === world.clock.trueNow() ? world.log.slice(0, logged) : world.log;
      const reading = known.findLast((line) => line.event === "pull.checked" && line.sha === sha);
      return !reading?.red || body.includes("also fails on the base branch") || (report?.head && report.head !== sha);
    },
    "ready, though a failure is known",
  );
  claim(/checks pass at (\w+)/, (sha) => resultsOf(sha).includes("success"), "no check passed");
  claim(/At (\w+):\n\n- Failing/, (sha) => resultsOf(sha).some((one) => FAILED.includes(one)), "no check failed");
  claim(
    /After (\d+) rounds of fixes/,
    (rounds) => record.restored || ticketsHere().some(({ id }) => roundsOf(host, id) >= Number(rounds)),
    "there were fewer rounds",
  );
  claim(/\/(\d+) is merged/, (pull) => repo.item(Number(pull)).pull.mergedAt, "it is not merged");
  claim(/\/(\d+) was closed without/, (pull) => record.closes.includes(Number(pull)), "it was not closed");
  claim(/^Stopped by/, () => record.stops.length > 0, "nobody stopped it");
  claim(
    /has used its budget/,
    () =>
      ticketsHere().some(
        ({ id }) => sum(record.spending.filter((one) => one.ticket === id)) + record.judgeCost >= policy.maxCost,
      ),
    "its budget is not used",
  );
  claim(
    /Today's budget is spent/,
    () => sum(record.spending) + record.judgeCost >= policy.maxDailyCost,
    "it is not spent",
  );
  claim(/usage limit is reached/, () => record.modelErrors.has("limited"), "there was no usage limit");
  claim(/rejected my login/, () => record.modelErrors.has("login"), "no login was rejected");
  return faults;
}

/** The runs in which a ticket's agent first heard of a failure. */
function roundsOf(host, ticket) {
  return new Set(
    host.conversation(ticket).flatMap(({ text, run }) => (text.includes("is not ready to merge") ? run : [])),
  ).size;
}

/** What is wrong with a run that is starting just now. */
export function pastLimits({ world, policy }, worker) {
  const faults = [];
  if (world.host.live.filter(({ run }) => run).length > 2 * policy.maxWorkers)
    faults.push("a run started past twice the cap");
  if (!(worker.run.allowance.cost > 0)) faults.push("a run started past a budget");
  return faults;
}

/** What is wrong once the faults have stopped and all has come to rest. */
export function silences({ world, record, policy }) {
  const { repo, router, clock } = world;
  const faults = [];
  const must = (holds, fault) => holds || faults.push(fault);

  for (const ticket of world.tickets.filter(({ ended }) => !ended)) {
    const numbers = [ticket.thread.number, ticket.pull?.number];
    const notices = repo.comments.filter(({ author, number }) => author === "robot" && numbers.includes(number));
    const told = (words) => notices.some(({ body }) => body.includes(words));
    const name = `#${ticket.thread.number}`;
    if (awaitsOtherWork(world, ticket)) continue;
    if (ticket.status === "review") {
      must(ticket.pull && repo.item(ticket.pull.number).closedAt === null, `${name} awaits the review of nothing`);
      must(
        told(ticket.pull?.url) || notices.some(({ number }) => number === ticket.pull?.number),
        `${name} awaits a review in silence`,
      );
      continue;
    }
    if (
      !must(needsPerson(ticket), `a ticket is stuck: ${name} is ${ticket.waiting?.reason ?? ticket.status}`) ||
      !needsPerson(ticket)
    )
      continue;
    const { next } = WAITS[ticket.waiting.reason];
    must(told(next), `${name} waits in silence (${ticket.waiting.reason})`);
    must(whyWaiting(ticket, router.state(), clock.now()).includes(next), `the status of ${name} says otherwise`);
  }
  // Only a run can show that a worker's login works again.
  const isUntried = (cause) =>
    cause.startsWith("login:") && Object.values(router.state().logins).some(({ mayTry }) => mayTry);
  const problems = router.problems().filter(({ cause }) => !(cause === "router" && record.rival) && !isUntried(cause));
  must(problems.length === 0, `the status still says: ${problems[0]?.problem}`);

  for (const { branch, commit } of record.removed) {
    must(!repo.git.contains(repo.git.tip(branch), commit), "a removed commit came back");
  }
  // A restore forgets what was spent since the backup.
  const days = Math.floor(clock.trueNow() / 86_400_000) - record.firstDay + 1 + Number(record.restored);
  must(sum(record.spending) <= days * policy.maxDailyCost, "workers spent past the day's budget");
  return faults;
}
