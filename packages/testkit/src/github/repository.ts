import type { Branches, Check, Comment, Item, ItemEvent, Review } from "./records.ts";

export interface Surroundings {
  now(): number;
  nextId(): number;
  /** Called after each thing that GitHub would send a webhook for. */
  changed(): void;
}

export interface RepositoryOptions {
  /** Logins with write access. */
  writers: string[];
  defaultBranch?: string;
  /** Anyone may clone it. */
  public?: boolean;
}

/** One repository on the stand-in, and what people can do in it. */
export class Repository<Git extends Branches = Branches> {
  readonly id: number;
  readonly formerNames: string[] = [];
  readonly writers: Set<string>;
  readonly defaultBranch: string;
  readonly isPublic: boolean;
  readonly items: Item[] = [];
  readonly comments: Comment[] = [];
  readonly reviews: Review[] = [];
  readonly events: ItemEvent[] = [];
  readonly checks: Check[] = [];
  /** The rules that apply to every branch, in GitHub's own shape. */
  rules: object[] = [];

  constructor(
    public name: string,
    options: RepositoryOptions,
    readonly git: Git,
    private readonly around: Surroundings,
  ) {
    this.id = around.nextId();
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
    this.around.changed();
    return Object.assign(this.item(number), { updatedAt: this.around.now() });
  }

  private stamp(author: string, number: number): Pick<Comment, "id" | "number" | "author" | "createdAt"> {
    return { id: this.around.nextId(), number, author, createdAt: this.around.now() };
  }

  openIssue(author: string, title: string, body = ""): Item {
    const stamp = this.stamp(author, this.items.length + 1);
    const blank = {
      assignees: [],
      comments: 0,
      closedAt: null,
      editedAt: null,
      renamedAt: null,
      locked: false,
      gone: null,
    };
    this.items.push({ ...stamp, ...blank, title, body, updatedAt: stamp.createdAt });
    return this.touch(stamp.number);
  }

  /** With `forkDiff`, its head is in a fork. */
  openPull(
    author: string,
    pull: { title: string; body?: string; head: string; base?: string; forkDiff?: string },
  ): Item {
    const { head, base = this.defaultBranch, forkDiff } = pull;
    return Object.assign(this.openIssue(author, pull.title, pull.body), {
      pull: { head, base, forkDiff, mergedAt: null },
    });
  }

  comment(author: string, number: number, body: string, inline?: Comment["inline"]): Comment {
    const comment = { ...this.stamp(author, number), body, inline, updatedAt: this.around.now() };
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
      inline?: { path: string; line: number; body: string; hunk?: string; replyTo?: number }[];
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
    Object.assign(review, { state, createdAt: this.around.now() });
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

  edit(number: number, { title, body }: { title?: string; body?: string }): Item {
    const item = this.touch(number);
    if (title !== undefined && title !== item.title) Object.assign(item, { title, renamedAt: item.updatedAt });
    if (body !== undefined && body !== item.body) Object.assign(item, { body, editedAt: item.updatedAt });
    return item;
  }

  editComment(comment: Comment, body: string): void {
    Object.assign(comment, { body, updatedAt: this.touch(comment.number).updatedAt });
  }

  close(author: string, number: number): void {
    const item = this.touch(number);
    item.closedAt = item.updatedAt;
    if (item.pull) item.pull.lastSha = this.git.tip(item.pull.head);
    this.events.push({ ...this.stamp(author, number), event: "closed" });
  }

  reopen(author: string, number: number): void {
    this.touch(number).closedAt = null;
    this.events.push({ ...this.stamp(author, number), event: "reopened" });
  }

  /** Also closes the issues that the description says it closes. */
  merge(author: string, number: number): void {
    const { pull, body } = this.item(number);
    if (!pull) throw new Error(`#${number} is no pull request.`);
    if (pull.forkDiff === undefined) this.git.merge(pull.head, pull.base);
    pull.mergedAt = this.around.now();
    this.events.push({ ...this.stamp(author, number), event: "merged" });
    this.close(author, number);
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

  /** Sets a check on a branch's tip, in place of any of the same name. */
  check(branch: string, name: string, result: Check["result"], { log = "", kind = "run" as Check["kind"] } = {}): void {
    const sha = this.git.tip(branch) ?? branch;
    const earlier = this.checks.findIndex((check) => check.sha === sha && check.name === name);
    if (earlier >= 0) this.checks.splice(earlier, 1);
    this.checks.push({ id: this.around.nextId(), sha, name, kind, result, log });
    this.around.changed();
  }
}
