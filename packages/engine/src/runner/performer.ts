import { messageOf, RetryLater } from "../errors.ts";
import type { Effect, EffectRow, Fact } from "../facts.ts";
import type { Clock, Judge, Logger, PostAttempt, Source, Store, WorkerHandle, WorkerHost } from "../ports.ts";
import { judgeQuestion, loginQuestion } from "../texts/judge-question.ts";
import { type DeliveredMessage, type WorkerCommand, workerEventSchema } from "../work.ts";
import type { Lanes } from "./lanes.ts";
import { PATIENCE, type Troubles } from "./troubles.ts";
import { Bell, Turnstile } from "./waiting.ts";

/** Each question may be a process of its own. */
const QUESTIONS_AT_ONCE = 4;
const USAGE_LIMIT_WAIT_MS = 5 * 60_000;

interface PerformerOptions {
  store: Store;
  source: Source;
  judge: Judge;
  host: WorkerHost;
  clock: Clock;
  logger: Logger;
  lanes: Lanes;
  troubles: Troubles;
  changed: Bell;
  keepWorkspaces: number;
  commit(fact: Fact): void;
}

type Of<Type extends Effect["type"]> = Extract<Effect, { type: Type }>;

/** Carries out one attempt at an effect, and gives its result as a fact. It decides nothing. */
export class Performer {
  private readonly handles = new Map<string, WorkerHandle>();
  private readonly opened = new Bell();
  private readonly questions = new Turnstile(QUESTIONS_AT_ONCE);

  constructor(private readonly world: PerformerOptions) {}

  async attempt(row: EffectRow, failures: number, signal: AbortSignal): Promise<Fact | null> {
    const { effect } = row;
    switch (effect.type) {
      case "judge":
        return this.questions.run(() => this.judge(effect, signal));
      case "attend":
        return this.attend(effect, signal);
      case "deliver":
        return this.deliver(effect, failures, signal);
      case "dismiss":
        await (await this.handle(effect.assignment, signal)).dismiss(effect.when);
        return null;
      case "publish":
        return this.publish(effect, this.attemptAt(row, signal), signal);
      case "post":
        return this.post(effect, this.attemptAt(row, signal), signal);
      case "wait":
        return { type: "timer", ...effect.timer };
      case "probeLogin":
        return this.probeLogin(signal);
      case "sweep":
        return this.sweep(signal);
    }
  }

  private async judge({ thread: id, trigger: triggerId }: Of<"judge">, signal: AbortSignal): Promise<Fact | null> {
    const { store, source, judge, clock, logger, changed } = this.world;
    signal.throwIfAborted();
    while (store.router().loginError !== null) await changed.next(signal);
    const thread = store.thread(id);
    const trigger = thread?.pending.find(({ id }) => id === triggerId);
    if (!thread || !trigger) return null;
    const about = { type: "judged", thread: id, trigger: triggerId } as const;

    const reading = await source.read(trigger, signal);
    if (reading.kind !== "context") return { ...about, judgement: reading };
    const question = judgeQuestion(trigger, reading.context, thread);
    logger.info("judge.prompt", { trigger: triggerId, url: trigger.url, characters: question.prompt.length });
    const { usage, ...answer } = await judge.ask(question, signal);
    if ("reason" in answer) return { ...about, usage, judgement: { ...answer, context: reading.context } };
    if (answer.kind === "limited") throw new RetryLater(answer.error, clock.now() + USAGE_LIMIT_WAIT_MS);
    return { ...about, usage, judgement: { kind: answer.kind, error: answer.error } };
  }

  private async probeLogin(signal: AbortSignal): Promise<Fact> {
    const { judge, clock } = this.world;
    const answer = await judge.ask(loginQuestion, signal);
    if (answer.kind === "login") throw new RetryLater(answer.error, clock.now() + 60_000);
    return { type: "loginAccepted" };
  }

