/** The REST endpoints under `/repos/OWNER/NAME`. */
import type { Comment, Item } from "./records.ts";
import type { Repository } from "./repository.ts";
import type { Views } from "./views.ts";

export interface Answer {
  status?: number;
  body?: unknown;
  headers?: Record<string, string>;
}

export interface Context {
  repo: Repository;
  views: Views;
  login: string;
  url: URL;
  accept: string;
  input: Record<string, string | undefined>;
  /** Listings show only what was made by this time. */
  listedUpTo: number;
}

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

export function found<T>(value: T | undefined): T {
  if (value === undefined) throw new Refusal(404, "Not Found");
  return value;
}

function item({ repo, url }: Context, number: string): Item {
  const { gone } = found(repo.items[Number(number) - 1]);
  if (gone === "deleted") throw new Refusal(410, "This issue was deleted");
  if (gone) throw new Refusal(301, "Moved Permanently", { location: `${url.origin}/elsewhere` });
  return repo.item(Number(number));
}

function paged<T>({ url }: Context, all: T[], view: (one: T) => object): Answer & { body: object[] } {
  const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
  const page = Number(url.searchParams.get("page") ?? 1);
  const next = new URL(url);
  next.searchParams.set("page", String(page + 1));
  const headers: Answer["headers"] = all.length > page * size ? { link: `<${next}>; rel="next"` } : {};
  return { body: all.slice((page - 1) * size, page * size).map(view), headers };
}

function listed<T extends { id: number; number: number; createdAt: number; updatedAt?: number }>(
  context: Context,
  all: T[],
  direction = "asc",
): T[] {
  const query = context.url.searchParams;
  const since = Date.parse(query.get("since") ?? "") || 0;
  const key = (one: T) => Math.floor((query.get("sort") === "updated" ? (one.updatedAt ?? 0) : one.createdAt) / 1000);
  const shown = all
    .filter(
      (one) =>
        one.createdAt <= context.listedUpTo && (one.updatedAt ?? since) >= since && !context.repo.item(one.number).gone,
    )
    .sort((a, b) => key(a) - key(b) || a.id - b.id);
  return (query.get("direction") ?? direction) === "desc" ? shown.reverse() : shown;
}

function comments(context: Context, keep: (comment: Comment) => unknown): Answer {
  const { repo, views } = context;
  const isDraft = ({ inline }: Comment) =>
    inline && repo.reviews.some(({ id, state }) => id === inline.review && state === "PENDING");
  const shown = listed(
    context,
    repo.comments.filter((comment) => keep(comment) && !isDraft(comment)),
  );
  return paged(context, shown, (comment) => views.comment(repo, comment));
}

function inState({ url }: Context, items: Item[]): Item[] {
  const state = url.searchParams.get("state") ?? "open";
  return items.filter(({ closedAt }) => state === "all" || (closedAt === null) === (state === "open"));
}

function bodyOf({ input: { body } }: Context, on?: Item): string {
  if (on?.locked) throw new Refusal(403, "Unable to create comment because issue is locked.");
  if ((on && !body) || (body?.length ?? 0) > 65_536)
    throw new Refusal(422, "Validation Failed: Body is too long (maximum is 65536 characters)");
  return body ?? "";
}

function openPull(context: Context): Answer {
  const { repo, views, login } = context;
  const { title = "", head = "", base = "" } = context.input;
  if (repo.pulls().some(({ pull, closedAt }) => pull?.head === head && closedAt === null)) {
    throw new Refusal(422, `Validation Failed: A pull request already exists for ${head}.`);
  }
  if (!title || !repo.git.tip(head) || !repo.git.tip(base) || !repo.git.isAhead(head, base)) {
    throw new Refusal(422, `Validation Failed: No commits between ${base} and ${head}`);
  }
  return {
    status: 201,
    body: views.pull(repo, repo.openPull(login, { title, head, base, body: bodyOf(context) }), true),
  };
}

