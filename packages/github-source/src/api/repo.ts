import {
  type Check,
  type CheckDetails,
  type Comment,
  type CommentRef,
  commentShape,
  eventShape,
  explainNotFound,
  type Forge,
  ForgeError,
  hasStatus,
  type InlineComment,
  type Issue,
  type IssueEvent,
  inlineCommentShape,
  isoTime,
  issueShape,
  type LastEdits,
  type NewReview,
  nullIfGone,
  type Pull,
  type PullText,
  pullShape,
  type Repo,
  type Repository,
  RestRepo,
  type Review,
  repositoryShape,
  reviewShape,
} from "@superagent/forge";
import * as z from "zod";
import { ATTACHMENT_PATHS } from "./attachments.ts";
import { listChecks, readDetails, readJobLog } from "./checks.ts";
import { type Client, PAGE_SIZE, pagePath, parseReply } from "./client.ts";
import type { RepoAccess } from "./credentials.ts";
import { readDiff } from "./diff.ts";
import { COMMENT_EDITS_QUERY, commentEditsShape, THREAD_EDITS_QUERY, threadEditsShape } from "./edits.ts";
import { query } from "./graphql.ts";
import { Writers } from "./writers.ts";

export const GITHUB: Forge = {
  name: "GitHub",
  ciPaths: [".github/workflows"],
  attachmentPaths: ATTACHMENT_PATHS,
  maxBodyLength: 65_536,
  pace: { gapMs: 1000, perHour: 480, readsPerMinute: 380 },
  settings: { repos: "GITHUB_REPO", self: "GITHUB_SELF" },
};

const COMMENT_PATHS = { comment: "/issues/comments", inline: "/pulls/comments" };

const commentList = z.array(commentShape);
const inlineCommentList = z.array(inlineCommentShape);
/** A refusal costs quota, so what a credential may not read is asked for only this often. */
const REFUSED_MS = 3_600_000;

export class GitHubRepo extends RestRepo<Repository, Client> implements Repo {
  readonly forge = GITHUB;
  private readonly writers = new Writers(this);
  private readonly refusedAt = new Map<string, number>();

  private constructor(
    info: Repository,
    readonly access: RepoAccess,
  ) {
    super(info, access.client);
  }

  static async find(name: string, access: RepoAccess, signal: AbortSignal): Promise<GitHubRepo> {
    return new GitHubRepo(await readRepository(name, access.client, signal), access);
  }

  get id(): string {
    return String(this.info.id);
  }

  throwIfRateLimited(): void {
    this.client.budget.throwIfBlocked();
  }

  protected readInfo(signal: AbortSignal): Promise<Repository> {
    return readRepository(this.name, this.client, signal);
  }

  /** Null if the credential lacks the right that `read` needs, or if the server has no Actions. */
  async ifAllowed<T>(right: "checks" | "actions" | "statuses", read: () => Promise<T>): Promise<T | null> {
    if (this.now() - (this.refusedAt.get(right) ?? -Infinity) < REFUSED_MS) return null;
    try {
      return await read();
    } catch (error) {
      const lacksRight = hasStatus(error, 403) && /not accessible/i.test(error.message);
      if (!lacksRight && !(right === "actions" && hasStatus(error, 404))) throw error;
      this.refusedAt.set(right, this.now());
      return null;
    }
  }

  canWrite(login: string, signal: AbortSignal): Promise<boolean> {
    return this.writers.has(login, signal);
  }

  async issue(number: number, signal: AbortSignal): Promise<Issue | null> {
    try {
      return await this.retryIfRenamed(
        () => this.client.get(this.path(`/issues/${number}`), issueShape, signal),
        signal,
      );
    } catch (error) {
      if (hasStatus(error, 301, 404, 410)) return null;
      throw error;
    }
  }

  lastEdits(of: Issue | Comment | Review, signal: AbortSignal): Promise<LastEdits> {
    const question =
      "number" in of
        ? { text: THREAD_EDITS_QUERY, variables: { number: of.number }, shape: threadEditsShape }
        : { text: COMMENT_EDITS_QUERY, variables: { id: of.node_id }, shape: commentEditsShape };
    return query(this, question, signal);
  }

