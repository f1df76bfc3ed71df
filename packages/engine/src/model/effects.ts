/** What must happen next. Each effect is stored, runs at least once, and is idempotent. */
import * as z from "zod";
import { type SourceFact, threadSchema } from "./conversation.ts";
import { noticeSchema } from "./notice.ts";
import { toolRequestSchema } from "./tools.ts";
import { allowanceSchema, answerCommandSchema } from "./worker-commands.ts";

const id = z.string();

const timerSchema = z.discriminatedUnion("timer", [
  z.object({ timer: z.literal("retry"), ticket: id }),
  z.object({ timer: z.literal("minutes"), ticket: id }),
  z.object({ timer: z.literal("midnight") }),
  z.object({ timer: z.literal("login"), login: z.string() }),
]);
export type Timer = z.infer<typeof timerSchema>;

const messageRange = { after: z.number(), upTo: z.number() };
const deliverySchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("run"), run: z.number(), allowance: allowanceSchema.optional(), ...messageRange }),
  z.object({ type: z.literal("allow"), allowance: allowanceSchema }),
  z.object({ type: z.literal("verify"), commit: z.string() }),
  z.object({ type: z.literal("review"), commit: z.string(), allowance: allowanceSchema }),
  answerCommandSchema,
  z.object({ type: z.literal("steer"), ...messageRange }),
  z.object({ type: z.literal("halt") }),
  z.object({ type: z.literal("interrupt") }),
]);
/** A worker's command, with its messages named by number. */
export type Delivery = z.infer<typeof deliverySchema>;

export const effectSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("judge"), thread: id, trigger: id }),
  /** Starts a worker or finds it again, and lasts as long as the worker does. */
  z.object({ type: z.literal("attend"), ticket: id, assignment: id }),
  z.object({ type: z.literal("deliver"), ticket: id, assignment: id, seq: z.number(), delivery: deliverySchema }),
  z.object({ type: z.literal("dismiss"), assignment: id, when: z.enum(["now", "idle"]) }),
  /** Publishes the ticket's candidate. */
  z.object({ type: z.literal("publish"), ticket: id }),
  z.object({ type: z.literal("post"), ticket: id.nullable(), notice: noticeSchema }),
  /** Edits the status comment. It `isUrgent` for a change of phase. */
  z.object({ type: z.literal("showStatus"), ticket: id, isUrgent: z.boolean() }),
  z.object({
    type: z.literal("answerTool"),
    ticket: id,
    assignment: id,
    run: z.number(),
    call: z.string(),
    request: toolRequestSchema,
  }),
  /** Closes the issue if the merged pull request says so and the forge has not, or with none, because its work is done. */
  z.object({ type: z.literal("closeIssue"), issue: threadSchema, pull: threadSchema.nullable() }),
  z.object({ type: z.literal("callReviewers"), ticket: id }),
  z.object({ type: z.literal("react"), thread: threadSchema, comment: z.string() }),
  /** Opens the issue for one step of the ticket's plan, and links it. */
  z.object({ type: z.literal("openStep"), ticket: id, step: z.number() }),
  z.object({ type: z.literal("readBlockers"), ticket: id }),
  z.object({ type: z.literal("wait"), timer: timerSchema }),
  z.object({ type: z.literal("probeLogin") }),
  z.object({ type: z.literal("readProfile"), thread: threadSchema, base: z.string().nullable() }),
  z.object({ type: z.literal("sweep") }),
  z.object({ type: z.literal("findUnwatched") }),
  /** Gives the step a deferred fact again. */
  z.object({ type: z.literal("replay"), fact: z.custom<SourceFact>((fact) => fact instanceof Object && "id" in fact) }),
]);
export type Effect = z.infer<typeof effectSchema>;
export type EffectOf<Type extends Effect["type"]> = Extract<Effect, { type: Type }>;

/** Effects in one lane run one at a time, in order. Lanes run side by side. */
export interface PlannedEffect {
  lane: string;
  dueAt: number;
  effect: Effect;
}

export interface EffectRow extends PlannedEffect {
  id: number;
  /** When an attempt last began that may have reached the outside world. */
  triedAt: number | null;
  /** It was planned before this router started. */
  inherited?: boolean;
}
