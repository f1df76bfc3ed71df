import type {
  Branches,
  Check,
  CheckResult,
  Comment,
  Item,
  ItemEvent,
  Reaction,
  Review,
  ReviewRequest,
  Suite,
} from "./records.ts";

export interface RepositoryDeps {
  now(): number;
  nextId(): number;
  /** Called after each thing that GitHub would send a webhook for. */
  changed(repo: Repository): void;
}

export interface RepositoryOptions {
  /** Logins with write access. */
  writers: string[];
  defaultBranch?: string;
  /** Anyone may clone it. */
  public?: boolean;
}

interface CheckOptions extends Partial<Pick<Check, "log" | "step" | "annotations">> {
  kind?: "run" | "status";
  /** It is a job in the newest run of this workflow, `ci` by default. */
  workflow?: string;
  /** It is this App's check run, and no job of Actions. */
  app?: string;
}

/** One repository on the stand-in, and what people can do in it. */
export class Repository<Git extends Branches = Branches> {
  /** Not every plan has draft pull requests. */
  refusesDrafts = false;
  /** Older servers have neither sub-issues nor dependencies. */
  hasIssueLinks = true;
  readonly id: number;
  readonly formerNames: string[] = [];
  readonly writers: Set<string>;
  readonly defaultBranch: string;
  readonly isPublic: boolean;
  readonly items: Item[] = [];
  readonly comments: Comment[] = [];
  readonly reviews: Review[] = [];
  readonly reactions: Reaction[] = [];
  readonly reviewRequests: ReviewRequest[] = [];
  readonly events: ItemEvent[] = [];
  readonly checks: Check[] = [];
  /** The rules that apply to every branch, in GitHub's own shape. */
  rules: object[] = [];
  /** Further rules, by branch. */
  readonly branchRules = new Map<string, object[]>();
  readonly suites: Suite[] = [];
  /** The origin to which requests for job logs are redirected; the stand-in's own by default. */
  logHost: string | null = null;
  pushedAt = 0;

  constructor(
    public name: string,
    options: RepositoryOptions,
    readonly git: Git,
    private readonly deps: RepositoryDeps,
  ) {
    this.id = deps.nextId();
    this.writers = new Set(options.writers);
    this.defaultBranch = options.defaultBranch ?? "main";
    this.isPublic = options.public ?? false;
  }

  item(number: number): Item {
    const item = this.items[number - 1];
    if (!item) throw new Error(`${this.name} has no #${number}.`);
    return item;
  }

  pulls(): Item[] {
    return this.items.filter(({ pull }) => pull);
  }

  /** A thread's comments, inline ones included, oldest first. */
  thread(number: number): Comment[] {
    return this.comments.filter((comment) => comment.number === number);
  }

  private touch(number: number): Item {
    this.deps.changed(this);
    return Object.assign(this.item(number), { updatedAt: this.deps.now() });
  }

  private stamp(author: string, number: number): Pick<Comment, "id" | "number" | "author" | "createdAt"> {
    return { id: this.deps.nextId(), number, author, createdAt: this.deps.now() };
  }

  openIssue(author: string, title: string, body = ""): Item {
    const stamp = this.stamp(author, this.items.length + 1);
    const blank = {
      assignees: [],
      labels: [],
      blockedBy: [],
      comments: 0,
      closedAt: null,
      locked: false,
      gone: null,
    };
    this.items.push({ ...stamp, ...blank, title, body, updatedAt: stamp.createdAt });
    return this.touch(stamp.number);
  }

  /** With `forkDiff`, its head is in a fork, at `forkTip`. */
  openPull(
    author: string,
    pull: {
      title: string;
      body?: string;
      head: string;
      base?: string;
      forkDiff?: string;
      forkTip?: string;
      draft?: boolean;
    },
  ): Item {
    const { head, base = this.defaultBranch, forkDiff, forkTip, draft } = pull;
    return Object.assign(this.openIssue(author, pull.title, pull.body), {
      pull: { head, base, forkDiff, forkTip, draft, mergedAt: null },
    });
  }

  comment(author: string, number: number, body: string, inline?: Comment["inline"]): Comment {
    const comment = { ...this.stamp(author, number), body, firstBody: body, inline, updatedAt: this.deps.now() };
    this.comments.push(comment);
    this.touch(number).comments += inline ? 0 : 1;
    return comment;
  }

  review(
    author: string,
    number: number,
    {
      state = "COMMENTED",
      body = "",
      inline = [],
    }: Partial<Pick<Review, "state" | "body">> & {
      inline?: {
        path: string;
        line: number;
        startLine?: number;
        side?: "LEFT" | "RIGHT";
        body: string;
        hunk?: string;
        replyTo?: number;
      }[];
    },
  ): Review {
    const review = { ...this.stamp(author, number), state, body };
    this.reviews.push(review);
    for (const { body, hunk = "@@ -1 +1 @@", ...place } of inline)
      this.comment(author, number, body, { ...place, hunk, review: review.id });
    this.touch(number);
    return review;
  }

  submit(review: Review, state: Review["state"]): void {
    Object.assign(review, { state, createdAt: this.deps.now() });
    this.touch(review.number);
  }

  /** Answers an inline comment. GitHub wraps the answer in an empty review. */
  reply(author: string, to: Comment, body: string): Comment {
    if (!to.inline) throw new Error("Only inline comments take replies.");
    const review = this.review(author, to.number, {});
    return this.comment(author, to.number, body, {
      ...to.inline,
      review: review.id,
      replyTo: to.inline.replyTo ?? to.id,
    });
  }

