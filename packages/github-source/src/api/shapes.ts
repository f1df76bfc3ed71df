/** The parts of GitHub's replies that other forges do not share. */
import { commentShape, commitStatusShape, inlineCommentShape, textShape } from "@superagent/forge";
import * as z from "zod";

/** Repository-wide listings name a comment's thread only by its address, which ends in the number. */
const numberInUrl = z
  .string()
  .regex(/\/\d+$/)
  .transform((url) => Number(url.slice(url.lastIndexOf("/") + 1)));
export const listedCommentShape = commentShape.extend({ issue_url: numberInUrl });
export const listedInlineCommentShape = inlineCommentShape.extend({ pull_request_url: numberInUrl });

export const checkRunsShape = z
  .object({
    check_runs: z.array(
      z.object({
        id: z.number(),
        name: z.string(),
        status: z.string(),
        conclusion: z.string().nullish(),
        html_url: textShape,
        check_suite: z.object({ id: z.number() }).nullish(),
        app: z.object({ slug: z.string().optional() }).nullish(),
        output: z.object({ title: textShape, summary: textShape, text: textShape }),
      }),
    ),
  })
  .transform(({ check_runs }) => check_runs);

export const statusesShape = z
  .object({ statuses: z.array(commitStatusShape.extend({ state: z.string() })) })
  .transform(({ statuses }) => statuses);

const progress = { status: textShape, conclusion: z.string().nullable().default(null), html_url: textShape };

const workflowRunShape = z.object({
  id: z.number(),
  name: textShape,
  check_suite_id: z.number().optional(),
  path: z.string(),
  event: z.string(),
  ...progress,
});
export type WorkflowRun = z.infer<typeof workflowRunShape>;
export const workflowRunsShape = z
  .object({ workflow_runs: z.array(workflowRunShape) })
  .transform(({ workflow_runs }) => workflow_runs);

export const jobShape = z.object({
  id: z.number(),
  name: z.string(),
  ...progress,
  steps: z.array(z.object({ name: z.string(), conclusion: z.string().nullish() })).optional(),
});
export const jobsShape = z.object({ jobs: z.array(jobShape) }).transform(({ jobs }) => jobs);

export const refShape = z.object({ object: z.object({ sha: z.string() }) }).transform(({ object }) => object.sha);

export const annotationsShape = z.array(
  z.object({ path: z.string(), start_line: z.number(), annotation_level: z.string().nullish(), message: textShape }),
);
