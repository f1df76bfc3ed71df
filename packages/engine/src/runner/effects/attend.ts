import { describeIssues, messageOf, SetupError } from "../../errors.ts";
import type { Ticket } from "../../model/ticket.ts";
import { workerEventSchema } from "../../model/work.ts";
import type { Launch, WorkerDelay, WorkerHandle } from "../../ports/host.ts";
import type { Source } from "../../ports/source.ts";
import type { Handler } from "./handler.ts";

/** Nothing where only one repository is watched, and the owner only where the name alone would not do. */
function repoLabel(repoName: string, feeds: readonly string[]): string {
  const nameOf = (full: string) => full.slice(full.lastIndexOf("/") + 1);
  const names = feeds.filter((feed) => feed.includes("/")).map((feed) => nameOf(feed).toLowerCase());
  if (names.length < 2) return "";
  return names.filter((name) => name === nameOf(repoName).toLowerCase()).length > 1 ? repoName : nameOf(repoName);
}

export function launchFor({ id, thread }: Ticket, assignment: string, { feeds }: Source): Launch {
  const { number, title, repo, repoName } = thread;
  const label = `${repoLabel(repoName, feeds)}#${number} · ${title}`;
  return { ticket: id, assignment, label, repo, repoName, findOnly: false };
}

export const attend: Handler<"attend"> = {
  part: "workers",
  async run(
    { ticket: id, assignment },
    { store, source, host, health, handles, feeds, commit },
    { inherited, signal },
  ) {
    // What a worker did while the router was off must not overtake a stop from the same time.
    const thread = inherited && store.ticket(id)?.thread;
    if (thread) await feeds.tried(thread, signal);
    const ticket = store.ticket(id);
    if (ticket?.assignment?.id !== assignment) return null;
    const about = { ticket: id, assignment };
    const { number, repoName } = ticket.thread;
    const findOnly = ticket.assignment.state === "running" || ticket.ended !== null;
    const receive = (seq: number, unchecked: unknown): void => {
      signal.throwIfAborted();
      const { data: event, error } = workerEventSchema.safeParse(unchecked);
      if (event) commit({ type: "workerSaid", ...about, seq, event });
      else commit({ type: "workerMalformed", ...about, seq, error: describeIssues(error) });
    };

    const delayKey = `delay:${assignment}`;
    const onDelay = (delay: WorkerDelay | null): void => {
      if (signal.aborted) return;
      if (delay?.isFault) health.fail(delayKey, "workers", new Error(`${repoName}#${number}: ${delay.reason}`));
      else health.clear(delayKey);
      try {
        commit({ type: "workerDelayed", ...about, reason: delay?.reason ?? null });
      } catch {
        // The store's failure is reported by itself, and is not the worker's.
      }
    };
    const cancelled = handles.beginLaunch(assignment);
    const launch = { ...launchFor(ticket, assignment, source), findOnly, onDelay, cancelled };

    let handle: WorkerHandle;
    try {
      handle = await host.open(launch, receive, signal).finally(() => health.clear(delayKey));
    } catch (error) {
      handles.remove(assignment);
      if (findOnly || signal.aborted) throw error;
      if (cancelled.aborted) return { type: "workerGone", ...about, departure: { kind: "left" } };
      if (error instanceof SetupError) health.fail("launch", "workers", error);
      return { type: "workerGone", ...about, departure: { kind: "failed", error: messageOf(error) } };
    }
    try {
      // The departure may reject before it is awaited.
      handle.departure.catch(() => {});
      commit({ type: "workerStarted", ...about, place: handle.place, adopted: handle.adopted });
      health.clear("launch");
      handles.add(assignment, handle);
      return { type: "workerGone", ...about, departure: await handle.departure };
    } finally {
      health.clear(delayKey);
      handles.remove(assignment);
    }
  },
};
