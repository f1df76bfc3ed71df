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
import { writeBundle } from "../messages.ts";
import { PACES, RelayConnection } from "../nostr/connection.ts";
import { KINDS } from "../nostr/events.ts";
import { startRelay } from "../nostr/relay.ts";
import { agentFor } from "./agent.ts";
import { TicketChannel } from "./channel.ts";
import { type HandleDeps, NO_GREETING, RemoteWorkerHandle } from "./handle.ts";
import type { LivenessTimeouts } from "./liveness.ts";
import { Keyring, Records, type TicketRecord } from "./records.ts";

/** Each is a process, with its own copy of the provider. */
const DEPLOYS_AT_ONCE = 16;
/** For so long after a worker has gone, a provider may still see it running and so start nothing. */
const STALE_MS = 15_000;
const GREETING_FRESH_MS = 3000;

export interface RemoteHostOptions
  extends Partial<LivenessTimeouts>,
    Partial<Pick<WorkerSetup, "prepare" | "graceMs">> {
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
  const [byTicket, byKey] = [new Map<string, TicketChannel>(), new Map<string, TicketChannel>()];
  const connection = new RelayConnection({
    url: relayListen ? `ws://${local}:${relayListen.port}` : relayUrl,
    key: keyring.ownerKey,
    paces: relayListen ? [] : [PACES.connection],
    ready: () => logger.info("relay.connected", { owner: keyring.owner }),
    event: (event) => byKey.get(event.pubkey)?.onEvent(event),
    refused: (reason) => logger.warn("relay.refused", { reason, owner: keyring.owner }),
  });
  connection.subscribe("link", { kinds: [KINDS.frame], "#p": [keyring.owner] });
  const limitDeploys = pLimit(DEPLOYS_AT_ONCE);
  const transcriptFile = (ticket: string) => join(directory, "transcripts", `${ticket}.jsonl`);
  mkdirSync(dirname(transcriptFile("any")), { recursive: true, mode: 0o700 });

  function addChannel(record: TicketRecord): TicketChannel {
    const channel = new TicketChannel(record, records, keyring, connection);
    byTicket.set(record.ticket, channel);
    byKey.set(record.pubkey, channel);
    return channel;
  }
  records.all().forEach(addChannel);

  async function deploy(channel: TicketChannel, launch: Launch, signal: AbortSignal): Promise<void> {
    const payload = agentFor(channel.record, launch, keyring, { url: relayUrl, isBuiltIn: Boolean(relayListen) });
    keyring.setAdmitted(channel.record.pubkey, true);
    const { agentId, sha256 } = await limitDeploys(() => deployAgent({ ...provider, signal }, payload, providerConfig));
    logger.info("worker.deployed", { ticket: launch.ticket, agentId, sha256 });
    channel.record.agentId = agentId;
    channel.save();
  }

  /** Deploys until a start greets, and gives its nonce. */
  async function launchWorker(channel: TicketChannel, launch: Launch, signal: AbortSignal): Promise<string> {
    for (let waited = 0; connection.readySince === null; waited += 50) {
      if (waited > greetingMs)
        throw new Error(
          `The relay ${relayUrl} cannot be used: ${connection.lastError}. The router's key is ${keyring.owner}.`,
        );
      await sleep(50, undefined, { signal });
    }
    if (channel.unclaimed && Date.now() - channel.unclaimed.at < GREETING_FRESH_MS) return channel.unclaimed.nonce;
    const done = new AbortController();
    const greeted = new Promise<string>((resolve) => {
      channel.listener = ({ nonce, isStopping }) => isStopping || resolve(nonce);
    });
    const deployTwice = async (): Promise<never> => {
      for (let deploys = 0; deploys < 2; ) {
        const mayBeStale = Date.now() - channel.vacatedAt < STALE_MS;
        await deploy(channel, launch, signal);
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
      channel.listener = null;
    });
  }

  function retire(channel: TicketChannel): void {
    const { ticket, pubkey } = channel.record;
    const work = records.checkpoint(ticket)?.work;
    mkdirSync(join(directory, "saved"), { recursive: true });
    if (work) writeBundle(join(directory, "saved", `${ticket}.bundle`), work);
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
      const channel = byTicket.get(ticket) ?? addChannel(records.create(ticket));
      const { record } = channel;
      if (!adopted || !record.worker) {
        record.worker = {
          assignment,
          nonce: await launchWorker(channel, launch, signal),
          received: 0,
          running: false,
          departure: null,
        };
        channel.unclaimed = null;
        channel.save();
      }
      const deps: HandleDeps = {
        records,
        silenceMs,
        greetingMs,
        transcriptFile: transcriptFile(ticket),
        setup: { agent, prepare, graceMs, parkedMs: 0, lingerMs: 0 },
        deploy: (until) => deploy(channel, launch, until),
        cloneToken: () => cloneToken(repoName),
        relaySince: () => connection.readySince,
        isDisconnected: () => relay?.isConnected(record.pubkey) === false,
      };
      const handle = new RemoteWorkerHandle(channel, record.worker, deps, receive, signal);
      const place = `${provider.id}:${record.agentId ?? record.pubkey.slice(0, 12)}`;
      return {
        adopted,
        place,
        departure: handle.departure,
        send: (seq, command) => handle.send(seq, command),
        dismiss: (when) => handle.dismiss(when),
      };
    },

    async sweep({ isLive, keepsWorkspace }) {
      for (const channel of [...byTicket.values()]) {
        const { record } = channel;
        try {
          if (record.nsec !== null && !isLive(record.ticket)) {
            keyring.setAdmitted(record.pubkey, false);
            record.nsec = null;
            channel.save();
          }
          if (!keepsWorkspace(record.ticket)) retire(channel);
        } catch (error) {
          logger.warn("workspace.kept", { ticket: record.ticket, error: messageOf(error) });
        }
      }
    },
  };
}
