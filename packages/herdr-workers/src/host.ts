import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import type { Socket } from "node:net";
import { dirname, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Launch, type Logger, messageOf, SetupError, silentLogger, type WorkerHost } from "@superagent/engine";
import {
  type AgentFor,
  connectToWorker,
  copyBuild,
  createLocalHandle,
  freeBytes,
  logTail,
  pruneSnapshots,
  removeCaches,
  removeOtherBuilds,
  removeWorkspace,
  retireWorkspace,
  sendEarlySetup,
  siteDirectory,
  type WorkerSetup,
  workerFiles,
  workerProgram,
  writeFrame,
  writeWorkerConfig,
} from "@superagent/worker";
import { checkDiskSpace } from "./disk.ts";
import { EarlyWorkers } from "./early-workers.ts";
import { stablePath } from "./stable-path.ts";
import { sweepRule } from "./sweep-rule.ts";
import type { Tabs } from "./tabs.ts";
import { tabTag, WorkerTabs } from "./worker-tabs.ts";

const START_TIMEOUT_MS = 60_000;
/** Marks a ticket's folder as this router's: the operator may keep other things beside the workspaces. */
const OWNER_FILE = "superagent-owner";
const NEVER = new AbortController().signal;

interface Connection {
  place: string;
  /** Null when the worker has gone already. */
  socket: Socket | null;
}

export interface LocalHostOptions extends Partial<Omit<WorkerSetup, "agent">> {
  /** Of several, each launch takes the first that answers: herdr may be started after the router. */
  tabs: Tabs | Tabs[];
  /** For workers' directories, transcripts and saved work. */
  directory: string;
  /** `<directory>/work` by default. */
  workspaces?: string;
  agent: WorkerSetup["agent"];
  /** Without it, `agent` serves every repository. */
  agentFor?: AgentFor;
  /** A file to follow in a tab named `engine log`. */
  logFile?: string;
  /** With less free space, caches are removed and no new ticket starts. 1 GB by default. */
  minFreeBytes?: number;
  /** The path of `@superagent/worker/dist/worker.js`, for a program that is bundled. It needs the files beside it. */
  workerProgram?: string;
  logger?: Logger;
}

function namesIn(directory: string): string[] {
  return existsSync(directory) ? readdirSync(directory) : [];
}

function findProgram({ workerProgram: program = workerProgram }: LocalHostOptions): string {
  if (existsSync(program)) return program;
  throw new SetupError(
    `The worker's program is missing${program && `: ${program}`}.`,
    "If you bundle this library, ship the folder @superagent/worker/dist too, and give its worker.js as `workerProgram`.",
  );
}

