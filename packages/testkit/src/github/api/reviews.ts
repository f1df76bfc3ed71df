/** Reviews of pull requests. */
import type { Review } from "../records.ts";
import type { Repository } from "../repository.ts";
import { authored } from "./accounts.ts";
import { comments } from "./comments.ts";
import { diffOf } from "./diffs.ts";
import { pageUrl } from "./issues.ts";
import { hrefs, NO_SHA, type Site, stamp } from "./json.ts";
import { type Answer, bodyOf, type Context, itemAt, listed, paged, Refusal, routes } from "./route.ts";

function reviewJson(site: Site, repo: Repository, review: Review): object {
  const { id, number, body, state } = review;
  const pull_request_url = `${site.apiUrl}/repos/${repo.name}/pulls/${number}`;
  return {
    ...authored(site, review),
    ...{
      body,
      state,
      pull_request_url,
      commit_id: NO_SHA,
      html_url: `${pageUrl(site, repo, number)}#pullrequestreview-${id}`,
    },
    ...(state !== "PENDING" && { submitted_at: stamp(review.createdAt) }),
    _links: hrefs(pull_request_url, "html pull_request"),
  };
}

interface LineComment {
  path: string;
  line: number;
  start_line?: number;
  body: string;
}

function isInOneHunk(diff: string, { path, line, start_line: first }: LineComment): boolean {
  const file = diff.split(/^diff --git /m).find((part) => part.includes(`\n+++ b/${path}`)) ?? "";
  return [...file.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm)].some(
    ([, start, count = 1]) => (first ?? line) >= Number(start) && line < Number(start) + Number(count),
  );
}

/** One bad line makes the whole review fail, and the answer does not say which. */
function createReview(context: Context, n: string): Answer {
  const { repo, site, login } = context;
  const item = itemAt(context, n);
  const { event, comments = [] } = context.input as { event?: string; comments?: LineComment[] };
  if (
    repo.reviews.some(({ number, author, state }) => number === item.number && author === login && state === "PENDING")
  ) {
    throw new Refusal(422, "User can only have one pending review per pull request");
  }
  const diff = diffOf(context, n);
  if (comments.some((one) => !isInOneHunk(diff, one) || (one.start_line ?? 0) >= one.line)) {
    throw new Refusal(422, "Line could not be resolved");
  }
  const review = repo.review(login, item.number, {
    state: event === "APPROVE" ? "APPROVED" : "COMMENTED",
    body: bodyOf(context, item),
    inline: comments.map(({ path, line, start_line: startLine, body }) => ({ path, line, startLine, body })),
  });
  return { body: reviewJson(site, repo, review) };
}

export const reviewRoutes = routes(["pull_requests"], {
  "POST /pulls/*/reviews": createReview,
  "GET /pulls/*/reviews": (c, n) => {
    const reviews = c.repo.reviews.filter(
      ({ number, state, author }) => number === Number(n) && (state !== "PENDING" || author === c.login),
    );
    return paged(c, listed(c, reviews), (review) => reviewJson(c.site, c.repo, review));
  },
  // This listing has no line numbers.
  "GET /pulls/*/reviews/*/comments": (c, _, id) =>
    comments({ ...c, listedUpTo: Infinity }, ({ inline }) => inline?.review === Number(id), false),
});
