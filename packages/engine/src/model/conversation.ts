/** What a source tells the engine about people and their words. Times are epoch milliseconds. */
import * as z from "zod";
import type { CheckReading } from "./checks.ts";

export const threadSchema = z.object({
  id: z.string(),
  repo: z.string(),
  /** `owner/name`, for people. */
  repoName: z.string(),
  number: z.number(),
  kind: z.enum(["issue", "pull"]),
  title: z.string(),
  url: z.string(),
  /** The name of its forge, for people. Without it, that is GitHub. */
  forge: z.string().optional(),
  /** A pull request's head branch, when it lives in the same repository. */
  branch: z.string().optional(),
});
/** One issue or pull request. Ids are the source's own and survive a rename. */
export type Thread = z.infer<typeof threadSchema>;

const passageSchema = z.object({
  author: z.string(),
  text: z.string(),
  trusted: z.boolean(),
  /** In a thread's history: the id that it has, or would have, as a trigger. The router's notices have none. */
  id: z.string().optional(),
});
/** Somebody's visible words. Untrusted ones reach a model only as quoted material. */
export type Passage = z.infer<typeof passageSchema>;

const inlineCommentSchema = z.object({
  path: z.string(),
  /** The last of its lines. Null for a comment on the whole file. */
  line: z.number().nullable(),
  startLine: z.number().optional(),
  /** Its lines are numbered as they were before the pull request, or in an earlier commit of it. */
  numberedIn: z.enum(["base", "earlier"]).optional(),
  hunk: z.string(),
  /** Names its conversation, for a report's `replies`. */
  replyTo: z.string().optional(),
  text: z.string(),
});
export type InlineComment = z.infer<typeof inlineCommentSchema>;

export const triggerSchema = z.object({
  id: z.string(),
  thread: threadSchema,
  kind: z.enum(["opened", "reopened", "comment", "review", "labeled", "assigned"]),
  author: z.string(),
  /** Empty for an issue by a stranger that a heard person reopened: its body comes with the context. */
  text: z.string(),
  url: z.string(),
  /** By the source's clock. */
  at: z.number(),
  /** False when a mention is required and the text has none. */
  mentioned: z.boolean(),
  /** It asks by a label or an assignment, and needs no judge. */
  isDirect: z.boolean().optional(),
  review: z.enum(["approved", "changes_requested", "commented"]).optional(),
  /** A lone inline comment, or all those of a review. */
  inline: z.array(inlineCommentSchema).optional(),
  /** What the person replied to. */
  quoted: z.array(passageSchema).optional(),
  /** Addresses of the images and files that the person attached. */
  images: z.array(z.string()).optional(),
  /** Names the inline conversation in which an answer belongs. */
  replyTo: z.string().optional(),
  /** Names the comment or review, for `Source.react`. */
  comment: z.string().optional(),
  /** What people call the agent: a command may stand beside one of these. */
  agentNames: z.array(z.string()).optional(),
  /** Set when it is an edit of an issue (`opened`), comment or review. `author` is the editor, and `text` the new text. */
  edit: z
    .object({
      /** What the new text has and no earlier one had. */
      addsMention: z.boolean(),
      addsCommand: z.boolean(),
      /** False for the text of someone who is not heard, though a heard person edited it. */
      trusted: z.boolean(),
    })
    .optional(),
});
/** One thing that a heard person did on a thread. Its text is as typed, without its hidden parts. */
export type Trigger = z.infer<typeof triggerSchema>;

export const blockerSchema = z.object({
  /** Its address. */
  id: z.string(),
  /** For the blocked thread's readers. */
  name: z.string(),
  /** `circular`: it is open, and is itself blocked by the issue that it blocks. `hidden`: the router may not read it. */
  state: z.enum(["open", "done", "givenUp", "circular", "hidden"]),
});
/** Something that must be done before a ticket starts. */
export type Blocker = z.infer<typeof blockerSchema>;

/** A thread as it stood when a request on it was judged. The worker gets this same snapshot. */
export interface ThreadContext {
  title: string;
  /** Its author is the thread's, and its trust covers the title too. */
  body: Passage;
  /** Earlier comments, oldest first, without the trigger itself. */
  history: Passage[];
  /** People, other than the agent's own accounts, to whom the thread is assigned. */
  assignees: string[];
  /** Addresses of the images and files that heard people attached to the body or the history. */
  images: string[];
  /** Addresses of what someone who is not heard attached to the body. They are not fetched. */
  withheld?: string[];
  blockers?: Blocker[];
  /** Open pull requests that refer to this issue. Their titles may be strangers' words, and are left out. */
  referringPulls?: { number: number; author: string }[];
  pull?: {
    base: string;
    head?: string;
    /** The branch that takes the ticket's commits. Null for a fork, the default branch or a closed pull request. */
    pushBranch: string | null;
    /** A fork's changes, as material to read. */
    diff?: string;
    /** Its checks, where it has a `pushBranch`. */
    checks?: CheckReading;
  };
}

/** Who was not heard. Their words are never kept. */
export interface Filtered {
  thread: Pick<Thread, "id" | "repoName" | "number" | "url">;
  author: string;
  reason: string;
}

/** Something seen on a forge. Each id takes effect once, however often it is seen. */
export type SourceFact = { id: string } & (
  | { type: "heard"; trigger: Trigger }
  | ({ type: "filtered" } & Filtered)
  /** `isCompleted`: the forge says that this issue was closed because its work is done. */
  | { type: "closed"; thread: Thread; how: "closed" | "merged" | "deleted"; at: number; isCompleted?: boolean }
  /** A comment that ends in a router's marker. `trigger` is what it would ask for, if a heard person wrote it. */
  | {
      type: "noticeSeen";
      thread: Filtered["thread"];
      /** The id in the marker. */
      notice: string;
      /** Names it, for `Source.editNotice`. */
      comment?: string;
      author: string;
      byOurAccount: boolean;
      url: string;
      at: number;
      trigger?: Trigger;
    }
  /** The router's own issue for a step, known by the `key` in its marker. `parent` is the id of the plan's thread. */
  | { type: "stepOpened"; thread: Thread; parent: string; key: string; at: number }
  /** A closed pull request is open again. A reopened issue is a trigger instead. */
  | { type: "pullReopened"; thread: Thread }
  | ({ type: "checked"; thread: Thread } & CheckReading)
);
