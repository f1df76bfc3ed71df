/** The part of a `Repo` that is the same on every forge whose API is laid out as GitHub's is. */
import { SetupError } from "@superagent/engine";
import * as z from "zod";
import { MAX_DIFF_BYTES, readStart } from "../bodies.ts";
import { readLog } from "../checks/logs.ts";
import { ForgeError, hasStatus, RepoNotFound } from "../errors.ts";
import type { CommentRef, Forge, NewPull, PullText } from "../repo.ts";
import type { Comment, InlineComment, Issue, Pull, Repository } from "../shapes.ts";
import { isoTime, type RestCall, type RestClient } from "./client.ts";

/** How one forge spells the requests that all have. */
export interface RestApi<Info extends Repository> {
  forge: Forge;
  /** For people: what the operator gives access to a repository. */
  credential: string;
  shapes: { repository: z.ZodType<Info>; issue: z.ZodType<Issue>; comment: z.ZodType<Comment>; pull: z.ZodType<Pull> };
  /** Where an inline comment is edited and reacted to, by its id. */
  inlineCommentPath: string;
}

/** The permissions that allow a push. */
export const WRITE_PERMISSIONS = ["write", "admin", "owner"];

const permissionShape = z.object({ permission: z.string() });

/** One repository, known by its id, under whatever name it has now. `rest` is always the part of a path after that name. */
export abstract class RestRepo<Info extends Repository = Repository, Client extends RestClient = RestClient> {
  readonly forge: Forge;

  constructor(
    private readonly api: RestApi<Info>,
    public info: Info,
    readonly client: Client,
  ) {
    this.forge = api.forge;
  }

  get name(): string {
    return this.info.full_name;
  }

  path(rest: string): string {
    return `/repos/${this.name}${rest}`;
  }

  now(): number {
    return this.client.now();
  }

  get<T>(rest: string, shape: z.ZodType<T>, signal: AbortSignal): Promise<T> {
    return this.client.get(this.path(rest), shape, signal);
  }

  list<T>(rest: string, item: z.ZodType<T>, signal: AbortSignal): Promise<T[]> {
    return this.client.list(this.path(rest), z.array(item), signal);
  }

  protected async write(method: "POST" | "PATCH", rest: string, body: object, signal: AbortSignal): Promise<void> {
    await this.client.call(this.path(rest), { method, body }, signal);
  }

  protected create<T>(rest: string, body: object, shape: z.ZodType<T>, signal: AbortSignal): Promise<T> {
    return this.client.json(this.path(rest), { method: "POST", body }, shape, signal);
  }

  async refresh(signal: AbortSignal): Promise<void> {
    const { name, forge } = this;
    const info = await readRepository(this.api, this.client, name, signal);
    if (info.id !== this.info.id)
      throw new SetupError(`${name} is now a different repository.`, `Check ${forge.settings.repos}, then restart.`);
    this.info = info;
  }

  /** An old name is answered with a redirect or with 404. */
  async retryIfRenamed<T>(requests: () => Promise<T>, signal: AbortSignal): Promise<T> {
    const { name } = this;
    try {
      return await requests();
    } catch (error) {
      if (!hasStatus(error, 301, 307, 404)) throw error;
      await this.refresh(signal);
      if (this.name === name) throw error;
      return requests();
    }
  }

  /** What the forge says when it is asked about this one login. */
  async hasWritePermission(login: string, signal: AbortSignal): Promise<boolean> {
    const rest = `/collaborators/${encodeURIComponent(login)}/permission`;
    return WRITE_PERMISSIONS.includes((await this.get(rest, permissionShape, signal)).permission);
  }

  async issue(number: number, signal: AbortSignal): Promise<Issue | null> {
    try {
      return await this.retryIfRenamed(() => this.get(`/issues/${number}`, this.api.shapes.issue, signal), signal);
    } catch (error) {
      if (hasStatus(error, 301, 404, 410)) return null;
      throw error;
    }
  }

  issuesSince(since: number, signal: AbortSignal): Promise<Issue[]> {
    return this.list(`/issues?since=${isoTime(since)}&state=all`, this.api.shapes.issue, signal);
  }

  createIssue(text: PullText, signal: AbortSignal): Promise<Issue> {
    return this.retryIfRenamed(() => this.create("/issues", text, this.api.shapes.issue, signal), signal);
  }

