/** A report's answers to inline comments, and its own review (S-84, S-85). */
import * as z from "zod";

export const repliesSchema = z
  .array(
    z.object({
      comment: z.number().int().describe("The number that came with the inline comment."),
      body: z.string().min(1).describe("Markdown: what you did about it, or why not."),
    }),
  )
  .max(100);

const lineCommentSchema = z.object({
  path: z.string().min(1).describe("From the repository's root."),
  line: z.number().int().positive().describe("In the new version of the file; of a range, the last."),
  startLine: z.number().int().positive().optional(),
  body: z.string().min(1),
  suggestion: z.string().optional().describe("What should replace exactly these lines, with its indentation."),
});
export type LineComment = z.infer<typeof lineCommentSchema>;

export const reviewSchema = z.object({
  body: z.string().min(1).describe("Markdown: your overall finding."),
  comments: z.array(lineCommentSchema).max(100).optional(),
});
export type ReportedReview = z.infer<typeof reviewSchema>;
