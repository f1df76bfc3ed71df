/** Check runs with their suites and annotations, and commit statuses. */
import type { Check, CheckResult, Suite } from "../records.ts";
import type { Repository } from "../repository.ts";
import { appJson } from "./accounts.ts";
import { each, type Site, stamp } from "./json.ts";
import { minimalRepositoryJson } from "./repositories.ts";
import { type Answer, type Context, found, paged, routes } from "./route.ts";

const UNFINISHED = ["queued", "in_progress", "waiting", "requested", "pending"];

export function progressJson(result: CheckResult): { status: string; conclusion: string | null } {
  if (!UNFINISHED.includes(result)) return { status: "completed", conclusion: result };
  return { status: result === "pending" ? "in_progress" : result, conclusion: null };
}

/** A suite is as its checks are: unfinished while any is, and then as the worst. */
export function resultOf(repo: Repository, suite: Suite): CheckResult {
  const results = repo.checks.filter((check) => check.suite === suite).map(({ result }) => result);
  const worstFirst: CheckResult[] = ["failure", "timed_out", "cancelled", "action_required", "success"];
  return (
    results.find((result) => UNFINISHED.includes(result)) ??
    worstFirst.find((result) => results.includes(result)) ??
    results[0] ??
    suite.result
  );
}

/** A page of a listing that GitHub wraps in an object. */
export function counted<T>(
  context: Context,
  name: string,
  all: T[],
  view: (one: T) => object,
): Answer & { body: object } {
  const { body, headers } = paged(context, all, view);
  return { headers, body: { total_count: all.length, [name]: body } };
}

export function checkUrl(site: Site, repo: Repository, { id }: Check): string {
  return `${site.url}/${repo.name}/runs/${id}`;
}

function checkRunJson({ site, repo }: Context, check: Check): object {
  const { id, name, sha, suite, annotations } = check;
  const url = checkUrl(site, repo, check);
  // Only Actions keeps logs. Another App says what it has to say in the summary.
  const summary = suite?.workflow ? null : check.log;
  return {
    ...each("url html_url details_url", url),
    ...{ id, node_id: `N${id}`, name, head_sha: sha, external_id: "", pull_requests: [] },
    ...{ started_at: null, completed_at: null, check_suite: { id: suite?.id }, app: appJson(site, suite?.app ?? "") },
    ...progressJson(check.result),
    output: { title: null, summary, text: null, annotations_count: annotations.length, annotations_url: url },
  };
}

function statusJson({ site, repo }: Context, check: Check): object {
  return {
    ...each("url target_url", checkUrl(site, repo, check)),
    ...each("created_at updated_at", stamp(0)),
    ...{ id: check.id, node_id: `N${check.id}`, avatar_url: null },
    ...{ context: check.name, state: check.result, description: check.log },
  };
}

function commitAt({ repo }: Context, ref: string): string {
  return repo.git.tip(ref.replace(/^heads\//, "")) ?? ref;
}

export const checkRoutes = [
  ...routes(["checks"], {
    // `filter=latest`, the default, works within one suite: the runs of older suites are listed too.
    "GET /commits/*/check-runs": (c, ref) => {
      const runs = c.repo.checks.filter(({ sha, suite }) => suite && sha === commitAt(c, ref));
      return counted(c, "check_runs", runs, (check) => checkRunJson(c, check));
    },
    "GET /check-runs/*/annotations": (c, id) => {
      const { annotations } = found(c.repo.checks.find((check) => check.id === Number(id)));
      return paged(c, annotations, ({ message, path = ".github", line = 1, level = "failure" }) => ({
        ...each("start_column end_column title raw_details", null),
        ...{ message, path, start_line: line, end_line: line, annotation_level: level, blob_href: c.url.href },
      }));
    },
  }),
  ...routes(["statuses"], {
    "GET /commits/*/status": (c, ref) => {
      const sha = commitAt(c, ref);
      const statuses = c.repo.checks.filter((check) => !check.suite && check.sha === sha);
      const { body, headers } = counted(c, "statuses", statuses, (check) => statusJson(c, check));
      const repository = minimalRepositoryJson(c.site, c.repo);
      return { headers, body: { ...body, ...each("url commit_url", c.url.href), sha, state: "pending", repository } };
    },
  }),
];
