import {
  type Check,
  type Comment,
  type Forge,
  ForgeError,
  hasStatus,
  type Issue,
  type IssueEvent,
  isoTime,
  type LastEdits,
  type Mirrors,
  type NewPull,
  type NewReview,
  nullIfGone,
  type Pull,
  type PullText,
  type Repo,
  type RestApi,
  RestRepo,
  type Review,
  readRepository,
  remoteOf,
} from "@superagent/forge";
import { listChecks } from "./checks.ts";
import { type Client, listOf, PAGE_SIZE } from "./client.ts";
import { lastEditsOf, type Seen, see } from "./edits.ts";
import { commentText, readReviews } from "./reviews.ts";
import {
  commentShape,
  DRAFT_PREFIX,
  eventOf,
  type InlineComment,
  issueShape,
  pullShape,
  type Repository,
  repositoryShape,
  reviewShape,
  type TimelineEntry,
  timelineShape,
} from "./shapes.ts";
import { canOthersEdit, canWrite } from "./writers.ts";

export const GITEA: Forge = {
  name: "Gitea",
  ciPaths: [".gitea/workflows", ".forgejo/workflows", ".github/workflows"],
  // A server can live under a path, and its pages also link to attachments under their repository.
  attachmentPaths: /\/attachments\/[\da-f-]{36}$/,
  draftPrefix: DRAFT_PREFIX,
  // Gitea names no limit, but MySQL's columns once held only 64 KB.
  maxBodyLength: 65_000,
  // Gitea has no limits. These only keep a fault from flooding people with mail.
  pace: { gapMs: 100, perHour: 3600 },
  settings: { repos: "GITEA_REPO", self: "GITEA_SELF" },
};

const API: RestApi<Repository> = {
  forge: GITEA,
  credential: "account and its token",
  shapes: { repository: repositoryShape, issue: issueShape, comment: commentShape, pull: pullShape },
  inlineCommentPath: "/issues/comments",
};

/** Starts the id of each repository and thread on Gitea. */
export const ID_PREFIX = "gitea-";

export class GiteaRepo extends RestRepo<Repository, Client> implements Repo {
  readonly id: string;
  readonly idPrefix: string;
  /** By thread, the description that was last seen. The poller saves these. */
  readonly seen = new Map<number, Seen>();
  /** By open pull request, what git said of its last commits. */
  private readonly merges = new Map<number, { commits: string; conflicts: boolean }>();

  private constructor(
    info: Repository,
    client: Client,
    private readonly mirrors: Mirrors,
  ) {
    super(API, info, client);
    // Every server numbers from 1. The time tells two servers' repositories apart, and stays when a server moves.
    this.id = `${ID_PREFIX}${info.id}-${(info.created_at / 1000).toString(36)}`;
    this.idPrefix = `${this.id}:`;
  }

  static async find(name: string, client: Client, mirrors: Mirrors, signal: AbortSignal): Promise<GiteaRepo> {
    return new GiteaRepo(await readRepository(API, client, name, signal), client, mirrors);
  }

  canWrite(login: string, signal: AbortSignal): Promise<boolean> {
    return this.retryIfRenamed(() => canWrite(this, login, signal), signal);
  }

  /**
   * Gitea 1.25 gives all of it as page 0, and later versions give the first page. It has no total, and inline comments are
   * taken out after a page is cut, so one empty page is not its end.
   */
  async timeline(number: number, signal: AbortSignal, since?: number): Promise<TimelineEntry[]> {
    const rest = `/issues/${number}/timeline?limit=${PAGE_SIZE}${since ? `&since=${isoTime(since)}` : ""}`;
    const read = (page: number) => this.get(`${rest}&page=${page}`, listOf(timelineShape), signal);
    const entries = new Map((await read(0)).map((entry) => [entry.id, entry]));
    for (let page = 2, empty = 0; empty < 2; page++) {
      const found = await read(page);
      if (found.length > 0 && found.every(({ id }) => entries.has(id))) break;
      empty = found.length > 0 ? 0 : empty + 1;
      for (const entry of found) entries.set(entry.id, entry);
    }
    return [...entries.values()];
  }

  async events(number: number, signal: AbortSignal): Promise<IssueEvent[]> {
    return (await this.timeline(number, signal)).flatMap(eventOf);
  }

  async lastEdits(of: Issue | Comment | Review, signal: AbortSignal): Promise<LastEdits> {
    const { title, body } =
      "number" in of
        ? lastEditsOf(of, see(of, this.seen.get(of.number)), await this.timeline(of.number, signal))
        : { title: null, body: { at: "updated_at" in of ? of.updated_at : this.now(), editor: of.user ?? null } };
    return { title, body: body?.editor && (await canOthersEdit(this, signal)) ? { ...body, editor: null } : body };
  }

  /** This listing has no pages. */
  comments(number: number, _range: object, signal: AbortSignal): Promise<Comment[]> {
    return this.get(`/issues/${number}/comments`, listOf(commentShape), signal);
  }

  /** Gitea calls every draft unmergeable, and every pull request that it is still checking. So git is asked. */
  override async pull(number: number, signal: AbortSignal): Promise<Pull> {
    const pull = await super.pull(number, signal);
    if (pull.mergeable || pull.state !== "open") {
      this.merges.delete(number);
      return pull;
    }
    const commits = `${pull.base.sha} ${pull.head.sha}`;
    const known = this.merges.get(number);
    const conflicts =
      known?.commits === commits
        ? known.conflicts
        : await this.mirrors.conflicts?.(remoteOf(this), pull.base.sha, pull.head.sha, signal).catch(() => undefined);
    if (conflicts === undefined) return { ...pull, mergeable: null };
    this.merges.set(number, { commits, conflicts });
    return { ...pull, mergeable: !conflicts };
  }

