/** What a worker tells the router, which checks all of it. */

import * as z from "zod";
import { madeBySchema, notableChangesSchema, secondReadingSchema, verificationSchema } from "./evidence.ts";
import { MOST_PLAN_CHARACTERS, MOST_STEPS, stepSchema } from "./plan.ts";
import { repliesSchema, reviewSchema } from "./reviews.ts";
import { checklistSchema } from "./status-comment.ts";
import { toolRequestSchema } from "./tools.ts";

const reportFields = z.object({
  status: z
    .enum(["ready", "planned", "blocked", "failed", "cancelled"])
    .describe(
      "ready: done and committed. planned: you have a plan, and wait for a go-ahead. blocked: you need an answer. failed: you cannot do it. cancelled: unwanted.",
    ),
  summary: z
    .string()
    .min(1)
    .describe("Markdown for the thread: what you did, your plan, your one question, or what went wrong."),
  title: z.string().optional().describe("With ready and commits: the pull request's title."),
  body: z.string().optional().describe("With ready and commits: its description, in the repository's template."),
  keepOpen: z
    .boolean()
    .optional()
    .describe(
      "True if the issue must stay open after the merge. Otherwise `Closes #N` is added to a description that does not refer to it.",
    ),
  replies: repliesSchema.optional().describe("An answer to each inline comment, which is posted in its conversation."),
  review: reviewSchema.optional().describe("Only if you were asked to review this pull request. It never approves."),
  mergedBranch: z
    .string()
    .optional()
    .describe("Only if you were asked to bring another branch's commits in: its name."),
  pullRequest: z.string().optional().describe("Only if you opened a pull request yourself: its full URL."),
  steps: z
    .array(stepSchema)
    .max(MOST_STEPS)
    .optional()
    .describe("Only with planned, for work that needs several pull requests. Once approved, each becomes an issue."),
});

export const reportSchema = reportFields.superRefine(({ status, summary, steps = [] }, context) => {
  if (steps.length === 0) return;
  const refuse = (message: string) => context.addIssue({ code: "custom", path: ["steps"], message });
  if (status !== "planned") refuse("Steps go only with the status planned.");
  for (const [index, { after = [] }] of steps.entries()) {
    if (after.some((other) => other > index))
      refuse(`Step ${index + 1} can come only after earlier steps, numbered from 1.`);
  }
  if (JSON.stringify([summary, steps]).length > MOST_PLAN_CHARACTERS)
    refuse(`A plan must fit into one comment: shorten it to ${MOST_PLAN_CHARACTERS} characters in all.`);
});
/** The arguments of the agent's `ticket_report` call. */
export type Report = z.infer<typeof reportSchema>;

export const usageSchema = z.object({ cost: z.number().nonnegative().nullable(), tokens: z.number().nonnegative() });
/** US dollars and tokens. The cost is null where the agent reports none. */
export type Usage = z.infer<typeof usageSchema>;

export const workSchema = z.object({
  head: z.string().nullable(),
  /** A git bundle of the commits that the router lacks, as a file on the router's machine. Null with none. */
  bundle: z.string().nullable(),
  /** A directory of the LFS objects that those commits add, each named by its id. */
  lfs: z.string().optional(),
  /** The files that the agent has changed and not committed. */
  uncommitted: z.array(z.string()),
  /** How many of those commits are on other branches than the base, and which branches hold the newest of them. */
  cameAlong: z.object({ commits: z.number(), branches: z.array(z.string()) }).optional(),
  /** Whatever else keeps the commits from being the whole work, or from being sent: each a sentence or two for the agent. */
  unfinished: z.array(z.string()).optional(),
  /** For the evidence. */
  changes: notableChangesSchema.optional(),
  madeBy: madeBySchema.optional(),
});
/** The state of a workspace when its agent reported ready. */
export type Work = z.infer<typeof workSchema>;

const outcomeSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("report"), report: reportSchema, work: workSchema.optional() }),
  /** The agent stopped with no report. */
  z.object({ kind: z.literal("silent") }),
  z.object({ kind: z.literal("interrupted") }),
  /** The model's usage limit is reached. */
  z.object({ kind: z.literal("limited"), error: z.string() }),
  /** The model rejected its login. */
  z.object({ kind: z.literal("login"), error: z.string() }),
  /** The worker ended the run, because its allowance was used up or it was told to halt. */
  z.object({ kind: z.literal("halted") }),
  /** The model is overloaded or out of reach, which passes. */
  z.object({ kind: z.literal("unavailable"), error: z.string() }),
  /** The conversation no longer fits the model. The worker then leaves, and the next begins a new one. */
  z.object({ kind: z.literal("tooLong"), error: z.string() }),
  z.object({ kind: z.literal("error"), error: z.string() }),
]);
export type RunOutcome = z.infer<typeof outcomeSchema>;

export const workerEventSchema = z.discriminatedUnion("type", [
  /** A person typed into a parked worker's tab, which began a run. */
  z.object({ type: z.literal("resumed") }),
  z.object({
    type: z.literal("verified"),
    commit: z.string(),
    verification: verificationSchema,
    changes: notableChangesSchema.optional(),
  }),
  z.object({ type: z.literal("reviewed"), commit: z.string(), reading: secondReadingSchema }),
  /** A workspace's set-up has worked, or has failed and the agent starts without it. */
  z.object({ type: z.literal("prepared"), error: z.string().nullable() }),
  /** The agent waits for an `answer` with this `call`. */
  z.object({ type: z.literal("called"), call: z.string().max(100), request: toolRequestSchema }),
  /** The agent has called `ticket_progress`. */
  z.object({ type: z.literal("checklist"), items: checklistSchema }),
  /** What was spent since the last such event. It also shows that the agent is at work. */
  z.object({ type: z.literal("progress"), usage: usageSchema }),
  /** The worker keeps to the allowance of this run, so the router need not time it. Null is a person's run. */
  z.object({ type: z.literal("allowed"), run: z.number().int().nullable() }),
  /** Running time since the last such event. Time in which the machine slept is left out. */
  z.object({ type: z.literal("elapsed"), ms: z.number().nonnegative() }),
  /** The sandbox's proxy refused a host. `allow` is the entry of the `NETWORK` setting that would allow it. */
  z.object({ type: z.literal("refused"), host: z.string().max(300), allow: z.string().max(300) }),
  z.object({
    type: z.literal("settled"),
    /** The number of the `run` command that began this run; null when a person began it. */
    run: z.number().int().nullable(),
    /** The last message that the agent had, when it reported or else when it settled. */
    read: z.number().int().nonnegative(),
    /** The running time that no `elapsed` event has told of. */
    ms: z.number().nonnegative(),
    outcome: outcomeSchema,
  }),
]);
export type WorkerEvent = z.infer<typeof workerEventSchema>;

export const departureSchema = z.discriminatedUnion("kind", [
  /** It was told to, or it was idle. */
  z.object({ kind: z.literal("left") }),
  z.object({ kind: z.literal("crashed"), error: z.string() }),
  /** It never got to work: no workspace, no agent, or a `PREPARE` that failed. */
  z.object({ kind: z.literal("failed"), error: z.string() }),
]);
/** Why a worker has gone. By then none of its processes is left. */
export type Departure = z.infer<typeof departureSchema>;

const entryText = z.string().max(30_000);

export const transcriptEntrySchema = z.object({
  at: z.number(),
  role: z.enum(["prompt", "person", "agent", "tool", "result", "note"]),
  text: entryText,
  /** The same on a `tool` entry and its `result`. */
  call: entryText.optional(),
  /** On a result: whether the call failed, its edits as a unified diff, and its title if that was known only later. */
  failed: z.boolean().optional(),
  diff: entryText.optional(),
  title: entryText.optional(),
});
/** One line of a ticket's transcript file, as JSON. */
export type TranscriptEntry = z.infer<typeof transcriptEntrySchema>;
