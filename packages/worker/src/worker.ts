import { EventEmitter, once } from "node:events";
import { isDeepStrictEqual } from "node:util";
import { type AgentListener, type AgentSession, startAgent, watchSecrets } from "@superagent/agents";
import {
  type Allowance,
  type Checkout,
  type DeliveredMessage,
  type Departure,
  defaultProfile,
  messageOf,
  type Profile,
  type RunOutcome,
  type RunStart,
  redactAll,
  type TranscriptEntry,
  type WorkerCommand,
} from "@superagent/engine";
import type { Refusal } from "@superagent/sandbox";
import { brief } from "./brief.ts";
import { Conversation } from "./conversation.ts";
import { doGateTask, type GateCommand } from "./gates/index.ts";
import { IdleTimer } from "./idle-timer.ts";
import type { EarlySetup, ToWorker, WorkerSetup } from "./link/messages.ts";
import { Meter } from "./meter.ts";
import type { WorkerOptions } from "./options.ts";
import { isPreparedCold, type Preparation } from "./prepare/prepare.ts";
import { killMarkedProcesses, WORKER_ID_VARIABLE } from "./processes.ts";
import { describeSkills } from "./skills.ts";
import { RouterTools } from "./tools.ts";
import { describeOutcome, transcriptEntry } from "./transcript.ts";
import { attachWork, fillWorkspace, restoreWorkspace } from "./workspace/run.ts";
import { Workspace } from "./workspace/workspace.ts";

const AGENT_START_TIMEOUT_MS = 5 * 60_000;
const HALT_DELAY_MS = 1000;
/** In force until the first command brings the setup. */
const DEFAULT_TIMEOUTS = { parkedMs: 30 * 60_000, graceMs: 30_000, lingerMs: 0 };

/** Owns one ticket's workspace and agent. It knows no transport: commands come in, and events go out. */
export class Worker {
  /** Resolves once none of its processes is left. */
  readonly departure: Promise<Departure>;
  workspace: Workspace | undefined;
  /** False until the first command. Before that, there is nothing to stay for. */
  hasTicket = false;
  private resolveDeparture: (departure: Departure) => void = () => {};
  private readonly lifetime = new AbortController();
  private readonly commands = new EventEmitter<{ taken: [] }>();
  private readonly conversation: Conversation;
  private readonly meter: Meter;
  private readonly idleTimer: IdleTimer;
  private readonly tools = new RouterTools((event) => void this.options.emit(redactAll(event, this.secrets())));
  private setup: WorkerSetup | undefined;
  private secrets: () => string[] = () => [];
  /** The setup as it came, before this worker added to it. */
  private firstSetup = "";
  /** That of the latest run. */
  private profile = defaultProfile;
  /** From a restore that came before any run. */
  private earlierNews = "";
  private agent: AgentSession | undefined;
  private launch: Promise<AgentSession> | undefined;
  /** `number` is null for a run that a person began from the terminal. */
  private run: { number: number | null; isHalted?: true; isLast?: true } | null = null;
  /** The number of the run whose workspace and agent are being made ready. */
  private settingUp: number | null = null;
  private queue: Promise<void> = Promise.resolve();
  private queued = 0;
  private isDismissed = false;
  private early: { start: RunStart; news: Promise<string[]> } | undefined;

  constructor(private readonly options: WorkerOptions) {
    this.conversation = new Conversation(options.directory);
    this.meter = new Meter(
      options.progressMs,
      (event) => void options.emit(event),
      () => this.halt(),
    );
    this.idleTimer = new IdleTimer(
      () => this.isRunning || this.queued > 0 || (options.isBusy?.() ?? false),
      () => this.leave({ kind: "left" }),
    );
    this.departure = new Promise<Departure>((resolve) => {
      this.resolveDeparture = resolve;
    }).then((departure) => this.close(departure));
    this.restartIdleTimer();
  }

  get isRunning(): boolean {
    return this.run !== null;
  }

  private get timeouts(): typeof DEFAULT_TIMEOUTS {
    return this.setup ?? DEFAULT_TIMEOUTS;
  }

  private keepSetup(setup: WorkerSetup): void {
    const env = { ...setup.agent.env, ...this.options.terminal, [WORKER_ID_VARIABLE]: this.options.id };
    this.setup = { ...setup, agent: { ...setup.agent, env } };
    this.firstSetup = JSON.stringify(setup);
    this.secrets = watchSecrets(setup.agent, () => this.workspace?.site);
  }

