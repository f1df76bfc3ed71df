import { mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Launch,
  type Logger,
  messageOf,
  silentLogger,
  type WorkerHandle,
  type WorkerHost,
} from "@superagent/engine";
import { checkConfig, deployAgent, type ProviderCall } from "@superagent/provider-protocol";
import type { WorkerSetup } from "@superagent/worker";
import pLimit from "p-limit";
import { writeParcel } from "../messages.ts";
import { PACES, RelayConnection } from "../nostr/connection.ts";
import { KINDS } from "../nostr/events.ts";
import { startRelay } from "../nostr/relay.ts";
import { agentFor } from "./agent.ts";
import { Attendance, NO_GREETING, type Surroundings } from "./attendance.ts";
import { Line } from "./line.ts";
import { Keyring, Records, type TicketRecord } from "./records.ts";
import type { Patience } from "./vigil.ts";

/** Each is a process, with its own copy of the provider. */
const DEPLOYS_AT_ONCE = 16;
/** For so long after a worker has gone, a provider may still see it running and so start nothing. */
const STALE_MS = 15_000;
const GREETING_FRESH_MS = 3000;

export interface RemoteHostOptions extends Partial<Patience>, Partial<Pick<WorkerSetup, "prepare" | "graceMs">> {
  provider: Omit<ProviderCall, "signal">;
  providerConfig: Record<string, unknown>;
  /** As workers see it. */
  relayUrl: string;
  /** Where the built-in relay listens. Without it, `relayUrl` is someone else's relay. */
  relayListen?: { host?: string; port: number };
  /** The built-in relay runs already, in the router beside which this host is tried. */
  relayIsRunning?: boolean;
  /** For records, checkpoints, transcripts and saved work. */
  directory: string;
  /** For the router's own key; `<directory>/relay` by default. */
  keysDirectory?: string;
  /** From `portableSettings`. */
  agent: WorkerSetup["agent"];
  /** A token that can read one repository and write nothing. Null clones with none. */
  cloneToken?(repoName: string): Promise<string | null>;
  logger?: Logger;
}

export interface RemoteHost extends WorkerHost {
  /** The router's public key, which a members-only relay must know. */
  owner: string;
  /** The router's own key. Workers' keys never leave the provider's gate. */
  secrets(): string[];
  close(): void;
}