  closeIssue(number: number, signal: AbortSignal): Promise<void> {
    return this.write("PATCH", `/issues/${number}`, { state: "closed", state_reason: "completed" }, signal);
  }

  createComment(number: number, body: string, signal: AbortSignal): Promise<Comment> {
    return this.postComment(`/issues/${number}/comments`, body, signal);
  }

  protected async postComment(rest: string, body: string, signal: AbortSignal): Promise<Comment> {
    const path = this.path(rest);
    try {
      const { status, data } = await this.client.call(path, { method: "POST", body: { body } }, signal);
      if (status !== 201) throw new Error(`${this.forge.name} answered ${status} to a new comment, not 201.`);
      return this.client.parse(path, this.api.shapes.comment, data);
    } catch (error) {
      const isLocked = hasStatus(error, 403) && /locked|archived|commenting is disabled/i.test(error.message);
      throw isLocked ? new ForgeError(423, error.message) : error;
    }
  }

  private commentPath({ kind, id }: CommentRef): string {
    if (kind === "review") throw new ForgeError(422, "A review is no comment.");
    return `${kind === "inline" ? this.api.inlineCommentPath : "/issues/comments"}/${id}`;
  }

  abstract inlineComment(number: number, id: number, signal: AbortSignal): Promise<InlineComment>;

  async comment(number: number, comment: CommentRef, signal: AbortSignal): Promise<Comment> {
    if (comment.kind === "inline") return this.inlineComment(number, comment.id, signal);
    return this.get(this.commentPath(comment), this.api.shapes.comment, signal);
  }

  async editComment(comment: CommentRef, body: string, signal: AbortSignal): Promise<void> {
    await this.write("PATCH", this.commentPath(comment), { body }, signal);
  }

  async addEyes(number: number, comment: CommentRef, signal: AbortSignal): Promise<void> {
    if (comment.kind === "review") await this.addEyesToReview(number, comment.id, signal);
    else await this.write("POST", `${this.commentPath(comment)}/reactions`, { content: "eyes" }, signal);
  }

  /** No forge's REST API has reactions on a review's own text. */
  protected abstract addEyesToReview(number: number, review: number, signal: AbortSignal): Promise<void>;

  pull(number: number, signal: AbortSignal): Promise<Pull> {
    return this.get(`/pulls/${number}`, this.api.shapes.pull, signal);
  }

  createPull(pull: NewPull, signal: AbortSignal): Promise<Pull> {
    return this.create("/pulls", pull, this.api.shapes.pull, signal);
  }

  updatePull(number: number, body: Partial<PullText>, signal: AbortSignal): Promise<Pull> {
    return this.client.json(this.path(`/pulls/${number}`), { method: "PATCH", body }, this.api.shapes.pull, signal);
  }

  requestReview(number: number, reviewer: string, signal: AbortSignal): Promise<void> {
    const [, team] = reviewer.split("/");
    const body = team ? { team_reviewers: [team] } : { reviewers: [reviewer] };
    return this.write("POST", `/pulls/${number}/requested_reviewers`, body, signal);
  }

  /** Null if it is too large. */
  async getDiff(rest: string, headers: RestCall["headers"], signal: AbortSignal): Promise<string | null> {
    const read = (body: ReadableStream<Uint8Array>) => readStart(body, MAX_DIFF_BYTES);
    const bytes = await this.client.json(this.path(rest), { headers, read }, z.instanceof(Buffer), signal);
    return bytes.length > MAX_DIFF_BYTES ? null : bytes.toString();
  }

  jobLog(job: number, signal: AbortSignal): Promise<string> {
    return this.client.json(
      this.path(`/actions/jobs/${job}/logs`),
      { follow: true, read: readLog },
      z.string(),
      signal,
    );
  }
}

/** Reads a repository's record, and follows a rename. */
export async function readRepository<Info extends Repository>(
  { forge, credential, shapes }: RestApi<Info>,
  client: RestClient,
  name: string,
  signal: AbortSignal,
): Promise<Info> {
  try {
    return await client.json(`/repos/${name}`, { follow: true }, shapes.repository, signal);
  } catch (error) {
    if (!hasStatus(error, 403, 404)) throw error;
    throw new RepoNotFound(
      `The repository ${name} does not exist, or the router's account cannot see it (${error.message}).`,
      `Check the name in ${forge.settings.repos}, and give the ${credential} access to it.`,
    );
  }
}
