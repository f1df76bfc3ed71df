import { type AgentListener, type AgentSession, startAgent, watchSecrets } from "@superagent/agents";
import {
  type Checkout,
  type Departure,
  messageOf,
  type RunOutcome,
  redact,
  redactAll,
  type TranscriptEntry,
  type Usage,
  type WorkerCommand,
  type WorkerEvent,
} from "@superagent/engine";
import { brief } from "./brief.ts";
import { Conversation } from "./conversation.ts";
import type { ToWorker, WorkerSetup } from "./link/messages.ts";
import { killStrays, MARK } from "./strays.ts";
import { TooLarge, Workspace } from "./workspace/workspace.ts";

const LONGEST_ENTRY = 20_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const AGENT_START_MS = 5 * 60_000;
/** Until the first command brings the real one. */
const DEFAULT_WAIT = { parkedMs: 30 * 60_000, graceMs: 30_000, lingerMs: 0 };

export interface WorkerOptions {
  /** Marks its processes. */
  id: string;
  /** The ticket's own directory. */
  directory: string;
  /** Variables for a terminal that a person can use; null without one. */
  terminal: Record<string, string> | null;
  /** How long spending is gathered before it is reported. */
  progressMs: number;
  emit(event: WorkerEvent): void | Promise<void>;
  transcript(entry: TranscriptEntry): void;
  /** For an unfenced worker on another machine: fetches a checkout's commits, and gives the checkout as it is there. */
  fetch?(checkout: Checkout, signal: AbortSignal): Promise<Checkout>;
  /** Puts back what an earlier worker on another machine had. `work` fills a new workspace, and returns news for the agent. */
  restore?: { conversation(): void; work(workspace: Workspace): Promise<string> };
  /** In place of the setup's. */
  parkedMs?: number;
  /** While true, it is not idle. */
  isBusy?(): boolean;
}

