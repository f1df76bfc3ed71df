import { backOff } from "../clock.ts";
import { messageOf, RetryLater, SetupError, UnreadableRecord } from "../errors.ts";
import type { EffectRow } from "../model/effects.ts";
import type { Fact } from "../model/facts.ts";
import type { Deps } from "./effects/handler.ts";
import { handlerOf } from "./effects/index.ts";

/** A laptop's timers stand still while it sleeps, so a long wait looks at the clock again this often. */
const LONGEST_SLEEP_MS = 10 * 60_000;
/** So many failures take about 15 seconds, which most passing errors do not last. */
const STUCK_AFTER_FAILURES = 6;
/** A wait that is longer than this shows in health at once. */
const LONG_WAIT_MS = 60_000;

/**
 * Runs an effect when it is due, and again after each failure, until it is done or the signal aborts. `finish` saves the
 * result and removes the row in one transaction.
 */
export async function runEffect(
  row: EffectRow,
  deps: Deps,
  finish: (result: Fact | null) => void,
  signal: AbortSignal,
): Promise<void> {
  const { store, clock, logger, health } = deps;
  const { part, run, stuck } = handlerOf(row.effect.type);
  let { dueAt, triedAt } = row;
  let triedAtMonotonic = triedAt === null ? undefined : clock.monotonic?.();
  const begin = (): void => {
    signal.throwIfAborted();
    store.markTried(row.id, clock.now());
    triedAt = clock.now();
    triedAtMonotonic = clock.monotonic?.();
  };

  for (let failures = 0; !signal.aborted; ) {
    try {
      while (dueAt > clock.now()) await clock.sleep(Math.min(dueAt - clock.now(), LONGEST_SLEEP_MS), signal);
      // A clock that is set forward must not cut short the wait for a doubtful write to show.
      if (clock.monotonic && triedAtMonotonic !== undefined) {
        triedAt = Math.round(clock.now() - (clock.monotonic() - triedAtMonotonic));
      }
      const result = await run(row.effect, deps, { failures, signal, triedAt, begin, inherited: row.inherited });
      if (!signal.aborted) finish(result);
      break;
    } catch (error) {
      if (signal.aborted) break;
      failures++;
      dueAt = error instanceof RetryLater ? error.at : clock.now() + backOff(failures, 500, 60_000);
      logger.warn(`${part}.retry`, { lane: row.lane, failures, error: messageOf(error) });
      const failingPart = error instanceof UnreadableRecord ? "store" : part;
      health.fail(`effect:${row.id}`, failingPart, error, dueAt - clock.now() > LONG_WAIT_MS ? undefined : failures);
      const isLasting =
        error instanceof SetupError || (failures >= STUCK_AFTER_FAILURES && !(error instanceof RetryLater));
      if (stuck && isLasting) reportStuck(deps, stuck(row.effect, messageOf(error)));
    }
  }
  health.clear(`effect:${row.id}`);
}

function reportStuck({ commit }: Deps, fact: Fact): void {
  try {
    commit(fact);
  } catch {
    // The store's own failure is in health by now, and the next attempt reports again.
  }
}
