/**
 * The faults that `npm run planted-faults` plants. Each replaces `find` in `file`. It counts as caught only if its
 * `detector`, a model's replay or the simulation, fails in the way that `expected` describes.
 */
const ENGINE = "packages/engine/src";

/** A replay's report that, after the model's `action`, the code's state holds `code` and the model's holds `model`. */
const differs = (action, code, model) =>
  new RegExp(`after .*\\b${action}(\\([^)]*\\))?\\n +code: .*${code}.*\\n +model: .*${model}`);

export const FAULTS = [
  {
    name: "a report ends a ticket despite a later message",
    file: `${ENGINE}/step/runs.ts`,
    find: /if \(hasUnread\(ticket\)\) sendBack/,
    replacement: "if (false) sendBack",
    detector: "Ticket",
    expected: differs("Overtaken", '"status":"publishing"', '"status":"running"'),
  },
  {
    name: "every crash is retried",
    file: `${ENGINE}/step/workers.ts`,
    find: /tries\.crash === 1/,
    replacement: "tries.crash > 0",
    detector: "Ticket",
    expected: differs("Gone", '"status":"running"', '"status":"crashed"'),
  },
  {
    name: "a close does not wait for publishing",
    file: `${ENGINE}/step/pulls.ts`,
    find: /ticket\?\.status === "publishing"/,
    replacement: "false",
    detector: "Ticket",
    expected: differs("HearClose", '"status":"stopped"', '"status":"publishing"'),
  },
  {
    name: "a listing's position moves at once",
    file: "packages/github-source/src/reading/listing.ts",
    find: /items, position: next/,
    replacement: "items, position: Math.max(next, newest)",
    detector: "Intake",
    expected: differs("Poll", '"position":[1-9]', '"position":0'),
  },
  {
    name: "a held trigger does not hold the position",
    file: "packages/github-source/src/reading/repo-poller.ts",
    find: /if \(held\.size === 0\) (?=for \(const name of names\) position)/,
    replacement: "",
    detector: "Intake",
    expected: differs("HeldPoll", '"position":[1-9]', '"position":0'),
  },
  {
    name: "a sweep closes a live worker's tab",
    file: "packages/herdr-workers/src/sweep-rule.ts",
    find: /alive \? "dismiss" : "remove"/,
    replacement: '"remove"',
    detector: "Workers",
    expected: differs("Sweep", '"tab":\\{"a":false', '"tab":\\{"a":true'),
  },
  {
    name: "the listings' lag is not waited out",
    file: "packages/forge/src/writing/write-once.ts",
    find: /MAY_APPEAR_MS = 45_000/,
    replacement: "MAY_APPEAR_MS = 15_000",
    detector: "Outbox",
    expected: /^It did not wait\.$/m,
  },
  {
    name: "a loser replaces the winner's Pod",
    file: "packages/k8s-provider/src/reconcile.ts",
    find: /attempt === "none" && pod &&/,
    replacement: "pod &&",
    detector: "Deploy",
    expected: differs("Step", '"delete"', '"failed"'),
  },
  {
    name: "the link takes a message twice",
    file: "packages/worker/src/link/link.ts",
    find: /seq <= this\.received/,
    replacement: "seq < this.received",
    detector: "Link",
    expected: differs("Take", '"wants"', '"wants"'),
  },
  {
    name: "an effect is finished before its result is saved",
    file: `${ENGINE}/runner/router.ts`,
    find: /commit\(result \? \[result\] : \[\], (\(\) => store\.finishEffect\(row\.id\))\)/,
    replacement: "{ commit([], $1); commit(result ? [result] : []); }",
    detector: "simulation",
    expected: /^seed \d+: .*(a ticket is stuck|had no outcome)/,
  },
  {
    name: "an attempt to post is not put on record",
    file: `${ENGINE}/runner/run-effect.ts`,
    find: /store\.markTried\(row\.id, clock\.now\(\)\);/,
    replacement: "",
    detector: "simulation",
    expected: /^seed \d+: .*a notice was posted twice/,
  },
  {
    name: "a stranger is heard",
    file: "packages/forge/src/reading/events.ts",
    find: /if \(reason\) \{/,
    replacement: "if (false) {",
    detector: "simulation",
    expected: /^seed \d+: .*a stranger's \S+ was heard/,
  },
  {
    name: "a refused push is announced as ready",
    file: "packages/forge/src/writing/publish.ts",
    find: /if \(result\.kind === "refused"\) return \{ \.\.\.result, opened \};/,
    replacement: "",
    detector: "simulation",
    expected: /^seed \d+: .*an untrue notice: its commit was not pushed/,
  },
  {
    name: "one round of fixes counts as three",
    file: `${ENGINE}/step/checks.ts`,
    find: /if \(isNewRound\) ticket\.tries\.checks\+\+;/,
    replacement: "if (isNewRound) ticket.tries.checks += 3;",
    detector: "simulation",
    expected: /^seed \d+: .*an untrue notice: there were fewer rounds/,
  },
  {
    name: "a removed commit is pushed again",
    file: "packages/forge/src/git/push.ts",
    find: /if \(removed\) \{/,
    replacement: "if (false) {",
    detector: "simulation with git",
    expected: /^seed \d+: .*a removed commit came back/,
  },
  {
    name: "a wait is not told to the thread",
    file: `${ENGINE}/step/tickets.ts`,
    find: /if \(!notice\) return null;/,
    replacement: 'if (!notice || reason === "budget") return null;',
    detector: "simulation",
    expected: /^seed \d+: .*waits in silence \(budget\)/,
  },
  {
    name: "a rejected login is never tried again",
    file: `${ENGINE}/step/login.ts`,
    find: /hold\.mayTry = true/,
    replacement: "hold.mayTry = false",
    detector: "simulation",
    expected: /^seed \d+: .*a ticket is stuck/,
  },
  {
    name: "a run starts past its ticket's budget",
    file: `${ENGINE}/step/budget.ts`,
    find: /costLeft\(draft, ticket\) <= 0/,
    replacement: "false",
    detector: "simulation",
    expected: /^seed \d+: .*a run started past a budget/,
  },
];

/** Any other failure, such as a crash of the planted code or a check that was failing anyway, shows nothing. */
export function verdictOn({ expected }, failure) {
  if (!failure) return "NOT CAUGHT";
  return expected.test(failure) ? "caught" : "FAILED IN ANOTHER WAY";
}