/** Runs each ticket on a provider's substrate, which it never contacts: it calls `deploy`, and all else goes through the relay (M1). */
export async function createRemoteHost(options: RemoteHostOptions): Promise<RemoteHost> {
  const { directory, relayUrl, relayListen, provider, agent, logger = silentLogger } = options;
  const {
    prepare = null,
    graceMs = 30_000,
    silenceMs = 180_000,
    greetingMs = 30_000,
    cloneToken = async () => null,
  } = options;
  // No key is started again after its ticket, so a provider that knows this field may tidy up after it.
  const providerConfig = { prune_after_seconds: 3600, ...options.providerConfig };
  checkConfig(providerConfig);
  const keyring = new Keyring(options.keysDirectory ?? join(directory, "relay"));
  const records = new Records(join(directory, "remote"));
  const relay =
    relayListen && !options.relayIsRunning
      ? await startRelay({ ...relayListen, owner: keyring.owner, admits: (key) => keyring.admits(key) })
      : null;
  const local = /^(0\.0\.0\.0|::)?$/.test(relayListen?.host ?? "")
    ? "127.0.0.1"
    : relayListen?.host?.replace(/^.*:.*$/, "[$&]");
  const [byTicket, byKey] = [new Map<string, Line>(), new Map<string, Line>()];
  const connection = new RelayConnection({
    url: relayListen ? `ws://${local}:${relayListen.port}` : relayUrl,
    key: keyring.ownerKey,
    paces: relayListen ? [] : [PACES.connection],
    ready: () => logger.info("relay.connected", { owner: keyring.owner }),
    event: (event) => byKey.get(event.pubkey)?.heard(event),
    refused: (reason) => logger.warn("relay.refused", { reason, owner: keyring.owner }),
  });
  connection.subscribe("link", { kinds: [KINDS.frame], "#p": [keyring.owner] });
  const inTurn = pLimit(DEPLOYS_AT_ONCE);
  const transcriptFile = (ticket: string) => join(directory, "transcripts", `${ticket}.jsonl`);
  mkdirSync(dirname(transcriptFile("any")), { recursive: true, mode: 0o700 });

  function addLine(record: TicketRecord): Line {
    const line = new Line(record, records, keyring, connection);
    byTicket.set(record.ticket, line);
    byKey.set(record.pubkey, line);
    return line;
  }
  records.all().forEach(addLine);

  async function deploy(line: Line, launch: Launch, signal: AbortSignal): Promise<void> {
    const payload = agentFor(line.record, launch, keyring, { url: relayUrl, isBuiltIn: Boolean(relayListen) });
    keyring.setAdmitted(line.record.pubkey, true);
    const { agentId, sha256 } = await inTurn(() => deployAgent({ ...provider, signal }, payload, providerConfig));
    logger.info("worker.deployed", { ticket: launch.ticket, agentId, sha256 });
    line.record.agentId = agentId;
    line.save();
  }

  /** Deploys until a start greets, and gives its nonce. */
  async function launchWorker(line: Line, launch: Launch, signal: AbortSignal): Promise<string> {
    for (let waited = 0; connection.readySince === null; waited += 50) {
      if (waited > greetingMs)
        throw new Error(
          `The relay ${relayUrl} cannot be used: ${connection.lastError}. The router's key is ${keyring.owner}.`,
        );
      await sleep(50, undefined, { signal });
    }
    if (line.unclaimed && Date.now() - line.unclaimed.at < GREETING_FRESH_MS) return line.unclaimed.nonce;
    const done = new AbortController();
    const greeted = new Promise<string>((resolve) => {
      line.listener = ({ nonce, isStopping }) => isStopping || resolve(nonce);
    });
    const deployTwice = async (): Promise<never> => {
      for (let deploys = 0; deploys < 2; ) {
        const mayBeStale = Date.now() - line.vacatedAt < STALE_MS;
        await deploy(line, launch, signal);
        if (!mayBeStale) deploys++;
        // Only time on a working relay counts.
        for (let waited = 0; waited < (mayBeStale ? 2000 : greetingMs); waited += connection.readySince ? 500 : 0) {
          await sleep(500, undefined, { signal: done.signal });
          signal.throwIfAborted();
        }
      }
      throw new Error(NO_GREETING);
    };
    // A worker can greet before its provider has seen it run.
    return Promise.race([greeted, deployTwice()]).finally(() => {
      done.abort();
      line.listener = null;
    });
  }

  function retire(line: Line): void {
    const { ticket, pubkey } = line.record;
    const work = records.checkpoint(ticket)?.work;
    mkdirSync(join(directory, "saved"), { recursive: true });
    if (work) writeParcel(join(directory, "saved", `${ticket}.bundle`), work);
    rmSync(records.folder(ticket), { recursive: true, force: true });
    byTicket.delete(ticket);
    byKey.delete(pubkey);
  }

  return {
    owner: keyring.owner,
    transcriptFile,
    secrets: () => [Buffer.from(keyring.ownerKey).toString("hex")],
    close() {
      void connection.close();
      relay?.close();
    },

    async open(launch, receive, signal): Promise<WorkerHandle> {
      const { ticket, assignment, findOnly, repoName } = launch;
      const adopted = byTicket.get(ticket)?.record.worker?.assignment === assignment;
      if (findOnly && !adopted) {
        const departure = Promise.resolve({ kind: "crashed", error: "There is no record of the worker." } as const);
        return { adopted, departure, place: provider.id, send: async () => {}, dismiss: async () => {} };
      }
      const line = byTicket.get(ticket) ?? addLine(records.create(ticket));
      const { record } = line;
      if (!adopted || !record.worker) {
        record.worker = {
          assignment,
          nonce: await launchWorker(line, launch, signal),
          received: 0,
          running: false,
          departure: null,
        };
        line.unclaimed = null;
        line.save();
      }
      const around: Surroundings = {
        records,
        silenceMs,
        greetingMs,
        transcriptFile: transcriptFile(ticket),
        setup: { agent, prepare, graceMs, parkedMs: 0, lingerMs: 0 },
        deploy: (until) => deploy(line, launch, until),
        cloneToken: () => cloneToken(repoName),
        relaySince: () => connection.readySince,
        isDisconnected: () => relay?.isConnected(record.pubkey) === false,
      };
      const attendance = new Attendance(line, record.worker, around, receive, signal);
      const place = `${provider.id}:${record.agentId ?? record.pubkey.slice(0, 12)}`;
      return {
        adopted,
        place,
        departure: attendance.departure,
        send: (seq, command) => attendance.send(seq, command),
        dismiss: (when) => attendance.dismiss(when),
      };
    },

    async sweep({ isLive, keepsWorkspace }) {
      for (const line of [...byTicket.values()]) {
        const { record } = line;
        try {
          if (record.nsec !== null && !isLive(record.ticket)) {
            keyring.setAdmitted(record.pubkey, false);
            record.nsec = null;
            line.save();
          }
          if (!keepsWorkspace(record.ticket)) retire(line);
        } catch (error) {
          logger.warn("workspace.kept", { ticket: record.ticket, error: messageOf(error) });
        }
      }
    },
  };
}
