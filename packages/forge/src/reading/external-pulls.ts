import type { Clock, Intake, Thread } from "@superagent/engine";
import type { Repo } from "../repo.ts";
import type { Admission } from "./admission.ts";
import { EventReader, resolveAll } from "./events.ts";
import { PullWatch } from "./pull-watch.ts";

const INTERVAL_MS = 2 * 60_000;

interface Deps {
  admission: Admission;
  clock: Clock;
  /** The watched repositories. The writers of the first are heard. */
  watched: Repo[];
  repoOf(thread: Thread): Promise<Repo>;
}

/** Follows the pull requests that workers opened outside the watched repositories (S-26). */
export class ExternalPullPoller {
  private watches = new Map<string, { watch: PullWatch; readAt: number }>();

  async poll({ admission, clock, watched, repoOf }: Deps, intake: Intake, signal: AbortSignal): Promise<void> {
    const followed = intake.followed().filter(({ thread }) => !watched.some(({ id }) => id === thread.repo));
    const known = this.watches;
    this.watches = new Map();
    const errors: unknown[] = [];
    for (const { thread, checked } of followed) {
      const entry = known.get(thread.id) ?? { watch: new PullWatch(thread.number), readAt: -Infinity };
      this.watches.set(thread.id, entry);
      if (clock.now() - entry.readAt < INTERVAL_MS) continue;
      try {
        const repo = await repoOf(thread);
        await repo.retryIfRenamed(async () => {
          const events = new EventReader(repo, admission, signal, watched[0]);
          const comments = await repo.comments(thread.number, {}, signal);
          const found = [
            ...comments.flatMap((comment) => events.comment(thread.number, comment)),
            ...(await events.reviews(thread.number)),
          ];
          const { facts, held, error } = await resolveAll(found.filter(({ id }) => !intake.seen(id)));
          entry.watch.ticketHas(checked, repo.now());
          if (held.size === 0) facts.push(...(await entry.watch.read(repo, signal)));
          if (facts.length > 0) intake.commit(facts, {});
          if (held.size > 0) throw error;
        }, signal);
        entry.readAt = clock.now();
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length > 0) throw errors[0];
  }
}
