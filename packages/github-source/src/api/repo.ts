import {
  type Check,
  type CheckDetails,
  type Comment,
  commentShape,
  eventShape,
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
  type NewPull,
  type NewReview,
  nullIfGone,
  type Pull,
  pullShape,
  type Repo,
  type Repository,
  type RestApi,
  RestRepo,
  type Review,
  readRepository,
  repositoryShape,
  reviewShape,
} from "@superagent/forge";
import * as z from "zod";
import { ATTACHMENT_PATHS } from "./attachments.ts";
import { listChecks, readDetails } from "./checks.ts";
import { type Client, PAGE_SIZE, pagePath } from "./client.ts";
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

const API: RestApi<Repository> = {
  forge: GITHUB,
  credential: "token or App",
  shapes: { repository: repositoryShape, issue: issueShape, comment: commentShape, pull: pullShape },
  inlineCommentPath: "/pulls/comments",
};

const commentList = z.array(commentShape);
/** A refusal costs quota, so what a credential may not read is asked for only this often. */
const REFUSED_MS = 3_600_000;

export class GitHubRepo extends RestRepo<Repository, Client> implements Repo {
  private readonly writers = new Writers(this);
  private readonly refusedAt = new Map<string, number>();

  private constructor(
    info: Repository,
    readonly access: RepoAccess,
  ) {
    super(API, info, access.client);
  }

  static async find(name: string, access: RepoAccess, signal: AbortSignal): Promise<GitHubRepo> {
    return new GitHubRepo(await readRepository(API, access.client, name, signal), access);
  }

  get id(): string {
    return String(this.info.id);
  }

  throwIfRateLimited(): void {
    this.client.budget.throwIfBlocked();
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

  pullsFrom(branch: string, signal: AbortSignal): Promise<Pull[]> {
    const head = encodeURIComponent(`${this.name.split("/")[0]}:${branch}`);
    return this.list(`/pulls?state=all&head=${head}`, pullShape, signal);
  }

  recentPulls(state: "open" | "all", signal: AbortSignal): Promise<Pull[]> {
    const path = pagePath(this.path(`/pulls?state=${state}&sort=updated&direction=desc`), 1);
    return this.client.get(path, z.array(pullShape), signal);
  }

  events(number: number, signal: AbortSignal): Promise<IssueEvent[]> {
    return this.list(`/issues/${number}/events`, eventShape, signal);
  }

  diff(number: number, signal: AbortSignal): Promise<string | null> {
    return readDiff(this, number, signal);
  }

  reviews(number: number, signal: AbortSignal): Promise<Review[]> {
    return this.list(`/pulls/${number}/reviews`, reviewShape, signal);
  }

  /** A review's own listing says which comments it has, but not on which lines. */
  async reviewComments(number: number, review: number, signal: AbortSignal): Promise<InlineComment[]> {
    const comments = await this.list(`/pulls/${number}/reviews/${review}/comments`, inlineCommentShape, signal);
    if (comments.length === 0) return [];
    const placed = new Map((await this.inlineComments(number, {}, signal)).map((comment) => [comment.id, comment]));
    // The pull request's listing can lag behind.
    for (const { id } of comments) if (!placed.has(id)) placed.set(id, await this.inlineComment(number, id, signal));
    return comments.map((comment) => placed.get(comment.id) ?? comment);
  }

  inlineComments(number: number, { since }: { since?: number }, signal: AbortSignal): Promise<InlineComment[]> {
    return this.list(`/pulls/${number}/comments${sinceQuery(since)}`, inlineCommentShape, signal);
  }

  inlineComment(_number: number, id: number, signal: AbortSignal): Promise<InlineComment> {
    return this.get(`/pulls/comments/${id}`, inlineCommentShape, signal);
  }

  checks(ref: string, signal: AbortSignal): Promise<Check[]> {
    return listChecks(this, ref, signal);
  }

  checkDetails(check: Check, signal: AbortSignal): Promise<CheckDetails> {
    return readDetails(this, check, signal);
  }

  createReply(number: number, inlineComment: string, body: string, signal: AbortSignal): Promise<Comment> {
    return this.postComment(`/pulls/${number}/comments/${inlineComment}/replies`, body, signal);
  }

  protected async addEyesToReview(number: number, id: number, signal: AbortSignal): Promise<void> {
    const review = (await this.reviews(number, signal)).find((one) => one.id === id);
    const text = "mutation($id: ID!) { addReaction(input: { subjectId: $id, content: EYES }) { clientMutationId } }";
    if (review) await query(this, { text, variables: { id: review.node_id }, shape: z.unknown() }, signal);
  }

  createReview(number: number, { commit, body, comments }: NewReview, signal: AbortSignal): Promise<Review> {
    const placed = comments.map(({ startLine, ...comment }) => ({
      ...comment,
      side: "RIGHT",
      ...(startLine && { start_line: startLine, start_side: "RIGHT" }),
    }));
    const review = { commit_id: commit, event: "COMMENT", body, comments: placed };
    return this.create(`/pulls/${number}/reviews`, review, reviewShape, signal);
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
    return (await this.list(`/issues/${number}/dependencies/blocked_by`, issueShape, signal).catch(nullIfGone)) ?? [];
  }

  override async createPull(pull: NewPull, signal: AbortSignal): Promise<Pull> {
    try {
      return await super.createPull(pull, signal);
    } catch (error) {
      const exists = hasStatus(error, 422) && /already exists/.test(error.message);
      throw exists ? new ForgeError(409, error.message) : error;
    }
  }

  async markReady({ node_id: id }: Pull, signal: AbortSignal): Promise<boolean> {
    const text =
      "mutation($id: ID!) { markPullRequestReadyForReview(input: { pullRequestId: $id }) { clientMutationId } }";
    await query(this, { text, variables: { id }, shape: z.unknown() }, signal);
    return true;
  }
}

/** The query string for `since`, in whole seconds. */
function sinceQuery(since: number | undefined): string {
  return since === undefined ? "" : `?since=${isoTime(since)}`;
}
