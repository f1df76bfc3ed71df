/** What the router tells a worker, which checks all of it. */
import * as z from "zod";
import { profileSchema } from "./profile.ts";
import { pullCommitsSchema, toolAnswerSchema } from "./tools.ts";
import { upstreamSchema } from "./upstream.ts";

export const messageSchema = z.object({ seq: z.number(), text: z.string(), images: z.array(z.string()) });
/** One numbered entry of all that a ticket's agent is told. Numbers start at 1 and have no gaps. */
export type Message = z.infer<typeof messageSchema>;

const imageSchema = z.union([
  /** `name` is that of a file other than an image: an attachment, or a check's log. */
  z.object({ url: z.string(), mediaType: z.string(), base64: z.string(), name: z.string().optional() }),
  z.object({ url: z.string(), error: z.string() }),
]);
export type Image = z.infer<typeof imageSchema>;

const deliveredMessageSchema = messageSchema.extend({ images: z.array(imageSchema) });
export type DeliveredMessage = z.infer<typeof deliveredMessageSchema>;

export const checkoutSchema = z.object({
  /** The ticket's id, for `PREPARE`. The router adds it, so a source need not. */
  ticket: z.string().optional(),
  /** True if no agent wrote any of its unmerged commits. The router adds this too. */
  byPeople: z.boolean().optional(),
  repoName: z.string(),
  /** As in its thread. */
  forge: z.string().optional(),
  /** A bare repository on the router's machine that holds both tips. Its branches and tags are the workspace's `origin`. */
  mirror: z.string(),
  cloneUrl: z.string(),
  base: z.string(),
  baseTip: z.string().nullable(),
  branch: z.string(),
  branchTip: z.string().nullable(),
  author: z.object({ name: z.string(), email: z.string() }),
  /** Mirrors of the submodules that need the router's credentials, by their resolved URL. */
  submodules: z.array(z.object({ url: z.string(), mirror: z.string() })),
  defaultBranch: z.string().optional(),
  /** What the ticket's record becomes with this checkout. It names the commits that people have removed. */
  upstream: upstreamSchema.optional(),
  /** A further pull request to fetch, for a worker on another machine. */
  pullCommits: pullCommitsSchema.optional(),
  /** The pull request's text, where someone other than the router has edited it. */
  editedPull: z.object({ title: z.string(), body: z.string() }).optional(),
});
/** Where a run starts from. Tips are null in an empty repository, or before the first push. */
export type Checkout = z.infer<typeof checkoutSchema>;

export const allowanceSchema = z.object({ cost: z.number(), ms: z.number() });
/** The US dollars and the running time that one run may use. The worker keeps to it by itself. */
export type Allowance = z.infer<typeof allowanceSchema>;

export const runStartSchema = z.object({ checkout: checkoutSchema, profile: profileSchema });
/** What a worker needs to set up its workspace and its agent. */
export type RunStart = z.infer<typeof runStartSchema>;

const gateTask = { commit: z.string(), ...runStartSchema.shape };

/** The result of a tool that the router answers. */
export const answerCommandSchema = z.object({ type: z.literal("answer"), call: z.string(), answer: toolAnswerSchema });

export const workerCommandSchema = z.discriminatedUnion("type", [
  /**
   * Begins a run. A worker's first run carries every message; it gives the agent those that the conversation lacks.
   * If a person's run is under way, this one takes it over.
   */
  z.object({
    type: z.literal("run"),
    run: z.number().int(),
    checkout: checkoutSchema,
    profile: profileSchema.optional(),
    /** The last launch failed. If the set-up fails now, the agent starts all the same. */
    isRetry: z.boolean().optional(),
    allowance: allowanceSchema.optional(),
    messages: z.array(deliveredMessageSchema),
  }),
  /** Between runs: runs the profile's `verify` on a clean copy of a commit. The event `verified` answers it. */
  z.object({ type: z.literal("verify"), ...gateTask }),
  /** Between runs: has a fresh conversation read a commit. `given` are earlier findings. `reviewed` answers it. */
  z.object({
    type: z.literal("review"),
    ...gateTask,
    allowance: allowanceSchema,
    messages: z.array(messageSchema),
    given: z.array(z.string()),
  }),
  /** Follow-ups for the run under way. An idle worker drops them: the next `run` brings them again. */
  z.object({ type: z.literal("steer"), messages: z.array(deliveredMessageSchema) }),
  answerCommandSchema,
  /** The allowance of a run that a person began. */
  z.object({ type: z.literal("allow"), allowance: allowanceSchema }),
  /** Ends the run under way, as if its allowance were used up. */
  z.object({ type: z.literal("halt") }),
  /** Ends the run under way, which then settles. */
  z.object({ type: z.literal("interrupt") }),
]);
export type WorkerCommand = z.infer<typeof workerCommandSchema>;
