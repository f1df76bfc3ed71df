import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Launch, type Logger, silentLogger, type WorkerHandle, type WorkerHost } from "@superagent/engine";
import { deployAgent, type ProviderCall } from "@superagent/provider-protocol";
import { type AgentFor, replaceIfOutdated, type WorkerSetup } from "@superagent/worker";
import { type Connect, connectToRelay, PACES, type SocketOptions } from "../nostr/connection.ts";
import { KINDS } from "../nostr/events.ts";
import { startRelay } from "../nostr/relay.ts";
import { Capacity } from "./capacity.ts";
import type { TicketChannel } from "./channel.ts";
import { Channels } from "./channels.ts";
import { Deployer } from "./deployer.ts";
import { type HandleDeps, RemoteWorkerHandle } from "./handle.ts";
import { Keyring } from "./keyring.ts";
import { launchWorker } from "./launch.ts";
import type { LivenessTimeouts } from "./liveness.ts";
import { Records, type WorkerRecord } from "./records.ts";
import { sweep } from "./sweep.ts";

export interface RemoteHostOptions
  extends Partial<LivenessTimeouts>,
    Partial<Pick<WorkerSetup, "prepare" | "graceMs">> {
  /** Its `PATH` must also hold git. */
  provider: Omit<ProviderCall, "signal">;
  providerConfig: Record<string, unknown>;
  /** As workers see it. */
  relayUrl: string;
  /** Where the built-in relay listens. Without it, `relayUrl` is someone else's relay. */
  relayListen?: { host?: string; port: number };
  /** For the router's own connection to someone else's relay. */
  relaySocket?: SocketOptions;
  /** The built-in relay runs already, in the router beside which this host is tried. */
  relayIsRunning?: boolean;
  /** For records, checkpoints, transcripts and saved work. */
  directory: string;
  /** Another host's `<directory>/relay`, to try this one with that one's key. */
  keysDirectory?: string;
  /** From `portableSettings`. */
  agent: WorkerSetup["agent"];
  /** Without it, `agent` serves every repository. */
  agentFor?: AgentFor;
  /** A token that can read one repository and write nothing. Null clones with none. */
  cloneToken?(repoName: string, repoId?: string): Promise<string | null>;
  logger?: Logger;
}

export interface RemoteHost extends WorkerHost {
  /** The router's public key, which a members-only relay must know. */
  owner: string;
  /** The router's own key. Workers' keys go only to the provider, whose output is redacted. */
  secrets(): string[];
  close(): void;
}

function localUrl({ host = "", port }: { host?: string; port: number }): string {
  return `ws://${/^(0\.0\.0\.0|::)?$/.test(host) ? "127.0.0.1" : host.replace(/^.*:.*$/, "[$&]")}:${port}`;
}

/** Runs each ticket on a provider's substrate, which it never contacts: it calls `deploy`, and all else goes through the relay (M1). */
export function createRemoteHost(options: RemoteHostOptions): Promise<RemoteHost> {
  return createHostOn({ connect: connectToRelay, deployAgent }, options);
}

