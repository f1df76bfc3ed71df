/** The stand-in's records as GitHub's JSON, with every field that GitHub's API description requires. */
import type { Check, Comment, Item, ItemEvent, Review } from "./records.ts";
import type { Repository } from "./repository.ts";

const NO_SHA = "0".repeat(40);
const REPOSITORY_LINKS =
  "archive assignees blobs branches collaborators comments commits compare contents contributors deployments downloads events forks git_commits git_refs git_tags hooks issue_comment issue_events issues keys labels languages merges milestones notifications pulls releases stargazers statuses subscribers subscription tags teams trees";

export function stamp(at: number | null): string | null {
  return at === null ? null : `${new Date(at).toISOString().slice(0, 19)}Z`;
}

function links(base: string, names: string): Record<string, string> {
  return Object.fromEntries(names.split(" ").map((name) => [`${name}_url`, `${base}/${name}`]));
}

function hrefs(base: string, names: string): object {
  return Object.fromEntries(names.split(" ").map((name) => [name, { href: `${base}/${name}` }]));
}

function each<T>(names: string, value: T): Record<string, T> {
  return Object.fromEntries(names.split(" ").map((name) => [name, value]));
}

export class Views {
  private readonly users = new Map<string, object>();

  constructor(
    private readonly site: string,
    private readonly api: string,
  ) {}

  /** `ghost` is a deleted account. */
  user(login: string): object | null {
    const url = `${this.api}/users/${encodeURIComponent(login)}`;
    const user = this.users.get(login) ?? {
      ...links(
        url,
        "avatar events followers following gists organizations received_events repos starred subscriptions",
      ),
      ...{ login, url, id: this.users.size + 1, node_id: "U", gravatar_id: "", site_admin: false },
      html_url: `${this.site}/${encodeURIComponent(login)}`,
      type: login.endsWith("[bot]") ? "Bot" : "User",
    };
    this.users.set(login, user);
    return login === "ghost" ? null : user;
  }

  profile(login: string): object {
    const texts = each("bio blog company email hireable location name", null);
    return {
      ...this.user(login),
      ...texts,
      ...each("followers following public_gists public_repos", 0),
      ...each("created_at updated_at", stamp(0)),
    };
  }

  repository(repo: Repository, viewer = "", open = 0): object {
    const url = `${this.api}/repos/${repo.name}`;
    const [owner = "", name] = repo.name.split("/");
    const html_url = `${this.site}/${repo.name}`;
    return {
      ...links(url, REPOSITORY_LINKS),
      ...each("description homepage language license mirror_url", null),
      ...each("fork archived disabled has_wiki has_pages has_projects has_downloads has_discussions", false),
      ...each("forks forks_count size stargazers_count watchers watchers_count network_count subscribers_count", 0),
      ...each("open_issues open_issues_count", open),
      ...each("created_at updated_at pushed_at", stamp(0)),
      ...each("clone_url git_url ssh_url svn_url", `${html_url}.git`),
      ...{ id: repo.id, node_id: "R", name, full_name: repo.name, owner: this.user(owner), url, html_url },
      ...{ private: !repo.isPublic, has_issues: true, default_branch: repo.defaultBranch },
      permissions: { admin: false, pull: true, push: repo.writers.has(viewer) },
    };
  }

  /** `author_association` is misleading on purpose, as it can be on GitHub. */
  private authored({ id, author }: { id: number; author: string }): object {
    return { id, node_id: `N${id}`, user: this.user(author), author_association: "CONTRIBUTOR" };
  }

  private page(repo: Repository, number: number): string {
    return `${this.site}/${repo.name}/${repo.item(number).pull ? "pull" : "issues"}/${number}`;
  }

  issue(repo: Repository, item: Item): object {
    const { number, title, pull } = item;
    const url = `${this.api}/repos/${repo.name}/issues/${number}`;
    const html_url = this.page(repo, number);
    return {
      ...this.authored(item),
      ...links(url, "comments events labels repository"),
      ...{ number, title, url, html_url, body: item.body || null, labels: [], milestone: null, assignee: null },
      ...{ state: item.closedAt === null ? "open" : "closed", locked: item.locked, comments: item.comments },
      ...{ created_at: stamp(item.createdAt), updated_at: stamp(item.updatedAt), closed_at: stamp(item.closedAt) },
      assignees: item.assignees.map((login) => this.user(login)),
      ...(pull && {
        pull_request: { ...links(html_url, "diff patch"), url, html_url, merged_at: stamp(pull.mergedAt) },
      }),
    };
  }