  /** Makes ready for a first run that may never come. The gateway refuses the agent's calls until it does (S-100). */
  setUpEarly({ start, setup }: EarlySetup): void {
    if (this.setup || this.lifetime.signal.aborted) return;
    this.keepSetup(setup);
    // Only a `prepare` whose result tickets share is known to do nothing but install.
    if (isPreparedCold(this.preparationFor(start.profile))) return;
    this.early = { start, news: this.setUp(start) };
    // The run reports a failure.
    this.early.news.catch(() => {});
  }

  take({ command, setup }: ToWorker): void {
    this.hasTicket = true;
    this.commands.emit("taken");
    if (setup && !this.setup) this.keepSetup(setup);
    // In its turn, an interrupt would wait for the set-up that it is meant to end.
    if (command.type === "interrupt") this.abandonSetup("interrupted");
    const hasChanged = setup !== undefined && JSON.stringify(setup) !== this.firstSetup;
    // An agent keeps the model, key and sandbox that it started with. The router starts the next worker with the new ones.
    this.enqueue(async () => (hasChanged && !this.run ? this.leave({ kind: "left" }) : this.execute(command)));
  }

  dismiss(when: "now" | "idle"): void {
    if (when === "now") this.leave({ kind: "left" });
    else if (!this.isDismissed) {
      this.isDismissed = true;
      this.restartIdleTimer();
    }
  }

  /** Ends a worker that cannot do as it is told. Before its agent has started, that is a failed launch. */
  refuse(error: string): void {
    this.leave({ kind: this.agent ? "crashed" : "failed", error });
  }

  leave(departure: Departure): void {
    this.resolveDeparture(departure);
    this.lifetime.abort();
  }

  /** Commands, and the ends of runs, take effect one at a time and in order. */
  enqueue(task: () => Promise<void>): void {
    this.queued++;
    this.queue = this.queue
      .then(() => (this.lifetime.signal.aborted ? undefined : task()))
      .catch((error: unknown) => this.refuse(messageOf(error)))
      .finally(() => this.queued--);
  }

  private restartIdleTimer(): void {
    if (this.lifetime.signal.aborted) return;
    const { parkedMs = this.timeouts.parkedMs, terminal } = this.options;
    const lingerMs = terminal && this.hasTicket ? this.timeouts.lingerMs : 0;
    this.idleTimer.restart(this.isDismissed ? lingerMs : parkedMs);
  }

  private async execute(command: WorkerCommand): Promise<void> {
    switch (command.type) {
      case "run":
        return this.startRun(command);
      case "verify":
      case "review":
        return this.answerGate(command);
      case "answer":
        return this.takeAnswer(command);
      case "steer":
        return this.steer(command.messages);
      case "allow":
        return this.allow(null, command.allowance);
      case "halt":
        return this.halt();
      case "interrupt":
        return this.interrupt();
    }
  }

  private get givenSetup(): WorkerSetup {
    if (!this.setup) throw new Error("The worker was given no setup.");
    return this.setup;
  }

  private preparationFor(profile: Profile): Preparation {
    const { prepare, warmStore } = this.givenSetup;
    const note = (text: string) => this.record("note", text);
    // Once the agent has the terminal, nothing else may write to it.
    const show = (text: string) => void (this.agent || this.options.show?.(text));
    return { profile: { ...profile, prepare: profile.prepare ?? prepare }, store: warmStore, note, show };
  }

  private newWorkspace(checkout: Checkout): Workspace {
    const onRefused = (refusal: Refusal) => this.reportRefusal(refusal);
    return new Workspace(this.options.directory, this.givenSetup.agent, checkout, this.lifetime.signal, onRefused);
  }

  private async answerGate(command: GateCommand): Promise<void> {
    // The ticket's own workspace keeps its checkout, so that the next run hears what has changed since the last.
    const workspace = this.newWorkspace(command.checkout);
    const { local, news } = await restoreWorkspace(workspace, command.checkout, this.options);
    if (workspace.exists) this.earlierNews ||= news;
    workspace.checkout = local;
    const answer = await doGateTask(command, workspace, this.preparationFor(command.profile), (usage) =>
      this.meter.spend(usage),
    );
    this.meter.flush();
    await this.options.emit(redactAll(answer, this.secrets()));
    this.restartIdleTimer();
  }

