/** `npm run bench [-- --json] [ROW…]`. The rows `gateway`, `text`, `wide`, `large`, `soak` and `fleet` have no baseline, and run only when named. */
import { cleanUp } from "../test/support/cleanup.ts";
import { deployNoop, deployOverhead, remoteBundle, remoteStart } from "./cluster.ts";
import { fleet } from "./fleet.ts";
import { gateway } from "./gateway.ts";
import { idleMemory, idleQuota, status, workerMemory } from "./idleness.ts";
import { large } from "./large.ts";
import { acceptToPrompt, ciFeedback, labelToAgent, requestToAgent, webhookToAgent } from "./latency.ts";
import { prepared, realTicket } from "./prepared.ts";
import { busyQuota, peakRequests } from "./quota.ts";
import { burst, history, workspace } from "./scale.ts";
import { soak } from "./soak.ts";
import { text } from "./text.ts";
import { wide } from "./wide.ts";

/** How to measure it, its unit, and the highest ratio to its baseline that counts as reached. */
const ROWS = {
  "real-ticket": [realTicket, "ms", 0.4],
  "request-to-agent": [requestToAgent, "ms", 1 / 3],
  "webhook-to-agent": [webhookToAgent, "ms", 1.3],
  "label-to-agent": [labelToAgent, "ms", 1.6],
  "accept-to-prompt": [acceptToPrompt, "ms", 1 / 10],
  "ci-feedback": [ciFeedback, "ms", 1 / 2],
  "idle-quota": [idleQuota, "requests/h", 0],
  "busy-quota": [busyQuota, "requests/h", 1 / 4],
  "peak-requests": [peakRequests, "requests/min", 1 / 2],
  "idle-memory": [idleMemory, "MiB", 1.5],
  "worker-memory": [workerMemory, "MiB", 2],
  status: [status, "ms", 2],
  workspace: [workspace, "ms", 1 / 2],
  prepared: [prepared, "ms", 1 / 6],
  "deploy-overhead": [deployOverhead, "ms", 1 / 3],
  "deploy-noop": [deployNoop, "ms", 0.65],
  "remote-start": [remoteStart, "ms", 2],
  "remote-bundle": [remoteBundle, "ms", 2],
  history: [history, "ms", 1.5],
  burst: [burst, "ms", 1.2],
};
const SURVEYS = { gateway, text, wide, large, soak, fleet };

const isJson = process.argv.includes("--json");
const named = process.argv.slice(2).filter((word) => word !== "--json");
const line = (...cells) =>
  console.log(
    cells
      .map((cell, index) => String(cell).padEnd([18, 10, 10, 12, 8, 8][index] ?? 0))
      .join("")
      .trimEnd(),
  );
const rounded = (value) => Number(value.toPrecision(3));

if (!isJson && !named.some((name) => name in SURVEYS)) line("row", "ours", "baseline", "unit", "ratio", "goal");
for (const name of named.length > 0 ? named : Object.keys(ROWS)) {
  try {
    if (name in SURVEYS) await SURVEYS[name]();
    else if (!(name in ROWS))
      throw new Error(`There is no such row. There are: ${Object.keys({ ...ROWS, ...SURVEYS }).join(", ")}`);
    else {
      const [measure, unit, goal] = ROWS[name];
      const { ours, baseline, note } = await measure();
      if (isJson) console.log(JSON.stringify({ name, ours, baseline, unit }));
      else
        line(
          name,
          rounded(ours),
          rounded(baseline),
          unit,
          (ours / baseline).toFixed(2),
          goal.toFixed(2),
          ours / baseline <= goal ? "" : "MISSED ",
          note ?? "",
        );
    }
  } catch (error) {
    console.error(`${name}: ${error.message}`);
    process.exitCode = 1;
  } finally {
    await cleanUp();
  }
}
process.exit();