  /** Gitea finds a pull request by its branch only together with its base. One to another base is open or recent. */
  async pullsFrom(branch: string, signal: AbortSignal): Promise<Pull[]> {
    const names = [this.info.default_branch, branch].map(encodeURIComponent).join("/");
    const found = await Promise.all([
      this.get(`/pulls/${names}`, pullShape, signal).catch(nullIfGone),
      this.list("/pulls?state=open", pullShape, signal),
      this.recentPulls("all", signal),
    ]);
    return found.flatMap((pulls) => pulls ?? []).sort((a, b) => b.number - a.number);
  }

  recentPulls(state: "open" | "all", signal: AbortSignal): Promise<Pull[]> {
    return this.get(`/pulls?state=${state}&sort=recentupdate&page=1`, listOf(pullShape), signal);
  }

  diff(number: number, signal: AbortSignal): Promise<string | null> {
    return this.getDiff(`/pulls/${number}.diff`, {}, signal);
  }

  async reviews(number: number, signal: AbortSignal): Promise<Review[]> {
    return (await readReviews(this, number, signal)).reviews;
  }

  async reviewComments(number: number, review: number, signal: AbortSignal): Promise<InlineComment[]> {
    const comments = await this.inlineComments(number, {}, signal);
    return comments.filter(({ pull_request_review_id: id }) => id === review);
  }

  async inlineComments(number: number, _range: object, signal: AbortSignal): Promise<InlineComment[]> {
    return (await readReviews(this, number, signal)).comments;
  }

  /** No request gives one by its id. */
  async inlineComment(number: number, id: number, signal: AbortSignal): Promise<InlineComment> {
    const comment = (await this.inlineComments(number, {}, signal)).find((one) => one.id === id);
    if (!comment) throw new ForgeError(404, `There is no inline comment ${id}.`);
    return comment;
  }

  checks(ref: string, signal: AbortSignal): Promise<Check[]> {
    return listChecks(this, ref, signal);
  }

  /** The API has no replies, but a comment on the same line joins that line's conversation. */
  async createReply(number: number, inlineComment: string, body: string, signal: AbortSignal): Promise<Comment> {
    const parent = await this.inlineComment(number, Number(inlineComment), signal);
    const { path, position: new_position, original_position: old_position } = parent;
    const { id } = await this.submitReview(number, { comments: [{ path, new_position, old_position, body }] }, signal);
    const [reply] = await this.get(`/pulls/${number}/reviews/${id}/comments`, listOf(commentShape), signal).catch(
      () => [],
    );
    // The reply exists by now, so this must not look like a refusal.
    if (!reply) throw new Error("Gitea does not show the reply that it took.");
    return reply;
  }

  createReview(number: number, { commit, body, comments }: NewReview, signal: AbortSignal): Promise<Review> {
    const placed = comments.map((one) => ({ path: one.path, new_position: one.line, body: commentText(one) }));
    return this.submitReview(number, { commit_id: commit, body, comments: placed }, signal);
  }

  private async submitReview(number: number, review: object, signal: AbortSignal): Promise<Review> {
    const rest = `/pulls/${number}/reviews`;
    // It would be submitted too, and under a shared account it is a person's.
    if ((await this.list(rest, reviewShape, signal)).some(({ state }) => state === "pending"))
      throw new ForgeError(422, "This account has begun a review here, and not submitted it.");
    return this.create(rest, { event: "COMMENT", ...review }, reviewShape, signal);
  }

  /** A review's text is an entry in the timeline, with an id of its own. */
  protected async addEyesToReview(number: number, review: number, signal: AbortSignal): Promise<void> {
    const entry = (await this.timeline(number, signal)).find(({ review_id }) => review_id === review);
    if (entry) await this.addEyes(number, { kind: "comment", id: entry.id }, signal);
  }

  /** Gitea answers 500 to a link that is there already, so that is looked for first. */
  async addBlocker(number: number, blocker: Issue, signal: AbortSignal): Promise<void> {
    if ((await this.blockers({ number }, signal)).some(({ id }) => id === blocker.id)) return;
    const [owner, repo] = this.name.split("/");
    await this.write("POST", `/issues/${number}/dependencies`, { owner, repo, index: blocker.number }, signal);
  }

  /** A repository can have dependencies turned off. */
  async blockers({ number }: Pick<Issue, "number">, signal: AbortSignal): Promise<Issue[]> {
    return (await this.list(`/issues/${number}/dependencies`, issueShape, signal).catch(nullIfGone)) ?? [];
  }

  /** Gitea keeps an issue open while one that it depends on is, and answers 412. */
  override async closeIssue(number: number, signal: AbortSignal): Promise<void> {
    await super.closeIssue(number, signal).catch((error: unknown) => {
      if (!hasStatus(error, 412)) throw error;
    });
  }

  override createPull({ draft, ...pull }: NewPull, signal: AbortSignal): Promise<Pull> {
    return super.createPull({ ...pull, title: titleFor(pull.title, draft) }, signal);
  }

  /** A prefix that only this server knows stays in the title. */
  async markReady({ number }: Pull, signal: AbortSignal): Promise<boolean> {
    // The title may have changed since the caller read it.
    const { title } = await super.pull(number, signal);
    return !(await super.updatePull(number, { title }, signal)).draft;
  }

  override async updatePull(number: number, { title, body }: Partial<PullText>, signal: AbortSignal): Promise<Pull> {
    const changes = { body, title: title && titleFor(title, (await super.pull(number, signal)).draft) };
    return super.updatePull(number, changes, signal);
  }
}

function titleFor(title: string, isDraft = false): string {
  return isDraft ? `WIP: ${title}` : title;
}
