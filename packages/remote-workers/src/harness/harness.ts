import { join } from "node:path";
import { type Checkout, type Departure, type Logger, messageOf } from "@superagent/engine";
import { checkCommand, LINK_VERSION, Worker, type WorkerOptions, type WorkerSetup } from "@superagent/worker";
import { CHUNK_BYTES, mayFetch, type ToRemote, toRemoteSchema, unpack } from "../messages.ts";
import { type Connect, connectToRelay } from "../nostr/connection.ts";
import { pause } from "../pause.ts";
import { Checkpoints } from "./checkpoints.ts";
import type { LaunchEnvironment } from "./launch-environment.ts";
import { fetchMirror } from "./mirror.ts";
import { Outbox } from "./outbox.ts";
import { Transfer } from "./transfer.ts";
import { Uplink } from "./uplink.ts";

const COMMIT_POLL_MS = 1000;
/** How long spending and the transcript are gathered. Each message costs the router one of a shared relay's few events. */
const BATCH_MS = { builtIn: 3000, paced: 10_000 };
/** Of the 60 s that Kubernetes allows, the rest is kept for going offline (L-13). */
const SHUTDOWN_MS = 45_000;
const DEPARTURE_ACK_MS = 5000;
const FRESH_CLONE =
  "You are on a new machine, and no earlier work on this ticket was saved: the workspace is a fresh clone.";

interface HarnessOptions {
  home: string;
  logger: Logger;
  /** Aborts when the substrate asks it to stop. */
  terminate: AbortSignal;
  connect?: Connect;
  createWorker?(options: WorkerOptions): Worker;
}

/** A worker on another machine, as a Buzz harness. */
export class Harness {
  private readonly uplink: Uplink;
  private readonly outbox: Outbox;
  private readonly worker: Worker;
  private readonly directory: string;
  private readonly batchMs: number;
  /** Aborts when it may save no longer. */
  private readonly outOfTime = new AbortController();
  private agent: WorkerSetup["agent"] | undefined;
  private cloneToken: string | null | undefined;
  private firstRun: number | undefined;
  /** Commands wait here while the checkpoint is fetched. */
  private commands = Promise.resolve();
  private waitingCommands = 0;

  constructor(
    private readonly launch: LaunchEnvironment,
    private readonly options: HarnessOptions,
  ) {
    const { home, logger, terminate, connect = connectToRelay, createWorker = (all) => new Worker(all) } = options;
    logger.info("worker.started", { nonce: launch.nonce, relay: new URL(launch.relayUrl).host, link: LINK_VERSION });
    this.directory = join(home, "ticket");
    this.batchMs = launch.isPaced ? BATCH_MS.paced : BATCH_MS.builtIn;
    const listener = {
      message: (text: string, version: number) => this.onMessage(text, version),
      dismissed: (when: "now" | "idle") => {
        if (when === "now" && this.outbox.checkpoints) this.outbox.checkpoints.mustConfirm = true;
        this.worker.dismiss(when);
      },
      shutdown: () => this.stop("its owner has sent !shutdown", { kind: "left" }, SHUTDOWN_MS),
      abandoned: (reason: string) => this.stop(reason, { kind: "left" }, 0),
    };
    this.uplink = new Uplink(launch, listener, logger, connect);
    this.outbox = new Outbox(this.uplink, logger);
    this.worker = createWorker({
      id: launch.nonce,
      directory: this.directory,
      terminal: null,
      progressMs: this.batchMs,
      parkedMs: launch.idleMs,
      emit: (event) => this.outbox.emit(event),
      transcript: (entry) => this.outbox.transcript(entry),
      isBusy: () => !this.outbox.isIdle || this.waitingCommands > 0,
      fetch: (checkout, signal) => this.fetch(checkout, signal),
      restore: async (workspace, checkout, signal) =>
        (await this.outbox.checkpoints?.restore(workspace, checkout, (older) => this.fetch(older, signal))) ||
        (this.firstRun === 1 ? "" : FRESH_CLONE),
      exportCommits: async (file, range) => (await this.outbox.checkpoints?.listObjects(file, range)) ?? 0,
    });
    const error = "It was told to stop from outside: its Pod was deleted or evicted.";
    terminate.addEventListener("abort", () => this.stop("it got a signal", { kind: "crashed", error }, SHUTDOWN_MS));
  }