/** The same, with the way to the relay and to the provider given. */
export async function createHostOn(
  outside: { connect: Connect; deployAgent: typeof deployAgent },
  options: RemoteHostOptions,
): Promise<RemoteHost> {
  const directory = resolve(options.directory);
  const { relayUrl, relayListen, provider, providerConfig, agent, logger = silentLogger } = options;
  const { silenceMs = 180_000, greetingMs = 30_000, orphanMs = 72 * 3_600_000 } = options;
  const { prepare = null, graceMs = 30_000, cloneToken = async () => null } = options;
  const ownKeys = join(directory, "relay");
  const keys = resolve(options.keysDirectory ?? ownKeys);
  const keyring = new Keyring(keys);
  const { owner } = keyring;
  const terms = { relayUrl, isRelayBuiltIn: Boolean(relayListen), silenceMs, orphanMs };
  const deployer = new Deployer({ provider, providerConfig, terms, keyring, logger, deployAgent: outside.deployAgent });
  const relay =
    relayListen && !options.relayIsRunning
      ? await startRelay({ ...relayListen, owner, admits: (key) => keyring.admits(key) })
      : null;
  const connection = outside.connect({
    url: relayListen ? localUrl(relayListen) : relayUrl,
    socket: options.relaySocket,
    key: keyring.ownerKey,
    paces: relayListen ? [] : [PACES.connection],
    logger,
    ready: () => logger.info("relay.connected", { owner }),
    event: (event) => channels.onEvent(event),
    refused: (reason) => logger.warn("relay.refused", { reason, owner }),
  });
  const records = new Records(join(directory, "remote"));
  const savedDirectory = join(directory, "saved");
  const channels = new Channels({ records, keyring, connection, savedDirectory, PATH: provider.env.PATH, logger });
  // A host that borrows another's keys has none of that one's records.
  channels.load(keys === ownKeys);
  connection.subscribe("link", { kinds: [KINDS.frame], "#p": [owner] });
  const capacity = new Capacity();
  const unreadableCheckpoints = new Set<string>();
  const transcripts = join(directory, "transcripts");
  const transcriptFile = (ticket: string) => join(transcripts, `${ticket}.jsonl`);
  mkdirSync(transcripts, { recursive: true, mode: 0o700 });

  async function start(channel: TicketChannel, launch: Launch, signal: AbortSignal): Promise<WorkerRecord> {
    // No worker is started that would begin afresh, and so overwrite a checkpoint that cannot be read.
    unreadableCheckpoints.add(launch.ticket);
    channel.checkpoints.current();
    unreadableCheckpoints.delete(launch.ticket);
    const deps = {
      channel,
      connection,
      capacity,
      greetingMs,
      image: typeof providerConfig.image === "string" ? `The image ${providerConfig.image}` : "The provider's worker",
      relayError: () =>
        new Error(`The relay ${relayUrl} cannot be used: ${connection.lastError}. The router's key is ${owner}.`),
      // A cancelled launch lets its deploy end, so as to learn whether an instance is left waiting.
      deploy: () => deployer.deploy(channel, launch, signal),
      onDelay: launch.onDelay ?? (() => {}),
    };
    const stop = AbortSignal.any([signal, launch.cancelled ?? signal]);
    const { startNonce: nonce, hostname } = await launchWorker(deps, stop);
    const { assignment } = launch;
    channel.record.worker = {
      assignment,
      nonce,
      hostname,
      received: 0,
      running: false,
      runCommand: 0,
      isWaking: false,
      departure: null,
    };
    channel.save();
    return channel.record.worker;
  }

  return {
    owner,
    transcriptFile,
    secrets: () => [Buffer.from(keyring.ownerKey).toString("hex")],
    sweep: (rules, signal = new AbortController().signal) =>
      sweep(rules, { records, channels, deployer, logger, unreadableCheckpoints }, signal),
    close() {
      void connection.close();
      relay?.close();
    },

    async open(launch, receive, signal): Promise<WorkerHandle> {
      const { ticket, assignment, findOnly, repoName } = launch;
      const known = channels.find(ticket)?.record.worker;
      const adopted = known?.assignment === assignment;
      if (findOnly && !adopted) {
        const error = "The router has no record of the worker, so its unpublished work may be lost.";
        const departure = Promise.resolve({ kind: "crashed", error } as const);
        return { adopted, departure, place: provider.id, send: async () => {}, dismiss: async () => {} };
      }
      const channel = channels.findOrCreate(ticket);
      const worker = adopted ? known : await start(channel, launch, signal);
      const deps: HandleDeps = {
        silenceMs,
        greetingMs,
        orphanMs,
        receive,
        transcriptFile: transcriptFile(ticket),
        setup: { agent, prepare, graceMs, parkedMs: 0, lingerMs: 0 },
        agentFor: options.agentFor,
        deploy: () => deployer.deploy(channel, launch, signal),
        cloneToken: () => cloneToken(repoName, launch.repo),
        relaySince: () => connection.readySince,
        isDisconnected: () => relay?.isConnected(channel.record.pubkey) === false,
        onDelay: launch.onDelay ?? (() => {}),
      };
      const remote = new RemoteWorkerHandle(channel, worker, deps, signal);
      capacity.add(remote);
      const handle: WorkerHandle = {
        adopted,
        // A worker often greets before its deploy has returned the provider's name for it.
        place: [provider.id, channel.record.agentId ?? worker.hostname].filter(Boolean).join(":"),
        departure: remote.departure,
        send: (seq, command) => remote.send(seq, command),
        dismiss: (when) => remote.dismiss(when),
      };
      // A fresh worker has named its version in its greeting.
      return adopted ? replaceIfOutdated(handle, remote.endpoint) : handle;
    },
  };
}
