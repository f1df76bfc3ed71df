/** The tools that the router answers, so that an agent can read from the forge with no token (S-83, S-86). */
import * as z from "zod";
import type { CheckReading } from "./checks.ts";
import type { Passage, Thread } from "./conversation.ts";

export const readThreadSchema = z.object({
  number: z.number().int().positive().describe("Of an issue or pull request in this repository."),
});

export const setBaseSchema = z.object({
  branch: z.string().min(1).max(250).describe("A branch of this repository, without `origin/`."),
});

export const toolRequestSchema = z.discriminatedUnion("tool", [
  readThreadSchema.extend({ tool: z.literal("read_thread") }),
  setBaseSchema.extend({ tool: z.literal("set_base") }),
]);
export type ToolRequest = z.infer<typeof toolRequestSchema>;

export const pullCommitsSchema = z.object({
  number: z.number(),
  head: z.string().regex(/^[0-9a-f]{40,64}$/),
  base: z.string(),
  isFork: z.boolean(),
});
/** A pull request's commits, which a mirror offers as `pull/NUMBER/head`. */
export type PullCommits = z.infer<typeof pullCommitsSchema>;

export const toolAnswerSchema = z.object({
  text: z.string(),
  failed: z.boolean().optional(),
  /** A worker on another machine fetches these into its own mirror first. */
  commits: pullCommitsSchema.optional(),
  /** The worker ends the run and leaves, so that the next starts with the new base's files and instructions. */
  endsRun: z.boolean().optional(),
});
export type ToolAnswer = z.infer<typeof toolAnswerSchema>;

/** A thread as `read_thread` finds it. It holds nothing that the agent may not read. */
export interface ThreadSnapshot extends Pick<Thread, "kind" | "url"> {
  state: "open" | "closed" | "merged";
  author: string;
  /** Null for a stranger's, unless a heard person pointed to the thread and they have not changed since. */
  words: { title: string; body: Passage } | null;
  history: Passage[];
  pull?: {
    base: string;
    head: string;
    /** Null where it is too large for the forge. */
    diff: string | null;
    checks?: CheckReading;
    commits?: PullCommits;
    /** The files of a fork that instruct agents, whose changes are left out of those commits. */
    leftOut?: string[];
  };
}