  private async startRun(command: Extract<WorkerCommand, { type: "run" }>): Promise<void> {
    const { run, allowance, checkout, messages, profile = defaultProfile } = command;
    const { givenSetup: setup, conversation } = this;
    const { signal } = this.lifetime;
    this.profile = profile;
    if (allowance) this.allow(run, allowance);
    // A person's run that this one takes over has its clock running, and an agent to interrupt.
    if (!this.run) {
      this.settingUp = run;
      this.meter.startSetupClock();
    }
    const { early } = this;
    const preamble = (await early?.news) ?? [];
    this.early = undefined;
    if (!isDeepStrictEqual(early?.start, { checkout, profile }))
      preamble.push(...(await this.setUp({ checkout, profile }, command.isRetry)));
    preamble.unshift(conversation.read === 0 ? brief(checkout, setup.agent, profile) : "", this.earlierNews);
    this.earlierNews = "";
    const prompt = conversation.openingPrompt(messages, ...preamble);
    signal.throwIfAborted();
    this.settingUp = null;
    this.run = { number: run };
    this.meter.startClock();
    this.record("prompt", prompt.text);
    this.agent?.run(prompt);
  }

  /** Brings the workspace to a checkout, and starts the agent unless it is there. Returns news for the agent. */
  private async setUp({ checkout, profile }: RunStart, isRetry = false): Promise<string[]> {
    const workspace = this.workspace ?? this.newWorkspace(checkout);
    const preparation = this.preparationFor(profile);
    const isFirst = !this.agent;
    if (isFirst) preparation.show?.(`Setting up ${checkout.repoName} on ${checkout.base}…\n`);
    const filled = fillWorkspace(workspace, { checkout, isRetry }, preparation, this.options).then(async (news) => {
      this.workspace = workspace;
      return isFirst ? [await describeSkills(workspace, profile), ...news] : news;
    });
    // The agent normally starts during the checkout, to save time. But `PREPARE` may install what it needs.
    if (isPreparedCold(preparation)) await filled;
    this.launch ??= this.launchAgent(workspace, Promise.all([filled, this.mayOpenConversation()]), this.givenSetup);
    const [news] = await Promise.all([filled, this.launch]);
    return news;
  }

  /** Claude Code and Codex call their model as a conversation opens, and a subscription's calls pass no gateway (S-100). */
  private async mayOpenConversation(): Promise<void> {
    if (this.hasTicket || this.givenSetup.agent.agent === "pi") return;
    await once(this.commands, "taken", { signal: this.lifetime.signal });
  }

  private async takeAnswer({ call, answer }: Extract<WorkerCommand, { type: "answer" }>): Promise<void> {
    const { workspace, options, run } = this;
    try {
      if (answer.commits && workspace)
        await options.fetch?.({ ...workspace.checkout, pullCommits: answer.commits }, workspace.signal);
      this.tools.answer(call, answer);
    } catch (error) {
      this.tools.answer(call, { text: `${answer.text}\n\nIts commits could not be fetched: ${messageOf(error)}` });
    }
    if (!answer.endsRun) return;
    if (run) run.isLast = true;
    else this.leave({ kind: "left" });
    this.halt();
  }

  private allow(run: number | null, allowance: Allowance): void {
    this.meter.grant(allowance);
    void this.options.emit({ type: "allowed", run });
  }

  /** Why the agent, or anything that it started, may not call the model just now. */
  private refusal(): string | null {
    if (!this.run) return "No run is under way.";
    if (!this.meter.isSpent) return null;
    this.halt();
    return "This run's budget is used up.";
  }

  /** Ends the run, in such a way that the router can have it carried on. */
  private halt(): void {
    this.abandonSetup("halted");
    if (!this.run || this.run.isHalted) return;
    this.run.isHalted = true;
    this.interrupt();
  }

  /** Leaving ends the set-up's processes, whatever they wait for. The next worker takes it up again. */
  private abandonSetup(kind: "halted" | "interrupted"): void {
    const run = this.settingUp;
    if (run === null || this.lifetime.signal.aborted) return;
    this.record("note", "The run was ended while its workspace was being set up.");
    const ms = this.meter.stopClock();
    void this.options.emit({ type: "settled", run, read: this.conversation.read, ms, outcome: { kind } });
    this.leave({ kind: "left" });
  }

