/** Pull requests. */
import type { Item } from "../records.ts";
import type { Repository } from "../repository.ts";
import { userJson } from "./accounts.ts";
import { listFiles, wholeDiff } from "./diffs.ts";
import { issueJson } from "./issues.ts";
import { each, hrefs, links, NO_SHA, type Site, stamp } from "./json.ts";
import { repositoryJson } from "./repositories.ts";
import { type Answer, bodyOf, type Context, found, inState, itemAt, listed, paged, Refusal, routes } from "./route.ts";

export function pullJson(site: Site, repo: Repository, item: Item, whole: boolean): object {
  const { head = "", base = "", forkDiff, draft = false, mergedAt = null, lastSha } = item.pull ?? {};
  const url = `${site.apiUrl}/repos/${repo.name}/pulls/${item.number}`;
  const isOpen = item.closedAt === null;
  const side = (ref: string, sha = NO_SHA, id = repo.id) => ({
    ref,
    sha,
    label: ref,
    user: userJson(site, item.author),
    repo: { ...repositoryJson(site, repo), id },
  });
  const isFork = forkDiff !== undefined;
  return {
    ...issueJson(site, repo, item),
    ...links(url, "commits diff issue patch review_comment review_comments statuses"),
    ...{ url, pull_request: undefined, merged_at: stamp(mergedAt), merge_commit_sha: null, auto_merge: null },
    draft,
    head: isFork ? side(head, item.pull?.forkTip, repo.id + 1e9) : side(head, isOpen ? repo.git.tip(head) : lastSha),
    requested_reviewers: repo.reviewRequests
      .filter(({ number, reviewer }) => number === item.number && !reviewer.includes("/"))
      .map(({ reviewer }) => userJson(site, reviewer)),
    base: side(base, repo.git.tip(base)),
    _links: hrefs(url, "comments commits html issue review_comment review_comments self statuses"),
    ...(whole && {
      ...each("additions changed_files commits deletions review_comments", 0),
      ...{ merged: mergedAt !== null, merged_by: null, maintainer_can_modify: false, mergeable_state: "unknown" },
      mergeable: isOpen && !isFork ? !repo.git.conflicts(head, base) : null,
    }),
  };
}

function openPull(context: Context): Answer {
  const { repo, site, login } = context;
  const { title = "", head = "", base = "" } = context.input;
  if (repo.pulls().some(({ pull, closedAt }) => pull?.head === head && closedAt === null)) {
    throw new Refusal(422, `Validation Failed: A pull request already exists for ${head}.`);
  }
  const draft = Boolean(context.input.draft);
  if (draft && repo.refusesDrafts) throw new Refusal(422, "Draft pull requests are not supported in this repository.");
  if (!title || !repo.git.tip(head) || !repo.git.tip(base) || !repo.git.isAhead(head, base)) {
    throw new Refusal(422, `Validation Failed: No commits between ${base} and ${head}`);
  }
  return {
    status: 201,
    body: pullJson(site, repo, repo.openPull(login, { title, head, base, draft, body: bodyOf(context) }), true),
  };
}

/** One who cannot be asked makes the whole request fail. */
function requestReviews(context: Context, number: string): Answer {
  const { repo, site } = context;
  const item = itemAt(context, number);
  const { reviewers = [], team_reviewers: teams = [] } = context.input as Record<string, string[] | undefined>;
  if (reviewers.includes(item.author)) throw new Refusal(422, "Review cannot be requested from pull request author.");
  if (reviewers.some((login) => !repo.writers.has(login))) {
    throw new Refusal(422, "Reviews may only be requested from collaborators.");
  }
  const [owner] = repo.name.split("/");
  for (const reviewer of [...reviewers, ...teams.map((team) => `${owner}/${team}`)])
    repo.requestReview(item.number, reviewer);
  return { status: 201, body: pullJson(site, repo, item, false) };
}

export const pullRoutes = routes(["pull_requests"], {
  "GET /pulls": (c) => {
    const head = c.url.searchParams.get("head")?.split(":")[1];
    const pulls = inState(c, c.repo.pulls()).filter(({ pull }) => !head || pull?.head === head);
    return paged(c, listed(c, pulls, "desc"), (one) => pullJson(c.site, c.repo, one, false));
  },
  "POST /pulls": openPull,
  "POST /pulls/*/requested_reviewers": requestReviews,
  "GET /pulls/*": (c, number) => {
    const item = itemAt(c, number);
    found(item.pull);
    return c.accept.includes("diff") ? wholeDiff(c, number) : { body: pullJson(c.site, c.repo, item, true) };
  },
  "GET /pulls/*/files": listFiles,
  "PATCH /pulls/*": (c, number) => ({
    body: pullJson(c.site, c.repo, c.repo.edit(itemAt(c, number).number, c.input, c.login), true),
  }),
});