  pull(repo: Repository, item: Item, whole: boolean): object {
    const { head = "", base = "", forkDiff, mergedAt = null, lastSha } = item.pull ?? {};
    const url = `${this.api}/repos/${repo.name}/pulls/${item.number}`;
    const isOpen = item.closedAt === null;
    const side = (ref: string, sha = NO_SHA, id = repo.id) => ({
      ref,
      sha,
      label: ref,
      user: this.user(item.author),
      repo: { ...this.repository(repo), id },
    });
    const isFork = forkDiff !== undefined;
    return {
      ...this.issue(repo, item),
      ...links(url, "commits diff issue patch review_comment review_comments statuses"),
      ...{ url, pull_request: undefined, merged_at: stamp(mergedAt), merge_commit_sha: null, auto_merge: null },
      head: isFork ? side(head, NO_SHA, repo.id + 1e9) : side(head, isOpen ? repo.git.tip(head) : lastSha),
      base: side(base, repo.git.tip(base)),
      _links: hrefs(url, "comments commits html issue review_comment review_comments self statuses"),
      ...(whole && {
        ...each("additions changed_files commits deletions review_comments", 0),
        ...{ merged: mergedAt !== null, merged_by: null, maintainer_can_modify: false, mergeable_state: "unknown" },
        mergeable: isOpen && !isFork ? !repo.git.conflicts(head, base) : null,
      }),
    };
  }

  comment(repo: Repository, comment: Comment): object {
    const { id, number, body, inline } = comment;
    const api = `${this.api}/repos/${repo.name}`;
    const common = {
      ...this.authored(comment),
      body,
      created_at: stamp(comment.createdAt),
      updated_at: stamp(comment.updatedAt),
    };
    if (!inline) {
      const html_url = `${this.page(repo, number)}#issuecomment-${id}`;
      return { ...common, html_url, url: `${api}/issues/comments/${id}`, issue_url: `${api}/issues/${number}` };
    }
    const url = `${api}/pulls/comments/${id}`;
    return {
      ...common,
      ...{ url, html_url: `${this.page(repo, number)}#discussion_r${id}`, pull_request_url: `${api}/pulls/${number}` },
      ...{ path: inline.path, line: inline.line, diff_hunk: inline.hunk, position: 1, original_position: 1 },
      ...{
        pull_request_review_id: inline.review,
        in_reply_to_id: inline.replyTo,
        commit_id: NO_SHA,
        original_commit_id: NO_SHA,
      },
      _links: hrefs(url, "html pull_request self"),
    };
  }

  review(repo: Repository, review: Review): object {
    const { id, number, body, state } = review;
    const pull_request_url = `${this.api}/repos/${repo.name}/pulls/${number}`;
    return {
      ...this.authored(review),
      ...{
        body,
        state,
        pull_request_url,
        commit_id: NO_SHA,
        html_url: `${this.page(repo, number)}#pullrequestreview-${id}`,
      },
      ...(state !== "PENDING" && { submitted_at: stamp(review.createdAt) }),
      _links: hrefs(pull_request_url, "html pull_request"),
    };
  }

  event(repo: Repository, { id, number, author, event, createdAt }: ItemEvent): object {
    const url = `${this.api}/repos/${repo.name}/issues/events/${id}`;
    const issue = this.issue(repo, repo.item(number));
    return {
      id,
      node_id: `N${id}`,
      url,
      event,
      issue,
      actor: this.user(author),
      commit_id: null,
      commit_url: null,
      created_at: stamp(createdAt),
    };
  }

  app(slug: string): object {
    const times = each("created_at updated_at", stamp(0));
    const urls = each("external_url html_url", `${this.site}/apps/${slug}`);
    return {
      ...times,
      ...urls,
      id: 1,
      node_id: "A",
      slug,
      name: slug,
      owner: this.user(slug),
      description: null,
      permissions: {},
      events: [],
    };
  }

  installation(id: number, slug: string): object {
    return {
      ...links(`${this.api}/app/installations/${id}`, "access_tokens html repositories"),
      ...each("created_at updated_at", stamp(0)),
      ...each("single_file_name suspended_at suspended_by", null),
      ...{ id, app_id: 1, app_slug: slug, account: null, target_id: 1, target_type: "Organization" },
      ...{ permissions: {}, events: [], repository_selection: "all" },
    };
  }

  check(repo: Repository, { id, sha, name, kind, result, log }: Check): object {
    const url = `${this.site}/${repo.name}/runs/${id}`;
    const common = { id, node_id: `N${id}`, url };
    if (kind === "status") {
      return {
        ...common,
        ...each("created_at updated_at", stamp(0)),
        context: name,
        state: result,
        description: log,
        target_url: url,
        avatar_url: null,
      };
    }
    return {
      ...common,
      ...{
        name,
        head_sha: sha,
        html_url: url,
        details_url: url,
        external_id: "",
        check_suite: null,
        pull_requests: [],
      },
      ...{ started_at: null, completed_at: null, app: this.app("github-actions") },
      ...(result === "pending"
        ? { status: "in_progress", conclusion: null }
        : { status: "completed", conclusion: result }),
      output: { title: null, summary: null, text: null, annotations_count: 0, annotations_url: url },
    };
  }
}
