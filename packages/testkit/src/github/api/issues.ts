/** Issues and their events. */
import type { Item, ItemEvent } from "../records.ts";
import type { Repository } from "../repository.ts";
import { authored, userJson } from "./accounts.ts";
import { links, type Site, stamp } from "./json.ts";
import { bodyOf, type Context, found, inState, itemAt, listed, paged, Refusal, routes } from "./route.ts";

export function pageUrl(site: Site, repo: Repository, number: number): string {
  return `${site.url}/${repo.name}/${repo.item(number).pull ? "pull" : "issues"}/${number}`;
}

function dependenciesJson(repo: Repository, { number, blockedBy }: Item): object {
  const blockers = blockedBy.map((other) => repo.item(other));
  const blocked = repo.items.filter((other) => other.blockedBy.includes(number));
  const open = (items: Item[]) => items.filter(({ closedAt }) => closedAt === null).length;
  return {
    blocked_by: open(blockers),
    total_blocked_by: blockers.length,
    blocking: open(blocked),
    total_blocking: blocked.length,
  };
}

export function issueJson(site: Site, repo: Repository, item: Item): object {
  const { number, title, pull } = item;
  const url = `${site.apiUrl}/repos/${repo.name}/issues/${number}`;
  const html_url = pageUrl(site, repo, number);
  return {
    ...authored(site, item),
    ...links(url, "comments events labels repository"),
    ...{ number, title, url, html_url, body: item.body || null, milestone: null, assignee: null },
    ...{ state: item.closedAt === null ? "open" : "closed", locked: item.locked, comments: item.comments },
    ...{ created_at: stamp(item.createdAt), updated_at: stamp(item.updatedAt), closed_at: stamp(item.closedAt) },
    labels: item.labels.map((name) => ({ name })),
    ...(!pull && item.closedAt !== null && { state_reason: item.closedAs }),
    ...(!pull && repo.hasIssueLinks && { issue_dependencies_summary: dependenciesJson(repo, item) }),
    assignees: item.assignees.map((login) => userJson(site, login)),
    ...(pull && {
      pull_request: { ...links(html_url, "diff patch"), url, html_url, merged_at: stamp(pull.mergedAt) },
    }),
  };
}

function eventJson(
  site: Site,
  repo: Repository,
  { id, number, author, event, subject = "", createdAt }: ItemEvent,
): object {
  const url = `${site.apiUrl}/repos/${repo.name}/issues/events/${id}`;
  const issue = issueJson(site, repo, repo.item(number));
  return {
    id,
    node_id: `N${id}`,
    url,
    event,
    issue,
    // GitHub has been seen to give the assignee as the actor.
    actor: userJson(site, event === "assigned" ? subject : author),
    ...(event === "labeled" && { label: { name: subject, color: "ededed" } }),
    ...(event === "assigned" && { assignee: userJson(site, subject), assigner: userJson(site, author) }),
    commit_id: null,
    commit_url: null,
    created_at: stamp(createdAt),
  };
}

/** The two ends of a new link. The second is named by its id, and not by its number. */
function linkEnds(c: Context, number: string, id: string | undefined): [Item, Item] {
  const other = c.repo.hasIssueLinks ? c.repo.items.find((item) => item.id === Number(id)) : undefined;
  return [itemAt(c, number), found(other)];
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
  "POST /issues/*/sub_issues": (c, n) => {
    const [parent, child] = linkEnds(c, n, c.input.sub_issue_id);
    if (child.parent) throw new Refusal(422, "Validation Failed: Sub issue may only have one parent");
    child.parent = parent.number;
    return { status: 201, body: issueJson(c.site, c.repo, parent) };
  },
  "POST /issues/*/dependencies/blocked_by": (c, n) => {
    const [item, blocker] = linkEnds(c, n, c.input.issue_id);
    if (item.blockedBy.includes(blocker.number))
      throw new Refusal(422, "Validation Failed: Target issue has already been taken");
    item.blockedBy.push(blocker.number);
    return { status: 201, body: issueJson(c.site, c.repo, item) };
  },
  "GET /issues/*/dependencies/blocked_by": (c, n) =>
    paged(c, found(c.repo.hasIssueLinks ? itemAt(c, n).blockedBy : undefined), (one) =>
      issueJson(c.site, c.repo, c.repo.item(one)),
    ),
  "PATCH /issues/*": (c, n) => {
    const item = itemAt(c, n);
    if (c.input.state === "closed" && item.closedAt === null) c.repo.close(c.login, item.number);
    return { body: issueJson(c.site, c.repo, item) };
  },
  "GET /issues/*": (c, number) => ({ body: issueJson(c.site, c.repo, itemAt(c, number)) }),
});
