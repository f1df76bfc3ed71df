/** Workers.tla against the local host, with real directories and sockets. Its tabs start stand-ins for workers. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { createLocalHost } from "../../packages/herdr-workers/src/index.ts";
import { claimDirectory, readFrames, workerFiles } from "../../packages/worker/src/local/directory.ts";

const each = (look) => ({ a: look("a"), b: look("b") });

function start() {
  const directory = mkdtempSync(join(tmpdir(), "replay-"));
  const [records, workers, handles, tabs] = [each(() => "none"), {}, {}, new Map()];
  let [router, starts] = [new AbortController(), 0];
  async function open({ tag, argv }) {
    const workerDirectory = argv.at(-1);
    const worker = { state: "busy", dismissed: false, sockets: new Set() };
    worker.server = createServer((socket) => {
      worker.sockets.add(socket.on("error", () => {}).on("close", () => worker.sockets.delete(socket)));
      readFrames(socket, ({ type }) => (worker.dismissed ||= type === "dismiss"));
    });
    starts++;
    tabs.set(basename(workerDirectory), tag);
    await claimDirectory(workerDirectory, worker.server);
    writeFileSync(workerFiles(workerDirectory).pid, "0");
    workers[basename(workerDirectory)] = worker;
  }
  const list = async () => [...tabs].map(([id, tag]) => ({ id, tag }));
  const host = createLocalHost({
    directory,
    agent: {},
    tabs: { name: "tmux", open, list, close: async (id) => void tabs.delete(id) },
  });
  const kill = (worker) => {
    worker.state = "dead";
    worker.server.close();
    for (const socket of worker.sockets) socket.destroy();
  };
  async function awaitDeparture(name) {
    await handles[name].departure;
    delete handles[name];
    records[name] = "ended";
  }

  return {
    Plan: (name) => (records[name] = "live"),
    Forget: (name) => (records[name] = "lost"),
    Settle: (name) => (workers[name].state = "idle"),
    async Attend(name) {
      handles[name] = await host.open(
        { ticket: "ticket", assignment: name, label: name, findOnly: false },
        () => {},
        router.signal,
      );
      handles[name].departure.catch(() => {});
      if (workers[name].state === "dead") await awaitDeparture(name);
      else while (workers[name].sockets.size === 0) await setTimeout(1);
    },
    async Die(name) {
      kill(workers[name]);
      if (handles[name]) await awaitDeparture(name);
    },
    async RouterCrash() {
      router.abort();
      router = new AbortController();
      for (const name of Object.keys(handles)) {
        delete handles[name];
        while (workers[name].sockets.size > 0) await setTimeout(1);
      }
    },
    async Sweep() {
      await host.sweep(
        { ownsWorker: (name) => records[name] === "live", isLive: () => true, keepsWorkspace: () => true },
        router.signal,
      );
      // What a sweep has said is read by the time that its connections have closed.
      do await setTimeout(5);
      while (Object.entries(workers).some(([name, { sockets }]) => sockets.size > Number(name in handles)));
    },
    observe: () => ({
      starts,
      record: { ...records },
      tab: each((name) => tabs.has(name)),
      dismissed: each((name) => workers[name]?.dismissed ?? false),
    }),
    close() {
      router.abort();
      Object.values(workers).forEach(kill);
      rmSync(directory, { recursive: true });
    },
  };
}

const view = ({ record, tab, dismissed, process }) => ({
  starts: Object.values(process).filter((state) => state !== "none").length,
  record,
  tab,
  dismissed,
});

export const workers = { start, view };
