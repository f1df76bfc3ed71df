/** Reviews of pull requests. */
import type { Review } from "../records.ts";
import type { Repository } from "../repository.ts";
import { authored } from "./accounts.ts";
import { comments } from "./comments.ts";
import { pageUrl } from "./issues.ts";
import { hrefs, NO_SHA, type Site, stamp } from "./json.ts";
import { listed, paged, routes } from "./route.ts";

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

export const reviewRoutes = routes(["pull_requests"], {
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
