/** Larger work is more tickets: a plan's steps become issues (S-90 to S-92). */
import * as z from "zod";
import { threadSchema } from "./conversation.ts";

export const MOST_STEPS = 20;
/** People approve what they can read, so a plan must fit into one comment. */
export const MOST_PLAN_CHARACTERS = 55_000;

export const stepSchema = z.object({
  title: z.string().trim().min(1).max(200).describe("The title of its issue."),
  body: z.string().describe("Markdown: all that another agent needs, beside the summary, to do this step."),
  after: z
    .array(z.number().int().min(1))
    .max(MOST_STEPS)
    .optional()
    .describe("The numbers, from 1, of the earlier steps that must be merged before it starts."),
  base: z
    .string()
    .max(250)
    .regex(/^[^\s`]*$/)
    .optional()
    .describe("Only if it goes into another branch, as a backport does: that branch, which must exist."),
});
export type Step = z.infer<typeof stepSchema>;

/** Which step, from 1, of which ticket's plan. */
export const stepPlaceSchema = z.object({ parent: z.string(), number: z.number() });

export const revisionSchema = z.object({
  /** From 1. */
  number: z.number(),
  /** The id of the notice that shows it. */
  notice: z.string(),
  /** When that was posted, by the source's clock. Null until a poll has shown it. */
  postedAt: z.number().nullable(),
  summary: z.string(),
  steps: z.array(stepSchema),
  /** US dollars, for all the steps together. */
  budget: z.number(),
  /** What people have written or changed on its thread since it was reported. Every step's agent gets it. */
  comments: z.array(z.string()).default(() => []),
  images: z.array(z.string()).default(() => []),
});
/** One version of a plan. */
export type Revision = z.infer<typeof revisionSchema>;

const stepProgressSchema = stepSchema.extend({
  thread: threadSchema.nullable().default(null),
  /** The latest ticket on that thread. */
  ticket: z.string().nullable().default(null),
  state: z.enum(["opening", "blocked", "underWay", "needsPerson", "review", "done", "givenUp"]).default("opening"),
});
export type StepProgress = z.infer<typeof stepProgressSchema>;

export const STEP_LABELS: Record<StepProgress["state"], string> = {
  opening: "not opened yet",
  blocked: "blocked",
  underWay: "under way",
  needsPerson: "waits for a person",
  review: "in review",
  done: "done",
  givenUp: "given up",
};

export const approvedPlanSchema = revisionSchema.extend({
  steps: z.array(stepProgressSchema),
  approver: z.string(),
  /** What the steps have spent, and what they had when the budget was last granted. */
  spent: z.number().default(0),
  granted: z.number().default(0),
});
export type ApprovedPlan = z.infer<typeof approvedPlanSchema>;

export function describeProgress({ steps }: ApprovedPlan): string {
  return `${steps.filter(({ state }) => state === "done").length} of ${steps.length} done`;
}

/** Goes into the marker of a step's issue. It follows from the plan, so an approval that is heard again finds the issue. */
export function stepKey({ notice }: Pick<Revision, "notice">, number: number): string {
  return `${notice}_${number}`;
}

/** The steps that one comes after, without those that another of them comes after anyway. */
export function directlyAfter(steps: Step[], number: number): number[] {
  const afterOf = (one: number) => steps[one - 1]?.after ?? [];
  const implied = new Set(afterOf(number).flatMap(afterOf));
  for (const one of implied) for (const earlier of afterOf(one)) implied.add(earlier);
  return [...new Set(afterOf(number))].filter((one) => !implied.has(one));
}