  edit(number: number, { title, body }: { title?: string; body?: string }, by = this.item(number).author): Item {
    const item = this.touch(number);
    const edit = { at: item.updatedAt, by };
    if (title !== undefined && title !== item.title) Object.assign(item, { title, rename: edit });
    if (body !== undefined && body !== item.body) Object.assign(item, { body, edit });
    return item;
  }

  /** Edits a comment, or a review's own text. */
  editComment(comment: Comment | Review, body: string, by = comment.author): void {
    const at = this.touch(comment.number).updatedAt;
    Object.assign(comment, { body, updatedAt: at, edit: { at, by } });
  }

  label(author: string, number: number, label: string): void {
    this.touch(number).labels.push(label);
    this.events.push({ ...this.stamp(author, number), event: "labeled", subject: label });
  }

  assign(author: string, number: number, assignee: string): void {
    this.touch(number).assignees.push(assignee);
    this.events.push({ ...this.stamp(author, number), event: "assigned", subject: assignee });
  }

  close(author: string, number: number, reason: Item["closedAs"] = "completed"): void {
    const item = this.touch(number);
    item.closedAs = reason;
    item.closedAt = item.updatedAt;
    if (item.pull) item.pull.lastSha = this.git.tip(item.pull.head);
    this.events.push({ ...this.stamp(author, number), event: "closed" });
  }

  reopen(author: string, number: number): void {
    this.touch(number).closedAt = null;
    this.events.push({ ...this.stamp(author, number), event: "reopened" });
  }

  /** False if it was there already. */
  react(author: string, subject: number, content: string): boolean {
    const isThere = this.reactions.some(
      (one) => one.subject === subject && one.author === author && one.content === content,
    );
    if (!isThere) this.reactions.push({ subject, author, content });
    return !isThere;
  }

  requestReview(number: number, reviewer: string): void {
    this.reviewRequests.push({ number, reviewer, createdAt: this.touch(number).updatedAt });
  }

  setDraft(author: string, number: number, draft: boolean): void {
    Object.assign(this.touch(number).pull ?? {}, { draft });
    this.events.push({ ...this.stamp(author, number), event: draft ? "convert_to_draft" : "ready_for_review" });
  }

  /** A merge into the default branch also closes the issues that the description says it closes. */
  merge(author: string, number: number): void {
    const { pull, body } = this.item(number);
    if (!pull) throw new Error(`#${number} is no pull request.`);
    if (pull.forkDiff === undefined) this.git.merge(pull.head, pull.base);
    this.pushed(pull.base);
    pull.mergedAt = this.deps.now();
    this.events.push({ ...this.stamp(author, number), event: "merged" });
    this.close(author, number);
    if (pull.base !== this.defaultBranch) return;
    for (const [, closes] of body.matchAll(/\bcloses #(\d+)/gi)) {
      if (this.item(Number(closes)).closedAt === null) this.close(author, Number(closes));
    }
  }

  remove(number: number, how: "deleted" | "transferred" = "deleted"): void {
    this.item(number).gone = how;
  }

  rename(name: string): void {
    this.formerNames.push(this.name);
    this.name = name;
  }

  /** Records a push to a branch. Pushes over HTTP and `BareRepository.commit` call it themselves. */
  pushed(branch: string): void {
    this.pushedAt = this.deps.now();
    for (const { number, pull, closedAt } of this.items) if (pull?.head === branch && !closedAt) this.touch(number);
    this.deps.changed(this);
  }

  /**
   * Starts a new run of a workflow on a branch's tip. It has no jobs until `check` adds them, and that is all there is
   * to see of a workflow that is invalid (`startup_failure`) or awaits approval (`action_required`).
   */
  workflowRun(branch: string, workflow: string, result: CheckResult = "queued", event = "pull_request"): Suite {
    return this.addSuite({ sha: this.git.tip(branch) ?? branch, app: "github-actions", workflow, event, result });
  }

  private addSuite(fields: Omit<Suite, "id">): Suite {
    const suite = { id: this.deps.nextId(), ...fields };
    this.suites.push(suite);
    this.deps.changed(this);
    return suite;
  }

  private suiteFor(sha: string, { app, workflow = "ci" }: CheckOptions): Suite {
    const newest = this.suites.findLast(
      (one) => one.sha === sha && (app ? one.app === app : one.workflow === workflow),
    );
    if (newest) return newest;
    return app
      ? this.addSuite({ sha, app, workflow: null, event: "", result: "queued" })
      : this.workflowRun(sha, workflow);
  }

  /** Sets a check on a branch's tip, in place of any of the same name in the same suite. */
  check(branch: string, name: string, result: CheckResult, options: CheckOptions = {}): void {
    const { log = "", step = "Run tests", annotations = [] } = options;
    const sha = this.git.tip(branch) ?? branch;
    const suite = options.kind === "status" ? undefined : this.suiteFor(sha, options);
    const earlier = this.checks.findIndex((check) => check.sha === sha && check.name === name && check.suite === suite);
    if (earlier >= 0) this.checks.splice(earlier, 1);
    this.checks.push({ id: this.deps.nextId(), sha, name, suite, result, log, step, annotations });
    this.deps.changed(this);
  }
}
