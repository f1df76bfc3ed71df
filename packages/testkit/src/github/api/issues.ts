/** Issues and their events. */
import type { Item, ItemEvent } from "../records.ts";
import type { Repository } from "../repository.ts";
import { authored, userJson } from "./accounts.ts";
import { links, type Site, stamp } from "./json.ts";
import { bodyOf, inState, itemAt, listed, paged, Refusal, routes } from "./route.ts";

export function pageUrl(site: Site, repo: Repository, number: number): string {
  return `${site.url}/${repo.name}/${repo.item(number).pull ? "pull" : "issues"}/${number}`;
}

export function issueJson(site: Site, repo: Repository, item: Item): object {
  const { number, title, pull } = item;
  const url = `${site.apiUrl}/repos/${repo.name}/issues/${number}`;
  const html_url = pageUrl(site, repo, number);
  return {
    ...authored(site, item),
    ...links(url, "comments events labels repository"),
    ...{ number, title, url, html_url, body: item.body || null, labels: [], milestone: null, assignee: null },
    ...{ state: item.closedAt === null ? "open" : "closed", locked: item.locked, comments: item.comments },
    ...{ created_at: stamp(item.createdAt), updated_at: stamp(item.updatedAt), closed_at: stamp(item.closedAt) },
    assignees: item.assignees.map((login) => userJson(site, login)),
    ...(pull && {
      pull_request: { ...links(html_url, "diff patch"), url, html_url, merged_at: stamp(pull.mergedAt) },
    }),
  };
}

function eventJson(site: Site, repo: Repository, { id, number, author, event, createdAt }: ItemEvent): object {
  const url = `${site.apiUrl}/repos/${repo.name}/issues/events/${id}`;
  const issue = issueJson(site, repo, repo.item(number));
  return {
    id,
    node_id: `N${id}`,
    url,
    event,
    issue,
    actor: userJson(site, author),
    commit_id: null,
    commit_url: null,
    created_at: stamp(createdAt),
  };
}

export const issueRoutes = routes(["issues"], {
  "GET /issues": (c) => paged(c, listed(c, inState(c, c.repo.items), "desc"), (one) => issueJson(c.site, c.repo, one)),
  "POST /issues": (c) => {
    if (!c.input.title) throw new Refusal(422, "Validation Failed: title can't be blank");
    return { status: 201, body: issueJson(c.site, c.repo, c.repo.openIssue(c.login, c.input.title, bodyOf(c))) };
  },
  "GET /issues/events": (c) => paged(c, listed(c, c.repo.events, "desc"), (event) => eventJson(c.site, c.repo, event)),
  "GET /issues/*/events": (c, n) =>
    paged(
      c,
      c.repo.events.filter(({ number }) => number === Number(n)),
      (event) => ({ ...eventJson(c.site, c.repo, event), issue: undefined, performed_via_github_app: null }),
    ),
  "PATCH /issues/*": (c, n) => {
    const item = itemAt(c, n);
    if (c.input.state === "closed" && item.closedAt === null) c.repo.close(c.login, item.number);
    return { body: issueJson(c.site, c.repo, item) };
  },
  "GET /issues/*": (c, number) => ({ body: issueJson(c.site, c.repo, itemAt(c, number)) }),
});
