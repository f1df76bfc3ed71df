/** The parts of GitHub's replies that are read. Whatever GitHub may leave out or set to null is optional. */
import * as z from "zod";

const time = z.iso.datetime({ offset: true }).transform(Date.parse);
const text = z
  .string()
  .nullish()
  .transform((value) => value ?? "");

export const userShape = z.object({ id: z.number(), login: z.string(), type: z.string().optional() });
/** Null is a deleted account. */
const author = userShape.nullish();
export type User = z.infer<typeof userShape>;

export const repositoryShape = z.object({
  id: z.number(),
  full_name: z.string(),
  html_url: z.string(),
  clone_url: z.string(),
  default_branch: z.string(),
  open_issues_count: z.number().default(0),
  archived: z.boolean().optional(),
  has_issues: z.boolean().optional(),
  permissions: z.object({ push: z.boolean() }).optional(),
});
export type Repository = z.infer<typeof repositoryShape>;

export const issueShape = z.object({
  number: z.number(),
  title: z.string(),
  body: text,
  user: author,
  html_url: z.string(),
  state: z.string().optional(),
  comments: z.number(),
  assignees: z.array(author).nullish(),
  pull_request: z.object({ merged_at: time.nullish() }).nullish(),
  created_at: time,
  updated_at: time,
  closed_at: time.nullish(),
});
export type Issue = z.infer<typeof issueShape>;

export const commentShape = z.object({
  id: z.number(),
  body: text,
  user: author,
  html_url: z.string(),
  created_at: time,
  updated_at: time,
});
export type Comment = z.infer<typeof commentShape>;

const lastNumber = z
  .string()
  .regex(/\/\d+$/)
  .transform((url) => Number(url.slice(url.lastIndexOf("/") + 1)));
export const issueCommentShape = commentShape.extend({ issue_url: lastNumber });

export const inlineShape = commentShape.extend({
  pull_request_url: lastNumber,
  path: z.string(),
  diff_hunk: text,
  line: z.number().nullish(),
  original_line: z.number().nullish(),
  in_reply_to_id: z.number().nullish(),
});
export type Inline = z.infer<typeof inlineShape>;

export const reviewShape = z.object({
  id: z.number(),
  body: text,
  user: author,
  html_url: z.string(),
  state: z.string().toLowerCase(),
  /** Absent while the review is pending. */
  submitted_at: time.nullish(),
});
export type Review = z.infer<typeof reviewShape>;

export const eventShape = z.object({
  id: z.number(),
  event: z.string(),
  actor: author,
  created_at: time,
  issue: issueShape.nullish(),
});
export type IssueEvent = z.infer<typeof eventShape>;

const side = z.object({ ref: z.string(), sha: z.string(), repo: z.object({ id: z.number() }).nullish() });
export const pullShape = z.object({
  number: z.number(),
  title: z.string(),
  body: text,
  user: author,
  html_url: z.string(),
  state: z.string(),
  head: side,
  base: side,
  /** Null while GitHub works it out, and absent from listings. */
  mergeable: z.boolean().nullish(),
  created_at: time,
  closed_at: time.nullish(),
  merged_at: time.nullish(),
});
export type Pull = z.infer<typeof pullShape>;

export const checkRunsShape = z
  .object({
    check_runs: z.array(
      z.object({
        id: z.number(),
        name: z.string(),
        status: z.string(),
        conclusion: z.string().nullish(),
        html_url: text,
        app: z.object({ slug: z.string().optional() }).nullish(),
        output: z.object({ title: text, summary: text, text }),
      }),
    ),
  })
  .transform(({ check_runs }) => check_runs);

export const statusesShape = z
  .object({
    statuses: z.array(
      z.object({ id: z.number(), context: z.string(), state: z.string(), description: text, target_url: text }),
    ),
  })
  .transform(({ statuses }) => statuses);

export const editsShape = z
  .object({
    data: z.object({
      repository: z.object({
        issueOrPullRequest: z.object({
          lastEditedAt: time.nullable(),
          timelineItems: z.object({ nodes: z.array(z.object({ createdAt: time })) }),
        }),
      }),
    }),
  })
  .transform(({ data }) => {
    const { lastEditedAt, timelineItems } = data.repository.issueOrPullRequest;
    return Math.max(lastEditedAt ?? 0, timelineItems.nodes[0]?.createdAt ?? 0);
  });
