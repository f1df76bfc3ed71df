/** The records that are written once, for people to look up. */
import * as z from "zod";
import { threadSchema } from "./conversation.ts";

export const decisionSchema = z.object({
  trigger: z.string(),
  at: z.number(),
  thread: threadSchema
    .pick({ id: true, repoName: true, number: true, url: true, title: true })
    .partial({ title: true }),
  author: z.string(),
  kind: z.enum(["accept", "ignore", "followUp", "stop", "filtered", "askAgain", "failed", "withdrawn"]),
  reason: z.string(),
  ticket: z.string().nullable(),
});
/** What became of a trigger. Each heard or filtered one has exactly one. */
export type Decision = z.infer<typeof decisionSchema>;

const logFieldsSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).nullish());
export type LogFields = z.infer<typeof logFieldsSchema>;

export const happeningSchema = z.object({
  at: z.number(),
  level: z.enum(["info", "warn"]),
  event: z.string(),
  thread: z.string().nullable(),
  ticket: z.string().nullable(),
  /** For people. */
  text: z.string(),
  fields: logFieldsSchema,
});
/** One line of the log and, where it names a thread or ticket, of their timeline. */
export type Happening = z.infer<typeof happeningSchema>;
