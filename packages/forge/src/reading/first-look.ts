/** What was there before polling began starts nothing (S-7). */
import type { Intake } from "@superagent/engine";
import * as z from "zod";
import type { PendingEvent } from "./events.ts";

/** Part of every poller's position: when polling began, and the ids that the first poll found. */
export const firstLookShape = z.object({ firstLook: z.number(), history: z.array(z.string()) });
type FirstLook = z.infer<typeof firstLookShape>;

/** Forges give whole seconds, and `now` is up to one behind. */
export function firstLookAt(now: number): FirstLook {
  return { firstLook: Math.floor(now / 1000) * 1000 - 1000, history: [] };
}

/** Tells whether an event is yet to be saved. */
export function newSince(position: FirstLook, intake: Intake): (event: Pick<PendingEvent, "id" | "at">) => boolean {
  return ({ id, at }) => at >= position.firstLook && !position.history.includes(id) && !intake.seen(id);
}
