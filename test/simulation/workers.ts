/** Workers that keep the host's contract and nothing more. They outlive routers, as real ones do. */

export class SimulatedWorker {
  events = [];
  acknowledged = 0;
  commands = 0;
  run = null;
  departure = null;
  router = null;
  answers = [];
  /** Steered in, but not yet read. */
  held = [];

  constructor(
    readonly host,
    readonly launch,
  ) {}

  get conversation() {
    return this.host.conversation(this.launch.ticket);
  }

  /** All that the agent has had. */
  get heard() {
    return this.conversation.map(({ text }) => text).join("\n");
  }

  read(messages = this.held.splice(0)) {
    for (const message of messages)
      if (message.seq > (this.conversation.at(-1)?.seq ?? 0))
        this.conversation.push({ ...message, run: this.run?.run });
  }

  take(seq, command) {
    if (this.departure || seq <= this.commands) return;
    this.commands = seq;
    if (command.type === "run") {
      this.run = { ...command, since: this.host.awake() };
      this.host.runs.push(this.run);
      this.read(command.messages);
      this.host.onRun(this);
    } else if (command.type === "answer") this.answers.push(command.answer);
    else if (!this.run || command.type === "allow") return;
    else if (command.type === "steer") this.held.push(...command.messages);
    else this.settle({ kind: command.type === "halt" ? "halted" : "interrupted" });
  }

  emit(event) {
    this.events.push(event);
    this.flush();
  }

  flush() {
    try {
      for (; this.router && this.acknowledged < this.events.length; this.acknowledged++) {
        this.router.receive(this.acknowledged + 1, this.events[this.acknowledged]);
      }
      if (this.departure) this.router?.departed(this.departure);
    } catch {
      this.host.clock.after(2000, () => this.flush());
    }
  }

  resume() {
    this.run = { run: null, since: this.host.awake() };
    this.emit({ type: "resumed" });
  }

  settle(outcome) {
    const { run, since } = this.run;
    [this.run, this.held] = [null, []];
    this.emit({
      type: "settled",
      run,
      outcome,
      read: this.conversation.at(-1)?.seq ?? 0,
      ms: this.host.awake() - since,
    });
  }

  /** `commits` makes it a report with work. */
  report(status, summary, { commits = false, uncommitted = [], ...more } = {}) {
    const work = { head: commits ? `commit-${++this.host.commits}` : null, bundle: null, uncommitted };
    this.settle({ kind: "report", report: { status, summary, ...more }, ...(status === "ready" && { work }) });
  }

  leave(departure = { kind: "left" }) {
    if (this.departure) return;
    [this.departure, this.run] = [departure, null];
    this.flush();
  }

  crash(error = "out of memory") {
    this.leave({ kind: "crashed", error });
  }
}

export class SimulatedHost {
  workers = [];
  runs = [];
  commits = 0;
  launchError = null;
  launches = 0;
  /** Times that a ticket had two live workers. */
  twins = 0;
  onRun = (_worker) => {};
  private conversations = new Map();

  constructor(readonly clock) {}

  awake() {
    return Math.round(this.clock.monotonic());
  }

  conversation(ticket) {
    if (!this.conversations.has(ticket)) this.conversations.set(ticket, []);
    return this.conversations.get(ticket);
  }

  get live() {
    return this.workers.filter(({ departure }) => !departure);
  }

  /** The host as one router sees it. `point` marks each moment at which that router may crash. */
  port(point) {
    return {
      transcriptFile: () => "",
      sweep: async (rules) => {
        this.rules = rules;
      },
      open: async (launch, receive, signal) => {
        point();
        let worker = this.workers.find((one) => one.launch.assignment === launch.assignment);
        const adopted = Boolean(worker);
        if (!worker) {
          this.launches++;
          if (this.launchError && !launch.findOnly) throw new Error(this.launchError);
          if (this.live.some((one) => one.launch.ticket === launch.ticket)) this.twins++;
          worker = new SimulatedWorker(this, launch);
          this.workers.push(worker);
          if (launch.findOnly) worker.crash("not found");
        }
        point();
        const departure = new Promise((departed, reject) => {
          worker.router = { receive, departed };
          signal.addEventListener("abort", () => {
            if (worker.router?.receive === receive) worker.router = null;
            reject(signal.reason);
          });
        });
        departure.catch(() => {});
        worker.flush();
        const between = async (act) => {
          point();
          act();
          point();
        };
        return {
          adopted,
          departure,
          place: "simulated",
          send: (seq, command) => between(() => worker.take(seq, command)),
          dismiss: (when) => between(() => (when === "now" || !worker.run) && worker.leave()),
        };
      },
    };
  }
}