/** Runs workers on this machine, in tabs or headless. */
export function createLocalHost(options: LocalHostOptions): WorkerHost {
  const { agent, agentFor, logFile, minFreeBytes = 1e9, logger = silentLogger } = options;
  const { prepare = null, graceMs = 30_000, parkedMs = 30 * 60_000, lingerMs = 10 * 60_000 } = options;
  const directory = resolve(options.directory);
  const workspaces = resolve(options.workspaces ?? join(directory, "work"));
  // On the workspaces' own file system, which may be able to clone files.
  const { warmStore = join(workspaces, ".prepared") } = options;
  const setup = { agent, prepare, warmStore, graceMs, parkedMs, lingerMs };
  const workerDirectories = join(directory, "workers");
  const program = copyBuild(resolve(findProgram(options)), join(directory, "programs"));
  const transcriptFile = (ticket: string) => join(directory, "transcripts", `${ticket}.jsonl`);
  const workerTabs = new WorkerTabs([options.tabs].flat(), directory);
  const ownerFile = (ticket: string) => join(workspaces, ticket, `${OWNER_FILE}-${tabTag(directory, "")}`);
  const warn = (event: string, fields: object) => (error: unknown) =>
    logger.warn(event, { ...fields, error: messageOf(error) });

  const early = new EarlyWorkers<Connection>(
    ({ socket }) => socket?.closed === false,
    (launch, connection) => removeEarly(launch, connection).catch(warn("workspace.kept", { ticket: launch.ticket })),
  );
  const isSwept = (ticket: string) => !early.hasTicket(ticket) && existsSync(ownerFile(ticket));
  /** As of the last sweep. */
  let endedTickets: string[] = [];

  async function removeCachesIfLow(): Promise<void> {
    mkdirSync(workspaces, { recursive: true, mode: 0o700 });
    if (freeBytes(workspaces) >= minFreeBytes) return;
    await pruneSnapshots(warmStore, { all: true }).catch(warn("caches.kept", {}));
    await removeCaches(
      agent,
      endedTickets.map((ticket) => siteDirectory(join(workspaces, ticket))),
    ).catch(warn("caches.kept", {}));
  }

  async function showLog(): Promise<void> {
    if (logFile) await workerTabs.showLog(logFile).catch(warn("tab.failed", {}));
  }

  /** A worker that an earlier router started. */
  async function find(assignment: string): Promise<Connection> {
    const place = await workerTabs.placeOf(assignment);
    return { place, socket: await connectToWorker(join(workerDirectories, assignment)) };
  }

  async function start({ ticket, assignment, label }: Launch, signal: AbortSignal): Promise<Connection> {
    const tabs = await workerTabs.choose();
    const workerDirectory = join(workerDirectories, assignment);
    const config = {
      id: assignment,
      directory: join(workspaces, ticket),
      transcript: transcriptFile(ticket),
      interactive: tabs.name !== "headless",
    };
    await removeCachesIfLow();
    // A ticket that has begun goes on, since finishing it is what frees its space.
    if (!existsSync(config.directory)) checkDiskSpace(workspaces, minFreeBytes);
    for (const folder of [workerDirectory, config.directory, dirname(config.transcript)])
      mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(ownerFile(ticket), "");
    writeWorkerConfig(workerDirectory, config);
    await workerTabs.open(tabs, assignment, label, [stablePath(process.execPath), program, workerDirectory]);
    void showLog();
    for (
      const began = Date.now();
      !existsSync(workerFiles(workerDirectory).pid);
      await setTimeout(5, undefined, { signal })
    ) {
      const log = logTail(workerDirectory);
      if (log || Date.now() - began > START_TIMEOUT_MS) throw new Error(`The worker's process did not start. ${log}`);
    }
    return { place: tabs.name, socket: await connectToWorker(workerDirectory) };
  }

  async function removeEarly({ ticket, assignment }: Launch, connection: Connection | null): Promise<void> {
    const workerDirectory = join(workerDirectories, assignment);
    const ignoring = { adopted: false, receive() {}, signal: NEVER };
    const socket = connection?.socket ?? null;
    const handle = createLocalHandle({ id: assignment, workerDirectory, socket, setup, ...ignoring });
    await Promise.all([handle.dismiss("now"), handle.departure]);
    await workerTabs.close(assignment);
    await removeWorkspace(join(workspaces, ticket));
    for (const path of [transcriptFile(ticket), workerDirectory]) await rm(path, { recursive: true, force: true });
  }

  async function sweepWorkers(ownsWorker: (assignment: string) => boolean): Promise<void> {
    const tagged = (await workerTabs.assignments().catch(warn("tab.failed", {}))) ?? [];
    for (const assignment of new Set([...namesIn(workerDirectories), ...tagged])) {
      const owned = ownsWorker(assignment) || early.hasAssignment(assignment);
      const socket = owned ? null : await connectToWorker(join(workerDirectories, assignment));
      const action = sweepRule({ owned, alive: socket !== null });
      if (action === "dismiss") writeFrame(socket ?? undefined, { type: "dismiss", when: "idle" });
      socket?.end();
      if (action !== "remove") continue;
      await rm(join(workerDirectories, assignment), { recursive: true, force: true });
      if (tagged.includes(assignment)) await workerTabs.close(assignment);
    }
  }

  return {
    transcriptFile,
    startEarly(launch, runStart) {
      const started = start(launch, NEVER);
      Promise.all([started, runStart])
        .then(([{ socket }, from]) => sendEarlySetup(socket, from, setup, agentFor))
        // If a run follows, it meets the same failure, and reports it.
        .catch(() => {});
      return early.add(launch, started);
    },
    async open(launch, receive, signal) {
      const { assignment, findOnly } = launch;
      const workerDirectory = join(workerDirectories, assignment);
      const startedEarly = await early.take(launch);
      const adopted = !startedEarly && existsSync(workerFiles(workerDirectory).socket);
      const { place, socket } =
        startedEarly ?? (await (adopted || findOnly ? find(assignment) : start(launch, signal)));
      const handle = createLocalHandle({
        id: assignment,
        workerDirectory,
        socket,
        adopted,
        setup,
        agentFor,
        receive,
        signal,
      });
      // A multiplexer may keep a dead program's tab, or put a shell in it.
      const departure = handle.departure.then((how) =>
        workerTabs.close(assignment).then(
          () => how,
          () => how,
        ),
      );
      return { ...handle, departure, adopted: adopted || findOnly, place };
    },
    async sweep(rules, signal) {
      await showLog();
      await sweepWorkers(rules.ownsWorker);
      if (namesIn(workerDirectories).length === 0) removeOtherBuilds(program);
      await pruneSnapshots(warmStore).catch(warn("caches.kept", {}));
      endedTickets = namesIn(workspaces).filter((ticket) => isSwept(ticket) && !rules.isLive(ticket));
      await removeCachesIfLow();
      for (const ticket of namesIn(workspaces)) {
        if (rules.keepsWorkspace(ticket) || !isSwept(ticket)) continue;
        signal.throwIfAborted();
        const bundle = join(directory, "saved", `${ticket}.bundle`);
        const onSaved = () => rules.onSaved?.(ticket, bundle);
        await retireWorkspace(join(workspaces, ticket), agent, bundle, signal, onSaved).catch(
          warn("workspace.kept", { ticket }),
        );
      }
    },
  };
}
