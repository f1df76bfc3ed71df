/** `npm run planted-faults`: each fault is planted alone in the real code, and the replay or the simulation must catch it. */
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const FAULTS = [
  ["a report ends a ticket despite a later message", "Ticket", "step/workers.ts", /"report" && !unread/, '"report"'],
  ["every crash is retried", "Ticket", "step/workers.ts", /tries\.crash === 1/, "tries.crash > 0"],
  ["a close does not wait for publishing", "Ticket", "step/pulls.ts", /ticket\?\.status === "publishing"/, "false"],
  [
    "a listing's position moves at once",
    "Intake",
    "reading/listing.ts",
    /items, position: next/,
    "items, position: Math.max(next, newest)",
  ],
  [
    "a held trigger does not hold the position",
    "Intake",
    "reading/repo-poller.ts",
    /if \(held\.size > 0\) errors\.push\(error\);\s*else /,
    "",
  ],
  ["a sweep closes a live worker's tab", "Workers", "sweep-rule.ts", /alive \? "dismiss" : "remove"/, '"remove"'],
  [
    "the listings' lag is not waited out",
    "Outbox",
    "writing/write-once.ts",
    /MAY_APPEAR_MS = 45_000/,
    "MAY_APPEAR_MS = 15_000",
  ],
  ["a loser replaces the winner's Pod", "Deploy", "reconcile.ts", /attempt === "none" && pod &&/, "pod &&"],
  ["the link takes a message twice", "Link", "link/link.ts", /seq <= this\.received/, "seq < this.received"],
  [
    "an effect is finished before its result is saved",
    "simulation",
    "runner/router.ts",
    /commit\(fact \? \[fact\] : \[\], (\(\) => store\.finishEffect\(row\.id\))\)/,
    "{ commit([], $1); commit(fact ? [fact] : []); }",
  ],
  [
    "an attempt to post is not put on record",
    "simulation",
    "runner/performer.ts",
    /store\.markTried\(row\.id, clock\.now\(\)\);/,
    "",
  ],
  ["a stranger is heard", "simulation", "reading/events.ts", /if \(reason\) \{/, "if (false) {"],
];

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
for (const [fault, detector, file, pattern, replacement] of FAULTS) {
  const env = { ...process.env, PLANTED: JSON.stringify([file, pattern.source, replacement]) };
  const { stdout, stderr } = spawnSync(
    process.execPath,
    ["--conditions=@superagent/source", "--import", here("plant.js"), "--import", "tsx", here("detect.ts"), detector],
    { env, encoding: "utf8" },
  );
  if (!stdout.startsWith("caught")) process.exitCode = 1;
  console.log(`${fault} [${detector}]\n  ${stdout.trim() || `NOT CAUGHT ${stderr}`}`);
}
