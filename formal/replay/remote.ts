/**
 * Remote.tla against the real host and harness, with their records, encryption, link and checkpoints, on a simulated clock.
 * The relay, the provider and the agent are stand-ins, and a commit is a file of the conversation.
 */
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { vi } from "vitest";
import { agentSettings, portableSettings } from "../../packages/agents/src/index.ts";
import { silentLogger } from "../../packages/engine/src/index.ts";
import { Harness } from "../../packages/remote-workers/src/harness/harness.ts";
import { readLaunch } from "../../packages/remote-workers/src/harness/launch-environment.ts";
import { createHostOn } from "../../packages/remote-workers/src/host/host.ts";
import { Records } from "../../packages/remote-workers/src/host/records.ts";

const SILENCE_MS = 600_000;
const checkout = {
  repoName: "acme/widgets",
  mirror: "",
  cloneUrl: "",
  base: "main",
  baseTip: null,
  branch: "task",
  branchTip: null,
  author: { name: "", email: "" },
  submodules: [],
};
const agent = portableSettings(agentSettings({ agent: "acp:none", env: {}, home: "", sandbox: false }), []);
const sorted = (values) => [...values].map(Number).sort();

async function start() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval"] });
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  const directory = mkdtempSync(join(tmpdir(), "replay-"));
  const [pods, heard] = [[], []];
  let [router, host, routerEnd, speaking, mayStart, current] = [null, null, null, null, true, 0];

  /** An event arrives only while its Pod is the one that exchanges. */
  const connection = (isOpen, deliver) => ({
    readySince: now,
    subscribe() {},
    close: async () => {},
    async publish(make) {
      const event = isOpen() && make();
      if (event) queueMicrotask(() => deliver(event));
    },
  });

  function startPod({ private_key_nsec: key, auth_tag: tag, relay_url: url }) {
    const home = join(directory, `pod-${pods.length + 1}`);
    const pod = { key, state: "greeting", commits: join(home, "ticket/agent/sessions") };
    const env = { BUZZ_PRIVATE_KEY: key, BUZZ_AUTH_TAG: tag, BUZZ_RELAY_URL: url };
    const createWorker = ({ emit }) => {
      const worker = { workspace: { checkout }, emit, take: () => (pod.state = "working") };
      worker.departure = new Promise((resolve) => Object.assign(worker, { leave: resolve }));
      return worker;
    };
    const connect = (end) => {
      pod.end = end;
      return connection(
        () => speaking === pod,
        (event) => routerEnd.event(event),
      );
    };
    const { signal: terminate } = new AbortController();
    pod.harness = new Harness(readLaunch(env), { home, logger: silentLogger, terminate, connect, createWorker });
    void pod.harness.run().then(() => (pod.state = "dismissed"));
    pods.push(pod);
  }

  async function deployAgent(_call, payload) {
    const isRunning = pods.some(({ key, state }) => key === payload.private_key_nsec && state !== "dead");
    if (mayStart && !isRunning) startPod(payload);
    return { agentId: "pod" };
  }

  /** What the engine does: it follows the worker, and gives the run to a new one when that has crashed. */
  async function attend(number, findOnly) {
    const launch = { ticket: "ticket", assignment: String(number), label: "#1", repoName: "acme/widgets", findOnly };
    const handle = await host.open(launch, (_, event) => heard.push(event.run), router.signal);
    current = number;
    if (!findOnly) void handle.send(1, { type: "run", run: number, checkout, messages: [] });
    handle.departure.then(
      () => attend(number + 1, false),
      () => {},
    );
  }

  async function startRouter() {
    router = new AbortController();
    const connect = (end) => {
      routerEnd = end;
      return connection(
        () => speaking !== null,
        (event) => speaking?.end.event(event),
      );
    };
    const provider = { id: "model", env: {} };
    const options = { directory, provider, providerConfig: {}, relayUrl: "ws://relay", agent, silenceMs: SILENCE_MS };
    host = await createHostOn({ connect, deployAgent }, options);
  }

  async function exchange(number) {
    speaking = pods[number - 1];
    speaking.end.ready();
    await vi.advanceTimersByTimeAsync(5);
    speaking = null;
  }

  async function beSilent(ms) {
    now += ms;
    mayStart = true;
    await vi.advanceTimersByTimeAsync(1000);
    mayStart = false;
  }

  await startRouter();
  void attend(1, false);
  await vi.advanceTimersByTimeAsync(1);
  mayStart = false;
  await exchange(1);

  return {
    Commit(number) {
      const { commits, harness } = pods[number - 1];
      mkdirSync(commits, { recursive: true });
      writeFileSync(join(commits, String(number)), "work ".repeat(1000));
      void harness.outbox.inOrder(() => harness.outbox.save());
    },
    Finish(number) {
      pods[number - 1].state = "finished";
      pods[number - 1].harness.worker.emit({
        type: "settled",
        run: number,
        read: 1,
        ms: 0,
        outcome: { kind: "silent" },
      });
    },
    Exchange: exchange,
    // These three only decide which steps can follow.
    Cut() {},
    Freeze() {},
    Return() {},
    Die: () => (pods[0].state = "dead"),
    Probe: () => beSilent(SILENCE_MS),
    Standby: () => beSilent(20 * SILENCE_MS),
    async RouterRestarts() {
      router.abort();
      await startRouter();
      await attend(current, true);
    },
    observe() {
      const records = new Records(join(directory, "remote"));
      return {
        pod: [0, 1].map((index) => pods[index]?.state ?? "none"),
        has: [0, 1].map((index) =>
          sorted(existsSync(pods[index]?.commits ?? "") ? readdirSync(pods[index].commits) : []),
        ),
        current: Number(records.record("ticket").worker.assignment),
        isStandingBy: records.record("ticket").standby !== null,
        saved: sorted(Object.keys(records.checkpoint("ticket")?.files ?? {}).map((path) => basename(path))),
        heard,
      };
    },
    close() {
      router.abort();
      vi.useRealTimers();
      clock.mockRestore();
      rmSync(directory, { recursive: true });
    },
  };
}

const view = ({ pod, has, current, standby, saved, heard }) => ({
  pod,
  has: has.map((commits) => sorted(commits.values())),
  current,
  isStandingBy: standby === "waiting",
  saved: sorted(saved.values()),
  heard: sorted(heard.values()),
});

export const remote = { start, view };
