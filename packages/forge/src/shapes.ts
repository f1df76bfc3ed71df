/**
 * The records that a source hands over. Their fields are spelled as in GitHub's API, which Gitea's and Forgejo's follow,
 * so those sources parse their replies with these schemas. Whatever a forge may leave out or set to null is optional.
 */
import * as z from "zod";

/** Parsed into epoch milliseconds. */
export const timeShape = z.iso.datetime({ offset: true }).transform(Date.parse);
export const textShape = z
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
  private: z.boolean().optional(),
  archived: z.boolean().optional(),
  has_issues: z.boolean().optional(),
  permissions: z.object({ push: z.boolean() }).optional(),
});
export type Repository = z.infer<typeof repositoryShape>;

const labelShape = z.object({ name: z.string() });

export const issueShape = z.object({
  /** Links between issues take this, and not the number. */
  id: z.number().optional(),
  number: z.number(),
  title: z.string(),
  body: textShape,
  user: author,
  html_url: z.string(),
  state: z.string().optional(),
  /** A closed issue with none counts as completed. */
  state_reason: z.string().nullish(),
  labels: z.array(labelShape).nullish(),
  issue_dependencies_summary: z.object({ total_blocked_by: z.number() }).nullish(),
  comments: z.number(),
  assignees: z.array(author).nullish(),
  pull_request: z.object({ merged_at: timeShape.nullish() }).nullish(),
  created_at: timeShape,
  updated_at: timeShape,
  closed_at: timeShape.nullish(),
});
export type Issue = z.infer<typeof issueShape>;

/** GitHub's name for a record in GraphQL. */
const node_id = z.string().optional();

export const commentShape = z.object({
  node_id,
  id: z.number(),
  body: textShape,
  user: author,
  html_url: z.string(),
  created_at: timeShape,
  updated_at: timeShape,
});
export type Comment = z.infer<typeof commentShape>;

export const inlineCommentShape = commentShape.extend({
  path: z.string(),
  diff_hunk: textShape,
  line: z.number().nullish(),
  original_line: z.number().nullish(),
  start_line: z.number().nullish(),
  original_start_line: z.number().nullish(),
  /** `LEFT` for a line as it was before the change. */
  side: z.string().nullish(),
  subject_type: z.string().nullish(),
  pull_request_review_id: z.number().nullish(),
  in_reply_to_id: z.number().nullish(),
});
export type InlineComment = z.infer<typeof inlineCommentShape>;

export const reviewShape = z.object({
  node_id,
  id: z.number(),
  body: textShape,
  user: author,
  html_url: z.string(),
  state: z.string().toLowerCase(),
  /** The commit that was reviewed. */
  commit_id: z.string().nullish(),
  /** Absent while the review is pending. */
  submitted_at: timeShape.nullish(),
});
export type Review = z.infer<typeof reviewShape>;

export const eventShape = z.object({
  id: z.number(),
  event: z.string(),
  actor: author,
  created_at: timeShape,
  issue: issueShape.nullish(),
  /** Of `labeled`. */
  label: labelShape.nullish(),
  /** Of `assigned`. Without an `assigner`, that is the `actor`. */
  assignee: author,
  assigner: author,
});
export type IssueEvent = z.infer<typeof eventShape>;

const side = z.object({ ref: z.string(), sha: z.string(), repo: z.object({ id: z.number() }).nullish() });
export const pullShape = z.object({
  number: z.number(),
  title: z.string(),
  body: textShape,
  user: author,
  html_url: z.string(),
  state: z.string(),
  draft: z.boolean().optional(),
  requested_reviewers: z.array(author).nullish(),
  requested_teams: z.array(z.object({ slug: z.string().optional() })).nullish(),
  node_id: z.string().optional(),
  head: side,
  base: side,
  /** Null while the forge works it out, and absent from listings. */
  mergeable: z.boolean().nullish(),
  created_at: timeShape,
  closed_at: timeShape.nullish(),
  merged_at: timeShape.nullish(),
});
export type Pull = z.infer<typeof pullShape>;
