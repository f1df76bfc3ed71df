/** The parts of GitHub's replies that other forges do not share. */
import { commentShape, inlineCommentShape, textShape, timeShape } from "@superagent/forge";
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
        app: z.object({ slug: z.string().optional() }).nullish(),
        output: z.object({ title: textShape, summary: textShape, text: textShape }),
      }),
    ),
  })
  .transform(({ check_runs }) => check_runs);

export const statusesShape = z
  .object({
    statuses: z.array(
      z.object({
        id: z.number(),
        context: z.string(),
        state: z.string(),
        description: textShape,
        target_url: textShape,
      }),
    ),
  })
  .transform(({ statuses }) => statuses);

export const lastEditShape = z
  .object({
    data: z.object({
      repository: z.object({
        issueOrPullRequest: z.object({
          lastEditedAt: timeShape.nullable(),
          timelineItems: z.object({ nodes: z.array(z.object({ createdAt: timeShape })) }),
        }),
      }),
    }),
  })
  .transform(({ data }) => {
    const { lastEditedAt, timelineItems } = data.repository.issueOrPullRequest;
    return Math.max(lastEditedAt ?? 0, timelineItems.nodes[0]?.createdAt ?? 0);
  });
