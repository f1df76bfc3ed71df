/** The remote host with real harness processes, started by the example provider. */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { portableSettings } from "../../packages/agents/src/index.ts";
import { createRemoteHost, harnessProgram } from "../../packages/remote-workers/src/index.ts";
import { compileExample } from "./examples.ts";
import { freePort } from "./relays.ts";
import { isAlive } from "./stage.ts";
import { setWorkshop } from "./workshop.ts";

async function installLocalProvider(directory) {
  const bin = join(directory, "bin");
  mkdirSync(bin);
  writeFileSync(
    join(bin, "buzz-backend-local"),
    `#!/bin/sh\nexec ${process.execPath} ${await compileExample("provider/buzz-backend-local.ts")}\n`,
    { mode: 0o755 },
  );
  const useProgram = (program) => {
    // As in Pods, each start has an empty home at the same path.
    const start = `export HOME=${directory}/pod-$(echo $BUZZ_PRIVATE_KEY | cut -c6-20); rm -rf $HOME; mkdir $HOME; exec ${process.execPath} ${program}`;
    writeFileSync(join(bin, "harness"), `#!/bin/sh\n${start}\n`, { mode: 0o755 });
  };
  useProgram(harnessProgram);
  onTestFinished(() => {
    const running = join(directory, "agents-running");
    for (const key of existsSync(running) ? readdirSync(running).filter((name) => !name.endsWith(".lock")) : []) {
      const started = Number(readFileSync(join(running, key), "utf8"));
      if (isAlive(started)) process.kill(started, "SIGKILL");
    }
  });
  return {
    bin,
    useProgram,
    providerConfig: { harness: join(bin, "harness"), directory: join(directory, "agents-running") },
  };
}

/** Has a stage's workers run as they do in Pods: behind a relay, with a mirror of their own. */
export async function useLocalProvider(stage) {
  const { bin, providerConfig } = await installLocalProvider(stage.directory);
  const address = `127.0.0.1:${await freePort()}`;
  stage.env.PATH = `${bin}:${stage.env.PATH}`;
  stage.configure({
    WORKERS: "provider:local",
    RELAY_URL: `ws://${address}`,
    RELAY_LISTEN: address,
    PROVIDER_CONFIG: JSON.stringify(providerConfig),
  });
}

export async function setUpRemoteHost({ relay = null, ...options } = {}) {
  const workshop = await setWorkshop();
  const { directory, settings, env, token } = workshop;
  const { bin, useProgram, providerConfig } = await installLocalProvider(directory);
  const port = await freePort();
  const relayUrl = relay?.url ?? `ws://127.0.0.1:${port}`;
  const checkout = await workshop.fetch();
  const tickets = new Map();
  const record = (ticket) => JSON.parse(readFileSync(join(directory, "remote", ticket, "record.json"), "utf8"));
  const pid = (ticket) => Number(readFileSync(join(directory, "agents-running", record(ticket).pubkey), "utf8"));
  let last;
  const host = async (signal, more = {}, create = createRemoteHost) => {
    last?.close();
    const made = await create({
      directory,
      relayUrl,
      relayListen: relay ? undefined : { host: "127.0.0.1", port },
      cloneToken: async () => token,
      agent: portableSettings(settings, []),
      provider: { id: "local", env: { ...env, PATH: `${bin}:${env.PATH}` } },
      providerConfig,
      ...options,
      ...more,
    });
    last = made;
    onTestFinished(made.close);
    signal?.addEventListener("abort", made.close);
    const open = (launch, ...rest) =>
      made.open(launch, ...rest).finally(() => launch.findOnly || tickets.set(launch.assignment, launch.ticket));
    return { ...made, open };
  };
  const events = [];
  const begin = async (made, ticket) => {
    const life = new AbortController();
    onTestFinished(() => life.abort());
    const handle = await made.open(
      { ticket, assignment: ticket, label: "#1", findOnly: false },
      (_, event) => events.push(event),
      life.signal,
    );
    handle.departure.catch(() => {});
    await handle.send(1, { type: "run", run: 1, checkout, messages: [{ seq: 1, text: `task ${ticket}`, images: [] }] });
    return handle;
  };
  const settled = () => events.filter(({ type }) => type === "settled");
  return {
    ...workshop,
    host,
    checkout,
    record,
    pid,
    begin,
    useProgram,
    settled,
    relayUrl,
    kill: (assignment) => void process.kill(pid(tickets.get(assignment)), "SIGKILL"),
  };
}
