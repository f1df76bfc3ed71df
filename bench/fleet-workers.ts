/** Many workers' ends of the link in one process, with no agents: each reports its spending as often as a busy worker does. */
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { silentLogger } from "../packages/engine/src/index.ts";
import { readLaunch } from "../packages/remote-workers/src/harness/launch-environment.ts";
import { Uplink } from "../packages/remote-workers/src/harness/uplink.ts";

const [requests, everyMs] = process.argv.slice(2);
const uplinks = [];
setInterval(() => {
  for (const name of readdirSync(requests).filter((one) => one.endsWith(".json"))) {
    const { agent } = JSON.parse(readFileSync(join(requests, name), "utf8"));
    rmSync(join(requests, name));
    const env = {
      BUZZ_PRIVATE_KEY: agent.private_key_nsec,
      BUZZ_RELAY_URL: agent.relay_url,
      BUZZ_ACP_AGENT_OWNER: agent.launch.owner_pubkey,
      SUPERAGENT_RELAY: "built-in",
    };
    uplinks.push(new Uplink(readLaunch(env), { message() {}, dismissed() {} }, silentLogger));
  }
}, 20);
process.on("message", (count) => {
  for (const [index, uplink] of uplinks.slice(0, count).entries()) {
    const report = () =>
      uplink.isIdle && uplink.send({ event: { type: "progress", usage: { cost: null, tokens: Date.now() } } });
    clearInterval(uplink.reporting);
    setTimeout(() => (uplink.reporting = setInterval(report, Number(everyMs))), (index / count) * Number(everyMs));
  }
});