  private steer(messages: DeliveredMessage[]): void {
    const prompt = this.run && this.conversation.unreadPrompt(messages);
    if (!prompt) return;
    this.agent?.steer(prompt);
    this.record("prompt", prompt.text);
  }

  private interrupt(): void {
    const { run } = this;
    if (!run) return;
    this.agent?.interrupt();
    setTimeout(() => {
      if (this.run !== run) return;
      // An agent that ignores the interrupt is ended, so that the limit holds.
      this.endRun({ kind: "interrupted" });
      this.enqueue(async () => this.leave({ kind: "left" }));
    }, this.timeouts.graceMs).unref();
  }

  private async launchAgent({ site }: Workspace, filled: Promise<unknown>, setup: WorkerSetup): Promise<AgentSession> {
    // A large checkout does not count against the agent's time to start.
    const timeout = new AbortController();
    const startClock = () => setTimeout(() => timeout.abort(), AGENT_START_TIMEOUT_MS).unref();
    filled.then(startClock, () => {});
    this.agent = await startAgent({
      settings: setup.agent,
      site,
      filled,
      interactive: this.options.terminal !== null,
      startsAfresh: this.conversation.read === 0,
      refusal: () => this.refusal(),
      tools: this.tools.all,
      listener: this.agentListener(),
      signal: AbortSignal.any([this.lifetime.signal, timeout.signal]),
    });
    this.agent.exited.then((error) => this.enqueue(async () => this.leave({ kind: "crashed", error })));
    if (!this.agent.continued) this.conversation.markRead(0);
    return this.agent;
  }

  private reportRefusal(refusal: Refusal): void {
    void this.options.emit(redactAll({ type: "refused", ...refusal }, this.secrets()));
  }

  private agentListener(): AgentListener {
    return {
      resumed: () => {
        if (!this.run) this.meter.grantAdvance();
        this.run ??= { number: null };
        this.meter.startClock();
        this.enqueue(async () => this.options.emit({ type: "resumed" }));
      },
      had: (seq) => this.conversation.markRead(seq),
      spent: (usage) => {
        this.meter.spend(usage);
        // For a login that goes past the gateway. The delay lets through a report that this very call paid for.
        if (this.meter.isSpent) setTimeout(() => this.meter.isSpent && this.halt(), HALT_DELAY_MS).unref();
      },
      transcript: (entry) => this.options.transcript(transcriptEntry(entry, this.secrets())),
      settled: (outcome) => this.endRun(outcome),
    };
  }

  private record(role: TranscriptEntry["role"], text: string): void {
    this.options.transcript(transcriptEntry({ role, text }, this.secrets()));
  }

  private endRun(agentOutcome: RunOutcome): void {
    const { run, conversation } = this;
    if (!run) return;
    this.run = null;
    conversation.runEnded();
    const { read } = conversation;
    const ms = this.meter.stopClock();
    const ending: RunOutcome = run.isHalted && agentOutcome.kind !== "report" ? { kind: "halted" } : agentOutcome;
    // A conversation that has read nothing is begun anew by the next worker.
    if (ending.kind === "tooLong") conversation.markRead(0);
    this.enqueue(async () => {
      const outcome = await attachWork(ending, this.workspace, this.profile, this.options, this.lifetime.signal);
      this.record("note", describeOutcome(outcome));
      this.meter.flush();
      await this.options.emit(redactAll({ type: "settled", run: run.number, read, ms, outcome }, this.secrets()));
      if (outcome.kind === "tooLong" || run.isLast) this.leave({ kind: "left" });
      this.restartIdleTimer();
    });
  }

  private async close(departure: Departure): Promise<Departure> {
    this.idleTimer.stop();
    await this.queue;
    // A checkout that fails ends the queue while the agent is still starting.
    await Promise.allSettled([this.early?.news, this.launch]);
    await this.agent?.close(Math.min(this.timeouts.graceMs / 2, 5000));
    await killMarkedProcesses(this.options.id);
    this.meter.flush();
    const ms = this.meter.stopClock();
    // Reported time shows the router that a launch has worked, so a set-up that failed reports none.
    if (ms > 0 && this.settingUp === null) void this.options.emit({ type: "elapsed", ms });
    return redactAll(departure, this.secrets());
  }
}
