/** A repository itself: its settings, collaborators and rules. */
import type { Repository } from "../repository.ts";
import { userJson } from "./accounts.ts";
import { each, links, type Site, stamp } from "./json.ts";
import { type Context, found, paged, Refusal, routes } from "./route.ts";

const REPOSITORY_LINKS =
  "archive assignees blobs branches collaborators comments commits compare contents contributors deployments downloads events forks git_commits git_refs git_tags hooks issue_comment issue_events issues keys labels languages merges milestones notifications pulls releases stargazers statuses subscribers subscription tags teams trees";

/** As checks and workflow runs embed it: with nothing that a push changes. */
export function minimalRepositoryJson(site: Site, repo: Repository): object {
  const url = `${site.apiUrl}/repos/${repo.name}`;
  const [owner = "", name] = repo.name.split("/");
  return {
    ...links(url, REPOSITORY_LINKS),
    ...{ id: repo.id, node_id: "R", name, full_name: repo.name, owner: userJson(site, owner), url },
    ...{ html_url: `${site.url}/${repo.name}`, private: !repo.isPublic, description: null, fork: false },
  };
}

/** Any push changes it, and so the ETag of each pull request, which embeds it. */
export function repositoryJson(site: Site, repo: Repository): object {
  return {
    ...minimalRepositoryJson(site, repo),
    ...each("homepage language license mirror_url", null),
    ...each("archived disabled has_wiki has_pages has_projects has_downloads has_discussions", false),
    ...each("forks forks_count size stargazers_count watchers watchers_count network_count subscribers_count", 0),
    ...each("open_issues open_issues_count", repo.items.filter(({ closedAt, gone }) => !closedAt && !gone).length),
    ...each("created_at updated_at", stamp(0)),
    ...each("clone_url git_url ssh_url svn_url", `${site.url}/${repo.name}.git`),
    ...{ pushed_at: stamp(repo.pushedAt), has_issues: true, default_branch: repo.defaultBranch },
  };
}

function collaboratorJson({ site, repo }: Context, login: string): object {
  const push = repo.writers.has(login);
  const permissions = { admin: false, pull: true, push };
  return { ...userJson(site, login), permissions, role_name: push ? "write" : "read" };
}

/** Only those who can write may ask who else can. */
function requireWriter({ repo, login }: Context): void {
  if (!repo.writers.has(login)) throw new Refusal(403, "Must have push access to view repository collaborators.");
}

const metadataRoutes = routes(["metadata"], {
  // These permissions are the user's, whatever the token may do. An App is shown none.
  "GET ": ({ site, repo, login }) => {
    const isUser = !login.endsWith("[bot]");
    const permissions = { admin: false, pull: isUser, push: isUser && repo.writers.has(login) };
    return { body: { ...repositoryJson(site, repo), permissions } };
  },
  "GET /collaborators": (c) => {
    requireWriter(c);
    const people = [...c.repo.writers].filter((login) => !login.endsWith("[bot]"));
    return paged(c, people, (login) => collaboratorJson(c, login));
  },
  "GET /collaborators/*/permission": (c, login) => {
    const permission = c.repo.writers.has(login) ? "write" : "read";
    return { body: { permission, role_name: permission, user: collaboratorJson(c, login) } };
  },
  "GET /rules/branches/*": ({ repo }, branch) => ({ body: [...repo.rules, ...(repo.branchRules.get(branch) ?? [])] }),
});

const contentRoutes = routes(["contents"], {
  "GET /git/ref/heads/**": ({ repo, url: { href: url } }, branch) => {
    const object = { type: "commit", sha: found(repo.git.tip(branch)), url };
    return { body: { ref: `refs/heads/${branch}`, node_id: "F", url, object } };
  },
});

export const repositoryRoutes = [...metadataRoutes, ...contentRoutes];
