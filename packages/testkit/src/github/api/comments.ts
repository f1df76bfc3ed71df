/** Comments on a thread, and inline comments on a pull request's lines. */
import type { Comment } from "../records.ts";
import type { Repository } from "../repository.ts";
import { authored, userJson } from "./accounts.ts";
import { pageUrl } from "./issues.ts";
import { hrefs, NO_SHA, type Site, stamp } from "./json.ts";
import { type Answer, bodyOf, type Context, found, itemAt, listed, paged, routes } from "./route.ts";

export function commentJson(site: Site, repo: Repository, comment: Comment, hasLines = true): object {
  const { id, number, body, inline } = comment;
  const api = `${site.apiUrl}/repos/${repo.name}`;
  const common = {
    ...authored(site, comment),
    body,
    created_at: stamp(comment.createdAt),
    updated_at: stamp(comment.updatedAt),
  };
  if (!inline) {
    const html_url = `${pageUrl(site, repo, number)}#issuecomment-${id}`;
    return { ...common, html_url, url: `${api}/issues/comments/${id}`, issue_url: `${api}/issues/${number}` };
  }
  const url = `${api}/pulls/comments/${id}`;
  return {
    ...common,
    ...{
      url,
      html_url: `${pageUrl(site, repo, number)}#discussion_r${id}`,
      pull_request_url: `${api}/pulls/${number}`,
    },
    ...(hasLines && { line: inline.line, start_line: inline.startLine ?? null, side: inline.side ?? "RIGHT" }),
    ...{ path: inline.path, diff_hunk: inline.hunk, position: 1, original_position: 1 },
    ...{
      pull_request_review_id: inline.review,
      in_reply_to_id: inline.replyTo,
      commit_id: NO_SHA,
      original_commit_id: NO_SHA,
    },
    _links: hrefs(url, "html pull_request self"),
  };
}

export function comments(
  context: Context,
  keep: (comment: Comment) => unknown,
  hasLines = true,
): Answer & { body: object[] } {
  const { repo, site } = context;
  const isDraft = ({ inline }: Comment) =>
    inline && repo.reviews.some(({ id, state }) => id === inline.review && state === "PENDING");
  const shown = listed(
    context,
    repo.comments.filter((comment) => keep(comment) && !isDraft(comment)),
  );
  return paged(context, shown, (comment) => commentJson(site, repo, comment, hasLines));
}

/** What can be done alike to both kinds of comment. */
function changes(path: string, isInline: boolean): Parameters<typeof routes>[1] {
  const commentAt = (c: Context, id: string): Comment =>
    found(c.repo.comments.find((one) => one.id === Number(id) && Boolean(one.inline) === isInline));
  return {
    [`GET ${path}/*`]: (c, id) => ({ body: commentJson(c.site, c.repo, commentAt(c, id)) }),
    [`PATCH ${path}/*`]: (c, id) => {
      const comment = commentAt(c, id);
      c.repo.editComment(comment, bodyOf(c, itemAt(c, String(comment.number))), c.login);
      return { body: commentJson(c.site, c.repo, comment) };
    },
    [`POST ${path}/*/reactions`]: (c, id) => {
      const { content = "" } = c.input;
      const isNew = c.repo.react(c.login, commentAt(c, id).id, content);
      const user = userJson(c.site, c.login);
      return { status: isNew ? 201 : 200, body: { id: 1, node_id: "N", user, content, created_at: stamp(0) } };
    },
  };
}

export const commentRoutes = [
  ...routes(["issues", "pull_requests"], changes("/issues/comments", false)),
  ...routes(["pull_requests"], changes("/pulls/comments", true)),
  ...routes(["issues", "pull_requests"], {
    "GET /issues/comments": (c) => comments(c, ({ inline }) => !inline),
    "GET /issues/*/comments": (c, n) => {
      const { number } = itemAt(c, n);
      return comments(c, (comment) => !comment.inline && comment.number === number);
    },
    "POST /issues/*/comments": (c, n) => ({
      status: 201,
      body: commentJson(c.site, c.repo, c.repo.comment(c.login, Number(n), bodyOf(c, itemAt(c, n)))),
    }),
  }),
  ...routes(["pull_requests"], {
    "GET /pulls/comments": (c) => comments(c, ({ inline }) => inline),
    "GET /pulls/*/comments": (c, number) =>
      comments(c, (comment) => comment.inline && comment.number === Number(number)),
    "POST /pulls/*/comments/*/replies": (c, number, id) => {
      const parent = found(
        c.repo.comments.find((one) => one.id === Number(id) && one.inline && one.number === Number(number)),
      );
      return {
        status: 201,
        body: commentJson(c.site, c.repo, c.repo.reply(c.login, parent, bodyOf(c, itemAt(c, number)))),
      };
    },
  }),
];