  private fetch(checkout: Checkout, signal: AbortSignal): Promise<Checkout> {
    return fetchMirror(checkout, join(this.options.home, "mirror.git"), this.cloneToken, this.launch.machine, signal);
  }

  private stop(reason: string, departure: Departure, saveMs: number): void {
    if (this.outOfTime.signal.aborted) return;
    this.options.logger.info("worker.stopping", { reason });
    this.worker.leave(departure);
    if (saveMs === 0) this.outOfTime.abort();
    else void pause(saveMs, this.outOfTime.signal).then(() => this.outOfTime.abort());
  }

  private onMessage(text: string, version: number): void {
    const checked = checkCommand(toRemoteSchema, unpack(text), version);
    if ("error" in checked) {
      this.worker.refuse(checked.error);
      return;
    }
    this.waitingCommands++;
    this.commands = this.commands
      .then(() => this.execute(checked.message))
      .catch((failure: unknown) =>
        this.worker.leave({ kind: "failed", error: `It cannot restore the checkpoint: ${messageOf(failure)}` }),
      )
      .finally(() => this.waitingCommands--);
  }

  private async execute({ command, setup, checkpoint, cloneToken }: ToRemote): Promise<void> {
    const { launch, outbox, directory } = this;
    const { home, logger } = this.options;
    const agent = setup && {
      ...setup.agent,
      home: join(home, "agents"),
      env: { ...launch.machine, ...setup.agent.env },
    };
    if (agent && !this.agent) {
      this.agent = agent;
      const transfer = new Transfer(this.uplink, launch.isPaced ? CHUNK_BYTES.inline : CHUNK_BYTES.attached);
      const checkpoints = new Checkpoints({
        home,
        directory,
        agent,
        transfer,
        logger,
        checkout: () => this.worker.workspace?.checkout,
      });
      outbox.checkpoints = checkpoints;
      if (checkpoint) await outbox.inOrder(() => checkpoints.download(checkpoint));
    }
    if (mayFetch(command)) this.cloneToken = cloneToken;
    if (command.type === "run") {
      this.firstRun ??= command.run;
      logger.info("run.started", { run: command.run, repo: command.checkout.repoName });
    }
    this.worker.take({ command, setup: setup && agent && { ...setup, agent } });
  }

  /** Resolves when it has left, with its exit code: 0 for every intended stop (L-14). */
  async run(): Promise<number> {
    const { worker, outbox, uplink, outOfTime } = this;
    const { logger, terminate } = this.options;
    const timers = [
      setInterval(() => uplink.isLinkIdle && outbox.flush(), this.batchMs),
      setInterval(() => worker.isRunning && outbox.saveIfDue(), COMMIT_POLL_MS),
    ];
    const timeIsUp = new Promise((resolve) => outOfTime.signal.addEventListener("abort", resolve));
    const departure = await worker.departure;
    for (const timer of timers) clearInterval(timer);
    logger.info("worker.leaving", departure);
    if (uplink.hasRouter && !outOfTime.signal.aborted) await Promise.race([this.saveAndDepart(departure), timeIsUp]);
    outOfTime.abort();
    await uplink.goOffline();
    const code = departure.kind === "left" || terminate.aborted ? 0 : 1;
    logger.info("worker.stopped", { code });
    return code;
  }

  private async saveAndDepart(departure: Departure): Promise<void> {
    const { signal } = this.outOfTime;
    await this.outbox.drain();
    const told = this.uplink.send({ departure });
    // With all saved, a router that is away loses nothing by learning only later that a worker has left.
    await (departure.kind === "left" ? Promise.race([told, pause(DEPARTURE_ACK_MS, signal)]) : told);
  }
}