  private async attend({ ticket: id, assignment }: Of<"attend">, signal: AbortSignal): Promise<Fact | null> {
    const { store, host, logger, troubles, commit } = this.world;
    const ticket = store.ticket(id);
    if (ticket?.assignment?.id !== assignment) return null;
    const about = { ticket: id, assignment };
    const { number, title, repoName } = ticket.thread;
    const findOnly = ticket.assignment.state === "running" || ticket.ended !== null;
    const receive = (seq: number, said: unknown): void => {
      signal.throwIfAborted();
      const { data: event, error } = workerEventSchema.safeParse(said);
      if (event) commit({ type: "workerSaid", ...about, seq, event });
      else logger.warn("worker.malformed", { ...about, seq, error: error.message });
    };

    let handle: WorkerHandle;
    try {
      handle = await host.open({ ...about, label: `#${number} · ${title}`, repoName, findOnly }, receive, signal);
    } catch (error) {
      if (findOnly || signal.aborted) throw error;
      troubles.note("launch", "workers", error);
      return { type: "workerGone", ...about, departure: { kind: "failed", error: messageOf(error) } };
    }
    try {
      // The departure may reject before it is awaited.
      handle.departure.catch(() => {});
      commit({ type: "workerStarted", ...about, place: handle.place, adopted: handle.adopted });
      troubles.clear("launch");
      this.handles.set(assignment, handle);
      this.opened.ring();
      return { type: "workerGone", ...about, departure: await handle.departure };
    } finally {
      this.handles.delete(assignment);
    }
  }

  private async handle(assignment: string, signal: AbortSignal): Promise<WorkerHandle> {
    for (;;) {
      const handle = this.handles.get(assignment);
      if (handle) return handle;
      await this.opened.next(signal);
    }
  }

  private async deliver(effect: Of<"deliver">, failures: number, signal: AbortSignal): Promise<Fact | null> {
    const { store, source } = this.world;
    const { delivery, assignment } = effect;
    const ticket = store.ticket(effect.ticket);
    if (!ticket) return null;
    let command: WorkerCommand = { type: "interrupt" };
    if (delivery.type !== "interrupt") {
      const messages: DeliveredMessage[] = [];
      for (const { seq, text, images } of store.messages(ticket.id, delivery.after, delivery.upTo)) {
        messages.push({ seq, text, images: await Promise.all(images.map((url) => source.image(url, signal))) });
      }
      command = { type: "steer", messages };
      try {
        if (delivery.type === "run") {
          command = { type: "run", run: delivery.run, checkout: await source.checkout(ticket, signal), messages };
        }
      } catch (error) {
        if (failures < PATIENCE || error instanceof RetryLater) throw error;
        return { type: "checkoutFailed", ticket: ticket.id, assignment, error: messageOf(error) };
      }
    }
    const handle = await this.handle(assignment, signal);
    signal.throwIfAborted();
    await handle.send(effect.seq, command);
    return null;
  }

  private async publish(
    { ticket: id, report, work }: Of<"publish">,
    attempt: PostAttempt,
    signal: AbortSignal,
  ): Promise<Fact | null> {
    const ticket = this.world.store.ticket(id);
    if (!ticket) return null;
    const publication = await this.world.source.publish(
      { ticket, report, work, attempt, findOnly: ticket.closing },
      signal,
    );
    return { type: "published", ticket: id, report, publication };
  }

  private attemptAt(row: EffectRow, signal: AbortSignal): PostAttempt {
    const { store, clock } = this.world;
    const begin = (): void => {
      signal.throwIfAborted();
      store.markTried(row.id, clock.now());
      row.triedAt = clock.now();
    };
    return { triedAt: row.triedAt, begin };
  }

  private async post({ ticket, notice }: Of<"post">, attempt: PostAttempt, signal: AbortSignal): Promise<Fact> {
    const outcome = await this.world.source.post(notice, attempt, signal);
    return { type: "posted", ticket, notice, url: null, ...outcome };
  }

  private async sweep(signal: AbortSignal): Promise<null> {
    const { store, host, lanes, keepWorkspaces } = this.world;
    // The last sweep in the lane does the work of all.
    if (lanes.length("sweep") > 1) return null;
    const began = this.world.clock.now();
    const newest = new Set(store.tickets({ status: "ended", limit: keepWorkspaces }).map(({ id }) => id));
    const isLive = (id: string): boolean => {
      const ticket = store.ticket(id);
      return ticket !== undefined && (!ticket.ended || ticket.assignment !== null);
    };
    const keepsWorkspace = (id: string) => newest.has(id) || isLive(id) || (store.ticket(id)?.changedAt ?? 0) > began;
    await host.sweep(
      { ownsWorker: (assignment) => lanes.length(`attend:${assignment}`) > 0, isLive, keepsWorkspace },
      signal,
    );
    return null;
  }
}
