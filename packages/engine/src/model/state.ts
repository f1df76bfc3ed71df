/** The records that the step keeps beside tickets. */

import * as z from "zod";
import { triggerSchema } from "./conversation.ts";
import { noticeSchema } from "./notice.ts";
import { stepPlaceSchema } from "./plan.ts";
import { endingSchema, type LiveStatus, type Ticket } from "./ticket.ts";

export const threadStateSchema = z.object({
  id: z.string(),
  /** The live ticket that follows it. */
  ticket: z.string().nullable().default(null),
  /** Triggers that await their turn. The first is with the judge. */
  pending: z.array(triggerSchema).default(() => []),
  /** Failed attempts to judge the first. */
  attempts: z.number().default(0),
  /** How its last ticket ended. */
  lastEnding: endingSchema.nullable().default(null),
  /** That ticket, which goes on if its pull request is reopened. */
  lastTicket: z.string().nullable().default(null),
  /** When its latest tickets were accepted. */
  acceptedAt: z.array(z.number()).default(() => []),
  /** After a restore, its last notice, while the request that led to it is still with the judge. */
  lastNotice: z.object({ kind: noticeSchema.shape.kind, at: z.number() }).nullable().default(null),
  /** And that request's acknowledgement, which becomes the status comment again. */
  lostAcknowledgement: z.object({ notice: z.string(), comment: z.string() }).nullable().default(null),
  /** The router opened it, for this step of a plan. */
  step: stepPlaceSchema.nullable().default(null),
  /** Another router has a live ticket on it. */
  takenByOther: z.boolean().default(false),
  /** Our ticket that was there before another router's, and so keeps the work. */
  firstTicket: z.string().nullable().default(null),
  /** Its latest close, by the source's clock. */
  closed: z
    .object({ how: z.enum(["closed", "merged", "deleted"]), at: z.number(), isCompleted: z.boolean().optional() })
    .nullable()
    .default(null),
});
export type ThreadState = z.infer<typeof threadStateSchema>;

export const routerStateSchema = z.object({
  /** Marks this router's notices. It is made at the first start. */
  id: z.string().default(""),
  paused: z.boolean().default(false),
  /** No run starts until the next router does. */
  isParked: z.boolean().default(false),
  /** Why the judge's login was rejected. It holds all judging. */
  loginError: z.string().nullable().default(null),
  /** The workers' logins that are rejected, by agent. `mayTry` lets one run through, to see whether it works again. */
  logins: z
    .record(z.string(), z.object({ error: z.string(), failures: z.number(), mayTry: z.boolean() }))
    .default(() => ({})),
  /** The latest launch that failed, until that ticket's work begins or it ends. */
  launchError: z.object({ ticket: z.string(), error: z.string() }).nullable().default(null),
  /** The latest sign of another router in a watched repository. */
  otherRouter: z.object({ author: z.string(), url: z.string(), at: z.number() }).nullable().default(null),
  /** By repository: what is wrong in its settings, and how its `prepare` last failed. */
  settingsMistakes: z.record(z.string(), z.string()).default(() => ({})),
  prepareErrors: z.record(z.string(), z.string()).default(() => ({})),
  /** Why the judge last gave up. The next verdict clears it. */
  judgeError: z.string().nullable().default(null),
  /** Repositories with queued tickets, the next to have its turn first. */
  turns: z.array(z.string()).default(() => []),
  /** Queued tickets that go before all others, since their worker is there and has been answered. */
  front: z.array(z.string()).default(() => []),
  /** Queued tickets that are steps of plans. */
  queuedSteps: z.array(z.string()).default(() => []),
  /** Tickets whose worker is alive between runs, the longest idle first. */
  idle: z.array(z.string()).default(() => []),
  /** The UTC day whose budget is spent. It is stored for readers, who do not know the limit. */
  spentDay: z.string().nullable().default(null),
  /** What all running tickets may still spend, and whether that is all that the day has left. */
  reserved: z.number().default(0),
  isAllReserved: z.boolean().default(false),
  /** Spending on one UTC day. */
  today: z.object({ day: z.string(), cost: z.number() }).prefault({ day: "", cost: 0 }),
  filtered: z.number().default(0),
});
export type RouterState = z.infer<typeof routerStateSchema>;

export const initialRouterState: RouterState = routerStateSchema.parse({});

/** What the step may look up. Records are the caller's own copies. */
export interface StateReader {
  router(): RouterState;
  thread(id: string): ThreadState | undefined;
  ticket(id: string): Ticket | undefined;
  /** Ids of the tickets with a status other than `ended`. */
  ticketIds(status: LiveStatus): string[];
  /** Ids of a repository's queued tickets, oldest first. */
  oldestQueued(repo: string, limit: number): string[];
  /** Whether a notice was ever planned whose id begins with this unique part. Without it, all count as known. */
  knowsNotice?(unique: string): boolean;
  /** The live ticket that pushes to a branch. */
  ticketIdOnBranch(repo: string, branch: string): string | undefined;
}
