/** The acknowledgement is edited in place, to show how its ticket stands (S-80). */
import * as z from "zod";

export const checklistSchema = z
  .array(z.object({ text: z.string().min(1).max(200), state: z.enum(["todo", "doing", "done"]) }))
  .max(30);
/** The agent's own plan, and how far it has got. */
export type Checklist = z.infer<typeof checklistSchema>;

export const statusCommentSchema = z.object({
  /** The acknowledgement's id, which its marker keeps. */
  notice: z.string(),
  /** The source's name for the comment. */
  comment: z.string(),
  /** The two parts of its text, as of the last edit that was planned or made. */
  phase: z.string().default(""),
  details: z.string().default(""),
  isEditPlanned: z.boolean().default(false),
  editedAt: z.number().default(0),
});
export type StatusComment = z.infer<typeof statusCommentSchema>;

/** So many of a repository's queued tickets are told their place. Telling all would take an edit each at every start. */
export const PLACES_SHOWN = 5;
