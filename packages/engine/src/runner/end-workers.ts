import type { Deps } from "./effects/handler.ts";

/** Several times the usual grace period. A worker on another machine may be out of reach. */
const LIMIT_MS = 120_000;

/** Dismisses every worker, and resolves once all have gone. */
export async function endWorkers({ store, clock, changed, commit }: Deps): Promise<void> {
  const withWorkers = () => store.effects().flatMap(({ effect }) => (effect.type === "attend" ? effect.ticket : []));
  const limit = new AbortController();
  clock.sleep(LIMIT_MS, limit.signal).then(
    () =>
      limit.abort(
        new Error(`Workers did not end within ${LIMIT_MS / 1000} s, of the tickets ${withWorkers().join(", ")}.`),
      ),
    () => {},
  );
  try {
    commit({ type: "closeRequested", tickets: withWorkers() });
    while (withWorkers().length > 0) await changed.next(limit.signal);
  } finally {
    limit.abort();
  }
}