/** Owns one ticket's workspace and agent. It knows no transport: commands come in, and events go out. */
export class Worker {
  /** Resolves once none of its processes is left. */
  readonly departure: Promise<Departure>;
  workspace: Workspace | undefined;
  private depart: (departure: Departure) => void = () => {};
  private readonly life = new AbortController();
  private readonly conversation: Conversation;
  private setup: WorkerSetup | undefined;
  private secrets: () => string[] = () => [];
  private agent: AgentSession | undefined;
  private run: { number: number | null; since: number } | null = null;
  private queue: Promise<void> = Promise.resolve();
  private queued = 0;
  private unreported: Usage | null = null;
  private isFinished = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly options: WorkerOptions) {
    this.conversation = new Conversation(options.directory);
    this.departure = new Promise<Departure>((resolve) => {
      this.depart = resolve;
    }).then((departure) => this.close(departure));
    this.watchIdleness();
  }

  get isRunning(): boolean {
    return this.run !== null;
  }

  private get waits(): typeof DEFAULT_WAIT {
    return this.setup ?? DEFAULT_WAIT;
  }

  take({ command, setup }: ToWorker): void {
    if (setup && !this.setup) {
      const env = { ...setup.agent.env, ...this.options.terminal, [MARK]: this.options.id };
      this.setup = { ...setup, agent: { ...setup.agent, env } };
      this.secrets = watchSecrets(setup.agent);
    }
    this.inTurn(() => this.obey(command));
  }

  dismiss(when: "now" | "idle"): void {
    if (when === "now") this.leave({ kind: "left" });
    else if (!this.isFinished) {
      this.isFinished = true;
      this.watchIdleness();
    }
  }

  leave(departure: Departure): void {
    this.depart(departure);
    this.life.abort();
  }

  /** Commands, and the ends of runs, take effect one at a time and in order. */
  inTurn(task: () => Promise<void>): void {
    this.queued++;
    this.queue = this.queue
      .then(() => (this.life.signal.aborted ? undefined : task()))
      .catch((error: unknown) => this.leave({ kind: this.agent ? "crashed" : "failed", error: messageOf(error) }))
      .finally(() => this.queued--);
  }

  private watchIdleness(): void {
    clearTimeout(this.timer);
    if (this.life.signal.aborted) return;
    const { parkedMs = this.waits.parkedMs, terminal } = this.options;
    const wait = this.isFinished ? (terminal ? this.waits.lingerMs : 0) : Math.min(parkedMs, LONGEST_TIMER_MS);
    const look = () => {
      if (this.run || this.queued > 0 || this.options.isBusy?.()) this.timer = setTimeout(look, Math.max(wait, 100));
      else this.leave({ kind: "left" });
    };
    this.timer = setTimeout(look, wait);
  }

  private async obey(command: WorkerCommand): Promise<void> {
    if (command.type === "run") await this.begin(command);
    else if (!this.run) return;
    else if (command.type === "steer") {
      const prompt = this.conversation.news(command.messages);
      if (prompt) this.agent?.steer(prompt);
      if (prompt) this.note("prompt", prompt.text);
    } else {
      const { run } = this;
      this.agent?.interrupt();
      setTimeout(() => {
        if (this.run !== run) return;
        // An agent that will not stop is ended, so that the limit holds.
        this.settled({ kind: "interrupted" });
        this.inTurn(async () => this.leave({ kind: "left" }));
      }, this.waits.graceMs).unref();
    }
  }

  private async begin({ run, checkout, messages }: Extract<WorkerCommand, { type: "run" }>): Promise<void> {
    const { setup, options, conversation } = this;
    if (!setup) throw new Error("The worker was given no setup.");
    const workspace = this.workspace ?? new Workspace(options.directory, setup.agent, checkout, this.life.signal);
    if (!workspace.exists) options.restore?.conversation();
    const filled = this.fill(workspace, checkout, setup);
    // `PREPARE` may be what the agent needs in order to start.
    if (setup.prepare) await filled;
    const [preamble, agent] = await Promise.all([filled, this.agent ?? this.start(workspace, filled, setup)]);
    if (conversation.read === 0) preamble.unshift(brief(checkout, setup.agent));
    const prompt = conversation.opening(messages, ...preamble);
    this.run = { number: run, since: this.run?.since ?? Date.now() };
    this.note("prompt", prompt.text);
    agent.run(prompt);
  }

  /** Returns news for the agent. */
  private async fill(workspace: Workspace, given: Checkout, { prepare }: WorkerSetup): Promise<string[]> {
    const { fetch, restore } = this.options;
    const isNew = !workspace.exists;
    const news = [await workspace.update((await fetch?.(given, this.life.signal)) ?? given)];
    if (isNew && restore) news.push(await restore.work(workspace));
    if (prepare) await workspace.prepare(prepare);
    this.workspace = workspace;
    return news;
  }

  private async start({ site }: Workspace, filled: Promise<unknown>, setup: WorkerSetup): Promise<AgentSession> {
    const tooSlow = new AbortController();
    const startClock = () => setTimeout(() => tooSlow.abort(), AGENT_START_MS).unref();
    filled.then(startClock, () => {});
    this.agent = await startAgent({
      settings: setup.agent,
      site,
      filled,
      interactive: this.options.terminal !== null,
      listener: this.listener(),
      signal: AbortSignal.any([this.life.signal, tooSlow.signal]),
    });
    this.agent.exited.then((error) => this.inTurn(async () => this.leave({ kind: "crashed", error })));
    if (!this.agent.continued) this.conversation.had(0);
    return this.agent;
  }

  private listener(): AgentListener {
    return {
      resumed: () => {
        this.run ??= { number: null, since: Date.now() };
        this.inTurn(async () => this.options.emit({ type: "resumed" }));
      },
      had: (seq) => this.conversation.had(seq),
      spent: ({ cost, tokens }) => {
        if (!this.unreported) setTimeout(() => this.reportSpending(), this.options.progressMs).unref();
        const before = this.unreported ?? { cost: null, tokens: 0 };
        this.unreported = {
          cost: cost === null ? before.cost : (before.cost ?? 0) + cost,
          tokens: before.tokens + tokens,
        };
      },
      transcript: ({ role, text }) => this.note(role, text),
      settled: (outcome) => this.settled(outcome),
    };
  }

  private note(role: TranscriptEntry["role"], text: string): void {
    const safe = redact(text, this.secrets());
    this.options.transcript({
      at: Date.now(),
      role,
      text: safe.length > LONGEST_ENTRY ? `${safe.slice(0, LONGEST_ENTRY)}…` : safe,
    });
  }

  private reportSpending(): void {
    if (this.unreported) void this.options.emit({ type: "progress", usage: this.unreported });
    this.unreported = null;
  }

  private settled(outcome: RunOutcome): void {
    const { run, conversation } = this;
    if (!run) return;
    this.run = null;
    conversation.runEnded();
    const event = {
      type: "settled",
      run: run.number,
      read: conversation.read,
      ms: Math.max(0, Date.now() - run.since),
    } as const;
    this.inTurn(async () => {
      const complete = await this.withWork(outcome);
      this.note(
        "note",
        complete.kind === "report"
          ? `Reported ${complete.report.status}: ${complete.report.summary}`
          : `The run ended: ${"error" in complete ? complete.error : complete.kind}`,
      );
      this.reportSpending();
      await this.options.emit(redactAll({ ...event, outcome: complete }, this.secrets()));
      this.watchIdleness();
    });
  }

  private async withWork(outcome: RunOutcome): Promise<RunOutcome> {
    if (outcome.kind !== "report" || outcome.report.status !== "ready") return outcome;
    try {
      return { ...outcome, work: await this.workspace?.collect() };
    } catch (error) {
      this.life.signal.throwIfAborted();
      return {
        kind: "error",
        error: error instanceof TooLarge ? error.message : `Its commits cannot be read: ${messageOf(error)}`,
      };
    }
  }

  private async close(departure: Departure): Promise<Departure> {
    clearTimeout(this.timer);
    await this.queue;
    await this.agent?.close(Math.min(this.waits.graceMs / 2, 5000));
    await killStrays(this.options.id);
    this.reportSpending();
    return redactAll(departure, this.secrets());
  }
}
