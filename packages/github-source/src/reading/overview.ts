import type { Intake } from "@superagent/engine";
import { type Pull, timeShape } from "@superagent/forge";
import * as z from "zod";
import { query } from "../api/graphql.ts";
import type { GitHubRepo } from "../api/repo.ts";

/** Up to this many threads, reading each costs little, and is more up to date. */
const FEW_THREADS = 8;
const THREADS_PER_QUERY = 100;
const REFRESH_MS = 60_000;
/** Asking whether a pull request can be merged makes GitHub work it out, which takes some seconds. */
const MERGEABLE_MS = 10_000;

const FRAGMENT = `fragment Thread on IssueOrPullRequest {
  ... on Issue { closed }
  ... on PullRequest { closed title url createdAt mergeable isCrossRepository headRefName headRefOid baseRefName baseRefOid }
}`;

export function overviewQuery(numbers: number[]): string {
  const fields = numbers.map((number) => `n${number}: issueOrPullRequest(number: ${number}) { ...Thread }`);
  return `query($owner: String!, $name: String!) { repository(owner: $owner, name: $name) { ${fields.join(" ")} } } ${FRAGMENT}`;
}

const pullNode = z.object({
  closed: z.boolean(),
  title: z.string(),
  url: z.string(),
  createdAt: timeShape,
  mergeable: z.string(),
  isCrossRepository: z.boolean(),
  headRefName: z.string(),
  headRefOid: z.string(),
  baseRefName: z.string(),
  baseRefOid: z.string(),
});
const issueNode = z.strictObject({ closed: z.boolean() });
const replyShape = z.object({ repository: z.record(z.string(), z.union([pullNode, issueNode]).nullable()) });

/**
 * The state of all of a repository's followed threads, from one GraphQL query. A pull request's REST reply embeds its
 * repository, so after any push each of them would cost a request. The query is never free, so it is made only once a
 * conditional request has shown a change. A thread that is not known here to be open is read by itself.
 */
export class Overview {
  /** The open threads. An issue's value is null. */
  private open = new Map<number, Pull | null>();
  private refreshedAt = -Infinity;
  private askAgainAt = Infinity;
  private isStale = true;
  private repositoryEtag: string | null = null;

  constructor(private readonly repo: GitHubRepo) {}

  isOpen(number: number): boolean {
    return this.open.has(number);
  }

  pull(number: number): Pull | undefined {
    return this.open.get(number) ?? undefined;
  }

  /** With `mayHaveMoved`, the change was more than a comment, and what is known of the thread is dropped. */
  markChanged(number: number, mayHaveMoved: boolean): void {
    this.isStale = true;
    if (mayHaveMoved) this.open.delete(number);
  }

  async update(followed: ReturnType<Intake["followed"]>, signal: AbortSignal): Promise<void> {
    const numbers = [...new Set(followed.map(({ thread }) => thread.number))];
    try {
      if (numbers.length > FEW_THREADS) await this.refreshIfDue(numbers, signal);
      else this.clear();
    } catch {
      // The threads are then read one by one, and those reads report what is wrong.
      this.clear();
    }
    // A ticket drops its reading of the checks when it pushes.
    for (const { thread, bound, checked } of followed) if (bound && !checked) this.markChanged(thread.number, true);
  }

  private clear(): void {
    this.open.clear();
    this.isStale = true;
  }

  private async refreshIfDue(numbers: number[], signal: AbortSignal): Promise<void> {
    const now = this.repo.now();
    const isRepeat = now >= this.askAgainAt;
    if (!isRepeat && now - this.refreshedAt < REFRESH_MS) return;
    if (!isRepeat) this.refreshedAt = now;
    this.askAgainAt = Infinity;
    if (!this.isStale && !(await this.hasRepositoryChanged(signal))) return;

    const open: typeof this.open = new Map();
    let isUndecided = false;
    for (let start = 0; start < numbers.length; start += THREADS_PER_QUERY) {
      const text = overviewQuery(numbers.slice(start, start + THREADS_PER_QUERY));
      const { repository } = await query(this.repo, { text, shape: replyShape }, signal);
      for (const [alias, node] of Object.entries(repository)) {
        if (!node || node.closed) continue;
        const number = Number(alias.slice(1));
        open.set(number, "mergeable" in node ? this.toPull(number, node) : null);
        isUndecided ||= "mergeable" in node && node.mergeable === "UNKNOWN";
      }
    }
    this.open = open;
    this.isStale = isUndecided;
    if (isUndecided && !isRepeat) this.askAgainAt = now + MERGEABLE_MS;
  }

  /** It changes with any push, and with the number of open threads, and so with a deletion too. */
  private async hasRepositoryChanged(signal: AbortSignal): Promise<boolean> {
    const page = await this.repo.client.page(this.repo.path(""), z.object({}), this.repositoryEtag, signal);
    if (page) this.repositoryEtag = page.etag;
    return page !== null;
  }

  private toPull(number: number, node: z.infer<typeof pullNode>): Pull {
    const before = this.pull(number);
    // After each push to the base it is unknown for a moment. That is no news, so the last answer stands.
    const lastAnswer = before?.head.sha === node.headRefOid ? before.mergeable : null;
    const { id } = this.repo.info;
    return {
      ...{ number, title: node.title, body: "", html_url: node.url, state: "open", created_at: node.createdAt },
      head: { ref: node.headRefName, sha: node.headRefOid, repo: node.isCrossRepository ? null : { id } },
      base: { ref: node.baseRefName, sha: node.baseRefOid, repo: { id } },
      mergeable: node.mergeable === "UNKNOWN" ? lastAnswer : node.mergeable === "MERGEABLE",
    };
  }
}
