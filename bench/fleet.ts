/** 1,000 simulated remote workers on one host, through the real gate, relay, encryption and records. */
import { fork } from "node:child_process";
import { setMaxListeners } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { createRemoteHost } from "../packages/remote-workers/dist/index.js";
import { whenDone } from "../test/support/cleanup.ts";
import { freePort } from "../test/support/relays.ts";
import { temporaryDirectory } from "../test/support/tools.ts";
import { median, timed } from "./measuring.ts";

const [WORKERS, REPORT_MS, WINDOW_MS] = [1000, 10_000, 30_000];

export async function fleet() {
  const directory = temporaryDirectory();
  const requests = join(directory, "requests");
  mkdirSync(requests);
  const info = '{"ok":true,"name":"fleet","version":"1","protocol_version":1,"description":"-","config_schema":{}}';
  const script = `#!/bin/sh\nread -r line; case "$line" in *'"op":"info"'*) echo '${info}';; *) printf %s "$line" > ${requests}/$$; mv ${requests}/$$ ${requests}/$$.json; echo '{"ok":true,"agent_id":"a"}';; esac`;
  writeFileSync(join(directory, "buzz-backend-fleet"), script, { mode: 0o755 });
  const port = await freePort();
  const provider = { id: "fleet", env: { PATH: `${directory}:/usr/bin:/bin` } };
  const host = await createRemoteHost({
    directory,
    provider,
    providerConfig: {},
    agent: {},
    relayUrl: `ws://127.0.0.1:${port}`,
    relayListen: { host: "127.0.0.1", port },
  });
  const workers = fork(new URL("fleet-workers.ts", import.meta.url), [requests, String(REPORT_MS)]);
  const life = new AbortController();
  setMaxListeners(0, life.signal);
  whenDone(() => [life.abort(), workers.kill(), host.close()]);

  let [delays, lost] = [[], 0];
  const open = async (id) => {
    const { departure } = await host.open(
      { ticket: id, assignment: id, label: "#1" },
      (_, { usage }) => delays.push(Date.now() - usage.tokens),
      life.signal,
    );
    departure.then(
      () => lost++,
      () => {},
    );
  };
  const startMs = await timed(async () => {
    for (let from = 0; from < WORKERS; from += 20)
      await Promise.all(Array.from({ length: 20 }, (_, index) => open(`ticket${from + index}`)));
  });
  console.log(
    `${WORKERS} workers deployed and greeted in ${(startMs / 1000).toFixed(0)} s. Each busy one reports every ${REPORT_MS / 1000} s.`,
  );
  for (const busy of [0, 250, 500, WORKERS]) {
    workers.send(busy);
    await setTimeout(busy ? 2 * REPORT_MS : 0);
    delays = [];
    const before = process.cpuUsage();
    await setTimeout(WINDOW_MS);
    const { user, system } = process.cpuUsage(before);
    const load = `${Math.round((user + system) / WINDOW_MS / 10)}% of a core, ${Math.round(process.memoryUsage.rss() / 2 ** 20)} MiB`;
    console.log(
      `${busy} busy: ${load}, ${Math.round((delays.length * 1000) / WINDOW_MS)} messages/s, median delay ${median(delays) || 0} ms, ${lost} given up`,
    );
  }
}
