/** Where Gitea's replies differ from the records of `@superagent/forge`. */
import * as forge from "@superagent/forge";
import * as z from "zod";

/** Gitea has no drafts but titles that start so. These are the default `WORK_IN_PROGRESS_PREFIXES`. */
export const DRAFT_PREFIX = /^((WIP:|\[WIP\])\s*)+/i;
const ACTIONS_USER_ID = -2;

/** An id below 1 is a deleted account's, or that of Gitea's own Actions. */
const userShape = forge.userShape
  .nullish()
  .transform((user) => (user?.id === ACTIONS_USER_ID ? { ...user, type: "Bot" } : user && user.id > 0 ? user : null));

const writtenFields = {
  user: userShape,
  original_author: forge.textShape,
  assets: z.array(z.object({ name: z.string(), browser_download_url: z.string() })).nullish(),
};
type Written = z.infer<z.ZodObject<typeof writtenFields>> & { body: string; html_url: string };

/** Gitea keeps attachments beside a text, and its editor links to them by relative addresses. Here the text names each in full. */
function asWritten<T extends Written>({ assets, original_author, ...item }: T) {
  const site = item.html_url.replace(/(\/[^/]+){2}\/(issues|pulls)\/\d+(#.*)?$/, "");
  const body = item.body.replace(/(?<=\]\(|src=["'])([\w./-]{0,300}\/)?(?=attachments\/[\da-f-]{36})/g, `${site}/`);
  const links = (assets ?? [])
    .filter(({ browser_download_url: url }) => !body.includes(url.slice(-36)))
    .map(({ name, browser_download_url: url }) => `\n\n[${name.replace(/[^\p{L}\p{N} .-]/gu, "\\_")}](${url})`);
  return {
    ...item,
    // A notice's marker must stay its last line.
    body: forge.markerOf(body) === null ? body + links.join("") : body,
    // What was imported from another forge is filed under the person who imported it.
    user: original_author ? null : item.user,
  };
}

export const repositoryShape = forge.repositoryShape.extend({ created_at: forge.timeShape, empty: z.boolean() });
export type Repository = z.infer<typeof repositoryShape>;

export const issueShape = forge.issueShape
  .extend(writtenFields)
  .transform(asWritten)
  .transform(
    (issue): forge.Issue => (issue.pull_request ? { ...issue, title: issue.title.replace(DRAFT_PREFIX, "") } : issue),
  );

export const commentShape = forge.commentShape.extend(writtenFields).transform(asWritten);

const { head } = forge.pullShape.shape;
export const pullShape = forge.pullShape
  .extend({ user: userShape, head: head.extend({ label: z.string() }) })
  .transform(
    (pull): forge.Pull => ({
      ...pull,
      title: pull.title.replace(DRAFT_PREFIX, ""),
      // A server can have other prefixes, and the router's own drafts must still end.
      draft: pull.draft || DRAFT_PREFIX.test(pull.title),
      // Once the branch is deleted, `ref` is `refs/pull/N/head`. One that was pushed to `refs/for/BASE` never had a branch.
      head: pull.head.label ? { ...pull.head, ref: pull.head.label } : { ...pull.head, repo: null },
    }),
  );

export const reviewShape = forge.reviewShape.extend({ user: userShape, comments_count: z.number().default(0) });

export const inlineCommentShape = forge.inlineCommentShape
  .extend({ ...writtenFields, commit_id: forge.textShape, position: z.number(), original_position: z.number() })
  .transform(asWritten)
  .transform((comment) => ({
    ...comment,
    line: comment.position || comment.original_position,
    side: comment.position ? "RIGHT" : "LEFT",
  }));
export type InlineComment = z.infer<typeof inlineCommentShape>;

/** Comments and events alike. They and inline comments are numbered in one series. */
export const timelineShape = z.object({
  id: z.number(),
  type: z.string(),
  user: userShape,
  body: forge.textShape,
  created_at: forge.timeShape,
  label: z.object({ name: z.string() }).nullish(),
  assignee: userShape,
  removed_assignee: z.boolean().optional(),
  review_id: z.number().nullish(),
  old_title: forge.textShape,
  new_title: forge.textShape,
});
export type TimelineEntry = z.infer<typeof timelineShape>;

const EVENTS: Record<string, string> = { close: "closed", reopen: "reopened", merge_pull: "merged" };

function eventName({ type, body, removed_assignee, old_title, new_title }: TimelineEntry): string | undefined {
  // The entry for a label that is taken off has no body.
  if (type === "label") return body ? "labeled" : undefined;
  if (type === "assignees") return removed_assignee ? undefined : "assigned";
  if (DRAFT_PREFIX.test(old_title) === DRAFT_PREFIX.test(new_title)) return EVENTS[type];
  return DRAFT_PREFIX.test(new_title) ? "convert_to_draft" : "ready_for_review";
}

/** Under GitHub's name for it. Nothing for a kind that does not count. */
export function eventOf(entry: TimelineEntry): forge.IssueEvent[] {
  const { id, user: actor, created_at, label, assignee } = entry;
  const event = eventName(entry);
  return event ? [{ id, event, actor, created_at, label, assignee }] : [];
}
