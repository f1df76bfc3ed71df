import { type Clock, type PostAttempt, RetryLater } from "@superagent/engine";
import type { Admission } from "../reading/admission.ts";
import type { Repo } from "../repo.ts";
import type { Pacer, WritePriority } from "./pacer.ts";

/** A request's time limit plus the listings' lag. What an attempt created is listed by then. */
const MAY_APPEAR_MS = 45_000;
const LOOK_AGAIN_MS = 15_000;

/** What writing to one repository takes. */
export interface Writer {
  repo: Repo;
  admission: Admission;
  pacer: Pacer;
  clock: Clock;
  /** The router's account is also a person's, so notices say that they are the agent's. */
  sharedAccount: boolean;
}

/** Makes one creating request: it waits for its slot, puts the attempt on record, and only then sends. */
export type Create = <T>(request: () => Promise<T>, priority?: WritePriority) => Promise<T>;

/**
 * The only way to create something on a forge, since none has an idempotency key. `find` looks for what an earlier
 * attempt made. `send` runs only when there is nothing and nothing can still appear, and makes its request through `create`.
 */
export async function writeOnce<Found, Sent>(
  { repo, pacer, clock }: Writer,
  attempt: PostAttempt,
  find: () => Promise<Found | null | undefined>,
  send: (create: Create) => Promise<Sent>,
  signal: AbortSignal,
): Promise<Found | Sent> {
  // Taken before the search, which may be slow and shows only what was listed when it began.
  const lookedAt = clock.now();
  const found = await find();
  if (found) return found;
  if (attempt.triedAt !== null && lookedAt < attempt.triedAt + MAY_APPEAR_MS) {
    throw new RetryLater(
      `It is not yet known whether the last attempt reached ${repo.forge.name}.`,
      Math.min(lookedAt + LOOK_AGAIN_MS, attempt.triedAt + MAY_APPEAR_MS),
    );
  }
  return send(async (request, priority) => {
    await pacer.waitForSlot(signal, priority);
    repo.throwIfRateLimited?.();
    attempt.begin();
    return request();
  });
}
