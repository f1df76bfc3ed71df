import { RetryLater } from "../../errors.ts";
import type { ThreadContext, Trigger } from "../../model/conversation.ts";
import type { EffectOf } from "../../model/effects.ts";
import type { Fact } from "../../model/facts.ts";
import { judgeHold } from "../../model/holds.ts";
import type { ThreadState } from "../../model/state.ts";
import type { JudgeAnswer } from "../../ports/judge.ts";
import { judgeQuestion } from "../../texts/judge-question.ts";
import type { Deps, Handler } from "./handler.ts";
import { loadProfile } from "./read-profile.ts";
import { startEarly } from "./start-early.ts";

const USAGE_LIMIT_WAIT_MS = 5 * 60_000;
/** A first clone can take minutes. Past this, the ticket gets its profile with its first checkout. */
const PROFILE_WAIT_MS = 5000;

export const judge: Handler<"judge"> = {
  part: "judge",
  run: (effect, deps, { failures, signal }) => deps.questionLimit(() => ask(effect, deps, failures, signal)),
};

async function ask(effect: EffectOf<"judge">, deps: Deps, failures: number, signal: AbortSignal): Promise<Fact | null> {
  const { store, source, clock, changed } = deps;
  signal.throwIfAborted();
  const isDirect = store.thread(effect.thread)?.pending[0]?.isDirect;
  while (!isDirect && judgeHold(store.router(), deps.wallClock.now())) await changed.next(signal);
  const thread = store.thread(effect.thread);
  const trigger = thread?.pending.find(({ id }) => id === effect.trigger);
  if (!thread || !trigger) return null;
  const about = { type: "judged", thread: thread.id, trigger: trigger.id } as const;

  await deps.feeds.tried(trigger.thread, signal);
  if (!thread.ticket && !(await deps.feeds.isWatched(trigger.thread, signal))) {
    return { ...about, judgement: { kind: "refused", reason: "The repository is not watched." } };
  }
  const reading = await source.read(trigger, signal);
  if (reading.kind !== "context") return { ...about, judgement: reading };
  // The router wrote a step's issue, though perhaps under a person's login.
  if (thread.step) reading.context.body.trusted = false;
  const { context } = reading;
  // A judge that is down is asked again for hours, which must not set up a worker each time.
  const early = failures + thread.attempts === 0 ? startEarly(trigger, context, deps, signal) : undefined;
  try {
    const at = { base: context.pull?.base ?? null, fetch: true };
    const loading = thread.ticket
      ? undefined
      : (early?.start.then(({ profile }) => profile) ?? loadProfile(deps, trigger.thread, at, signal));
    const profile = loading?.catch(() => undefined);
    const reason = isDirect ? "A label or an assignment asks for it." : reading.accepted;
    const { usage, ...answer }: JudgeAnswer = reason
      ? { kind: "accept", reason }
      : await askModel(trigger, context, thread, deps, signal);
    if ("reason" in answer) {
      const inTime = profile && answer.kind === "accept" ? await unlessLate(profile, deps) : undefined;
      return { ...about, usage, early: early?.ids(), judgement: { ...answer, context, profile: inTime } };
    }
    if (answer.isPassing) throw new Error(answer.error);
    if (answer.kind === "limited") throw new RetryLater(answer.error, clock.now() + USAGE_LIMIT_WAIT_MS);
    return { ...about, usage, judgement: { kind: answer.kind, error: answer.error } };
  } finally {
    await early?.release();
  }
}

function askModel(
  trigger: Trigger,
  context: ThreadContext,
  thread: ThreadState,
  { store, logger, judge }: Deps,
  signal: AbortSignal,
): Promise<JudgeAnswer> {
  const question = judgeQuestion(trigger, context, thread, thread.ticket ? store.ticket(thread.ticket) : undefined);
  logger.info("judge.prompt", { trigger: trigger.id, url: trigger.url, characters: question.prompt.length });
  return judge.ask(question, signal);
}

function unlessLate<T>(value: Promise<T>, { clock }: Deps): Promise<T | undefined> {
  const done = new AbortController();
  const late = clock.sleep(PROFILE_WAIT_MS, done.signal).then(
    () => undefined,
    () => undefined,
  );
  return Promise.race([value, late]).finally(() => done.abort());
}