  comments(
    number: number,
    { since, skip = 0 }: { since?: number; skip?: number },
    signal: AbortSignal,
  ): Promise<Comment[]> {
    const firstPage = Math.ceil(skip / PAGE_SIZE) + 1;
    return this.client.list(
      this.path(`/issues/${number}/comments${sinceQuery(since)}`),
      commentList,
      signal,
      firstPage,
    );
  }

  pull(number: number, signal: AbortSignal): Promise<Pull> {
    return this.client.get(this.path(`/pulls/${number}`), pullShape, signal);
  }

  pullsFrom(branch: string, signal: AbortSignal): Promise<Pull[]> {
    const head = encodeURIComponent(`${this.name.split("/")[0]}:${branch}`);
    return this.client.list(this.path(`/pulls?state=all&head=${head}`), z.array(pullShape), signal);
  }

  recentPulls(state: "open" | "all", signal: AbortSignal): Promise<Pull[]> {
    const path = pagePath(this.path(`/pulls?state=${state}&sort=updated&direction=desc`), 1);
    return this.client.get(path, z.array(pullShape), signal);
  }

  events(number: number, signal: AbortSignal): Promise<IssueEvent[]> {
    return this.client.list(this.path(`/issues/${number}/events`), z.array(eventShape), signal);
  }

  diff(number: number, signal: AbortSignal): Promise<string | null> {
    return readDiff(this, number, signal);
  }

  reviews(number: number, signal: AbortSignal): Promise<Review[]> {
    return this.client.list(this.path(`/pulls/${number}/reviews`), z.array(reviewShape), signal);
  }

  /** A review's own listing says which comments it has, but not on which lines. */
  async reviewComments(number: number, review: number, signal: AbortSignal): Promise<InlineComment[]> {
    const path = this.path(`/pulls/${number}/reviews/${review}/comments`);
    const comments = await this.client.list(path, inlineCommentList, signal);
    if (comments.length === 0) return [];
    const placed = new Map((await this.inlineComments(number, {}, signal)).map((comment) => [comment.id, comment]));
    // The pull request's listing can lag behind.
    for (const { id } of comments) if (!placed.has(id)) placed.set(id, await this.inlineComment(id, signal));
    return comments.map((comment) => placed.get(comment.id) ?? comment);
  }

  inlineComments(number: number, { since }: { since?: number }, signal: AbortSignal): Promise<InlineComment[]> {
    return this.client.list(this.path(`/pulls/${number}/comments${sinceQuery(since)}`), inlineCommentList, signal);
  }

  inlineComment(id: number, signal: AbortSignal): Promise<InlineComment> {
    return this.client.get(this.path(`/pulls/comments/${id}`), inlineCommentShape, signal);
  }

  checks(ref: string, signal: AbortSignal): Promise<Check[]> {
    return listChecks(this, ref, signal);
  }

  checkDetails(check: Check, signal: AbortSignal): Promise<CheckDetails> {
    return readDetails(this, check, signal);
  }

  jobLog(job: number, signal: AbortSignal): Promise<string> {
    return readJobLog(this, job, signal);
  }

  createComment(number: number, body: string, signal: AbortSignal): Promise<Comment> {
    return this.postComment(`/issues/${number}/comments`, body, signal);
  }

  createReply(number: number, inlineComment: string, body: string, signal: AbortSignal): Promise<Comment> {
    return this.postComment(`/pulls/${number}/comments/${inlineComment}/replies`, body, signal);
  }

  private async postComment(rest: string, body: string, signal: AbortSignal): Promise<Comment> {
    const path = this.path(rest);
    try {
      const { status, data } = await this.client.call(path, { method: "POST", body: { body } }, signal);
      if (status !== 201) throw new Error(`GitHub answered ${status} to a new comment, not 201.`);
      return parseReply(path, commentShape, data);
    } catch (error) {
      const isLocked = hasStatus(error, 403) && /locked|archived|commenting is disabled/i.test(error.message);
      throw isLocked ? new ForgeError(423, error.message) : error;
    }
  }

  private async write(method: "POST" | "PATCH", rest: string, body: object, signal: AbortSignal): Promise<unknown> {
    return (await this.client.call(this.path(rest), { method, body }, signal)).data;
  }

  async comment(_number: number, { kind, id }: CommentRef, signal: AbortSignal): Promise<Comment> {
    if (kind === "review") throw new ForgeError(422, "A review is no comment.");
    return this.client.get(this.path(`${COMMENT_PATHS[kind]}/${id}`), commentShape, signal);
  }

