import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import type { Socket } from "node:net";
import { dirname, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Launch, type Logger, messageOf, silentLogger, type WorkerHost } from "@superagent/engine";
import {
  callPost,
  holdLocally,
  lastWords,
  type Orders,
  postFiles,
  retireWorkspace,
  type WorkerSetup,
  workerProgram,
  writeFrame,
} from "@superagent/worker";
import { sweepRule } from "./sweep-rule.ts";
import type { Tabs } from "./tabs.ts";

const START_LIMIT_MS = 60_000;
const LONGEST_LABEL = 60;
/** The folder of workspaces may be one that the operator also uses for other things. */
const OWNER_FILE = "superagent-owner";

export interface LocalHostOptions extends Partial<Omit<WorkerSetup, "agent">> {
  tabs: Tabs;
  /** For workers' posts, transcripts and saved work. */
  directory: string;
  /** `<directory>/work` by default. */
  workspaces?: string;
  agent: WorkerSetup["agent"];
  /** A file to follow in a tab named `engine log`. */
  logFile?: string;
  logger?: Logger;
}

/** Several routers may share one session, so a tag begins with whose it is. */
export function tabTag(directory: string, assignment: string): string {
  return `${createHash("sha256").update(resolve(directory)).digest("hex").slice(0, 8)}-${assignment}`;
}

function namesIn(directory: string): string[] {
  return existsSync(directory) ? readdirSync(directory) : [];
}

/** Runs workers on this machine, in tabs or headless. */
export function createLocalHost(options: LocalHostOptions): WorkerHost {
  const { tabs, agent, logFile, logger = silentLogger } = options;
  const { prepare = null, graceMs = 30_000, parkedMs = 30 * 60_000, lingerMs = 10 * 60_000 } = options;
  const setup = { agent, prepare, graceMs, parkedMs, lingerMs };
  const directory = resolve(options.directory);
  const workspaces = resolve(options.workspaces ?? join(directory, "work"));
  const posts = join(directory, "workers");
  const transcriptFile = (ticket: string) => join(directory, "transcripts", `${ticket}.jsonl`);
  const ours = tabTag(directory, "");
  const warn = (event: string, fields: object) => (error: unknown) =>
    logger.warn(event, { ...fields, error: messageOf(error) });
  let logTab: Promise<void> = Promise.resolve();

  function showLog(): Promise<void> {
    logTab = logTab
      .then(async () => {
        if (!logFile || tabs.name === "headless" || (await tabs.list()).some(({ tag }) => tag === `${ours}log`)) return;
        await tabs.open({
          label: "engine log",
          tag: `${ours}log`,
          argv: ["tail", "-n", "100", "-F", logFile],
          cwd: directory,
        });
      })
      .catch(warn("tab.failed", {}));
    return logTab;
  }

  async function closeTabs(assignment: string): Promise<void> {
    for (const { id, tag } of await tabs.list()) if (tag === ours + assignment) await tabs.close(id);
  }

  async function start(
    { ticket, assignment, label }: Launch,
    post: string,
    signal: AbortSignal,
  ): Promise<Socket | null> {
    const orders: Orders = {
      id: assignment,
      directory: join(workspaces, ticket),
      transcript: transcriptFile(ticket),
      interactive: tabs.name !== "headless",
    };
    for (const folder of [post, orders.directory, dirname(orders.transcript)])
      mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(join(orders.directory, `${OWNER_FILE}-${ours}`), "");
    const files = postFiles(post);
    writeFileSync(`${files.orders}.new`, JSON.stringify(orders));
    renameSync(`${files.orders}.new`, files.orders);
    const plain = [...label.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " ")].slice(0, LONGEST_LABEL).join("");
    await tabs.open({
      label: plain,
      tag: ours + assignment,
      argv: [process.execPath, workerProgram, post],
      cwd: directory,
    });
    void showLog();
    for (const began = Date.now(); !existsSync(files.pid); await setTimeout(5, undefined, { signal })) {
      const words = lastWords(post);
      // Of two that were started for one post, the second says this and ends.
      if ((words && !words.includes("EADDRINUSE")) || Date.now() - began > START_LIMIT_MS)
        throw new Error(`The worker's process did not start. ${words}`);
    }
    return callPost(post);
  }

  async function sweepWorkers(ownsWorker: (assignment: string) => boolean): Promise<void> {
    const listed = await tabs.list().catch(warn("tab.failed", {}));
    const tagged = (listed ?? []).flatMap(({ tag }) =>
      tag.startsWith(ours) && tag !== `${ours}log` ? tag.slice(ours.length) : [],
    );
    for (const assignment of new Set([...namesIn(posts), ...tagged])) {
      const owned = ownsWorker(assignment);
      const socket = owned ? null : await callPost(join(posts, assignment));
      const action = sweepRule({ owned, alive: socket !== null });
      if (action === "dismiss") writeFrame(socket ?? undefined, { type: "dismiss", when: "idle" });
      socket?.end();
      if (action !== "remove") continue;
      await rm(join(posts, assignment), { recursive: true, force: true });
      if (tagged.includes(assignment)) await closeTabs(assignment);
    }
  }

  return {
    transcriptFile,
    async open(launch, receive, signal) {
      const { assignment, findOnly } = launch;
      const post = join(posts, assignment);
      const adopted = existsSync(postFiles(post).socket);
      const socket = adopted || findOnly ? await callPost(post) : await start(launch, post, signal);
      const handle = holdLocally({ id: assignment, post, socket, setup, receive, signal });
      // A multiplexer may keep a dead program's tab, or put a shell in it.
      const departure = handle.departure.then((how) =>
        closeTabs(assignment).then(
          () => how,
          () => how,
        ),
      );
      return { ...handle, departure, adopted: adopted || findOnly, place: tabs.name };
    },
    async sweep(rules, signal) {
      await showLog();
      await sweepWorkers(rules.ownsWorker);
      for (const ticket of namesIn(workspaces)) {
        if (rules.keepsWorkspace(ticket) || !existsSync(join(workspaces, ticket, `${OWNER_FILE}-${ours}`))) continue;
        signal.throwIfAborted();
        await retireWorkspace(
          join(workspaces, ticket),
          agent,
          join(directory, "saved", `${ticket}.bundle`),
          signal,
        ).catch(warn("workspace.kept", { ticket }));
      }
    },
  };
}