function checks(context: Context, ref: string, kind: "run" | "status"): Answer & { body: object[]; sha: string } {
  const { repo, views } = context;
  const sha = repo.git.tip(ref.replace(/^heads\//, "")) ?? ref;
  const all = repo.checks.filter((check) => check.sha === sha && check.kind === kind);
  return { ...paged(context, all, (check) => views.check(repo, check)), sha };
}

/** By method and path, in which `*` stands for one segment. The first that fits is taken. */
export const routes: Record<string, (context: Context, first: string, second: string) => Answer> = {
  "GET ": ({ repo, views, login }) => ({
    body: views.repository(repo, login, repo.items.filter(({ closedAt }) => closedAt === null).length),
  }),
  "GET /collaborators/*/permission": ({ repo, views }, login) => {
    const permission = repo.writers.has(login) ? "write" : "read";
    return { body: { permission, role_name: permission, user: { ...views.user(login), role_name: permission } } };
  },
  "GET /rules/branches/*": ({ repo }) => ({ body: repo.rules }),

  "GET /issues": (c) => paged(c, listed(c, inState(c, c.repo.items), "desc"), (one) => c.views.issue(c.repo, one)),
  "POST /issues": (c) => ({
    status: 201,
    body: c.views.issue(c.repo, c.repo.openIssue(c.login, c.input.title ?? "", bodyOf(c))),
  }),
  "GET /issues/comments": (c) => comments(c, ({ inline }) => !inline),
  "GET /issues/events": (c) => paged(c, listed(c, c.repo.events, "desc"), (event) => c.views.event(c.repo, event)),
  "GET /issues/*": (c, number) => ({ body: c.views.issue(c.repo, item(c, number)) }),
  "GET /issues/*/comments": (c, n) => {
    const { number } = item(c, n);
    return comments(c, (comment) => !comment.inline && comment.number === number);
  },
  "POST /issues/*/comments": (c, n) => ({
    status: 201,
    body: c.views.comment(c.repo, c.repo.comment(c.login, Number(n), bodyOf(c, item(c, n)))),
  }),

  "GET /pulls": (c) => {
    const head = c.url.searchParams.get("head")?.split(":")[1];
    const pulls = inState(c, c.repo.pulls()).filter(({ pull }) => !head || pull?.head === head);
    return paged(c, listed(c, pulls, "desc"), (one) => c.views.pull(c.repo, one, false));
  },
  "POST /pulls": openPull,
  "GET /pulls/comments": (c) => comments(c, ({ inline }) => inline),
  "GET /pulls/comments/*": (c, id) => ({
    body: c.views.comment(c.repo, found(c.repo.comments.find((one) => one.id === Number(id)))),
  }),
  "GET /pulls/*": (c, number) => {
    const { forkDiff = "" } = found(item(c, number).pull);
    return { body: c.accept.includes("diff") ? forkDiff : c.views.pull(c.repo, item(c, number), true) };
  },
  "PATCH /pulls/*": (c, number) => ({ body: c.views.pull(c.repo, c.repo.edit(item(c, number).number, c.input), true) }),
  "GET /pulls/*/comments": (c, number) => comments(c, (comment) => comment.inline && comment.number === Number(number)),
  "POST /pulls/*/comments/*/replies": (c, number, id) => {
    const parent = found(c.repo.comments.find((one) => one.id === Number(id) && one.inline));
    return { status: 201, body: c.views.comment(c.repo, c.repo.reply(c.login, parent, bodyOf(c, item(c, number)))) };
  },
  "GET /pulls/*/reviews": (c, n) => {
    const reviews = c.repo.reviews.filter(
      ({ number, state, author }) => number === Number(n) && (state !== "PENDING" || author === c.login),
    );
    return paged(c, listed(c, reviews), (review) => c.views.review(c.repo, review));
  },
  "GET /pulls/*/reviews/*/comments": (c, _, id) =>
    comments({ ...c, listedUpTo: Infinity }, ({ inline }) => inline?.review === Number(id)),

  "GET /commits/*/check-runs": (c, ref) => {
    const { body, headers } = checks(c, ref, "run");
    return { headers, body: { total_count: body.length, check_runs: body } };
  },
  "GET /commits/*/status": (c, ref) => {
    const { body, headers, sha } = checks(c, ref, "status");
    const urls = { url: c.url.href, commit_url: c.url.href };
    return {
      headers,
      body: {
        ...urls,
        sha,
        state: "pending",
        statuses: body,
        total_count: body.length,
        repository: c.views.repository(c.repo),
      },
    };
  },
  "GET /actions/jobs/*/logs": ({ url }, id) => ({ status: 302, headers: { location: `${url.origin}/logs/${id}` } }),
};