  async editComment({ kind, id }: CommentRef, body: string, signal: AbortSignal): Promise<void> {
    if (kind === "review") throw new ForgeError(422, "A review is not edited.");
    await this.write("PATCH", `${COMMENT_PATHS[kind]}/${id}`, { body }, signal);
  }

  async addEyes(number: number, { kind, id }: CommentRef, signal: AbortSignal): Promise<void> {
    if (kind !== "review") {
      await this.write("POST", `${COMMENT_PATHS[kind]}/${id}/reactions`, { content: "eyes" }, signal);
      return;
    }
    // REST has no reactions on a review's own text.
    const review = (await this.reviews(number, signal)).find((one) => one.id === id);
    const text = "mutation($id: ID!) { addReaction(input: { subjectId: $id, content: EYES }) { clientMutationId } }";
    if (review) await query(this, { text, variables: { id: review.node_id }, shape: z.unknown() }, signal);
  }

  async createReview(number: number, { commit, body, comments }: NewReview, signal: AbortSignal): Promise<Review> {
    const placed = comments.map(({ startLine, ...comment }) => ({
      ...comment,
      side: "RIGHT",
      ...(startLine && { start_line: startLine, start_side: "RIGHT" }),
    }));
    const review = { commit_id: commit, event: "COMMENT", body, comments: placed };
    return parseReply("/reviews", reviewShape, await this.write("POST", `/pulls/${number}/reviews`, review, signal));
  }

  issuesSince(since: number, signal: AbortSignal): Promise<Issue[]> {
    return this.client.list(this.path(`/issues${sinceQuery(since)}&state=all`), z.array(issueShape), signal);
  }

  async createIssue(text: PullText, signal: AbortSignal): Promise<Issue> {
    const issue = await this.retryIfRenamed(() => this.write("POST", "/issues", text, signal), signal);
    return parseReply("/issues", issueShape, issue);
  }

  async addSubIssue(parent: number, { id }: Issue, signal: AbortSignal): Promise<void> {
    await this.write("POST", `/issues/${parent}/sub_issues`, { sub_issue_id: id }, signal);
  }

  async addBlocker(number: number, { id }: Issue, signal: AbortSignal): Promise<void> {
    await this.write("POST", `/issues/${number}/dependencies/blocked_by`, { issue_id: id }, signal);
  }

  /** A server without dependencies has no summary of them either. */
  async blockers({ number, issue_dependencies_summary: summary }: Issue, signal: AbortSignal): Promise<Issue[]> {
    if (!summary?.total_blocked_by) return [];
    const path = this.path(`/issues/${number}/dependencies/blocked_by`);
    return (await this.client.list(path, z.array(issueShape), signal).catch(nullIfGone)) ?? [];
  }

  async closeIssue(number: number, signal: AbortSignal): Promise<void> {
    await this.write("PATCH", `/issues/${number}`, { state: "closed", state_reason: "completed" }, signal);
  }

  async createPull(
    body: PullText & { head: string; base: string; draft?: boolean },
    signal: AbortSignal,
  ): Promise<Pull> {
    try {
      return parseReply("/pulls", pullShape, await this.write("POST", "/pulls", body, signal));
    } catch (error) {
      const exists = hasStatus(error, 422) && /already exists/.test(error.message);
      throw exists ? new ForgeError(409, error.message) : error;
    }
  }

  async markReady({ node_id: id }: Pull, signal: AbortSignal): Promise<void> {
    const text =
      "mutation($id: ID!) { markPullRequestReadyForReview(input: { pullRequestId: $id }) { clientMutationId } }";
    await query(this, { text, variables: { id }, shape: z.unknown() }, signal);
  }

  async updatePull(number: number, body: Partial<PullText>, signal: AbortSignal): Promise<Pull> {
    return parseReply("/pulls", pullShape, await this.write("PATCH", `/pulls/${number}`, body, signal));
  }
}

async function readRepository(name: string, client: Client, signal: AbortSignal): Promise<Repository> {
  try {
    return parseReply(name, repositoryShape, (await client.call(`/repos/${name}`, { follow: true }, signal)).data);
  } catch (error) {
    throw explainNotFound(error, name, GITHUB, "token or App");
  }
}

/** The query string for `since`, in whole seconds. */
function sinceQuery(since: number | undefined): string {
  return since === undefined ? "" : `?since=${isoTime(since)}`;
}
