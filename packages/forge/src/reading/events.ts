/** Turns the issues, comments, events and reviews that a poller finds into facts. */

import type { Passage, SourceFact, Thread, Trigger } from "@superagent/engine";
import { nullIfGone } from "../errors.ts";
import { factId, type Repo, stateOf, threadOf } from "../repo.ts";
import type { Comment, InlineComment, Issue, IssueEvent, Review, User } from "../shapes.ts";
import { markerOf, stepOf } from "../text/markers.ts";
import type { Admission } from "./admission.ts";
import { directRequest, isOpenedDirectly } from "./direct-requests.ts";
import { agentNames, hasMention, placeComment, readWords } from "./words.ts";

/** Something that a poll found. Making a fact of it can take requests, so `resolve` is called only if its id is new. */
export interface PendingEvent {
  id: string;
  number: number;
  at: number;
  /** Orders what happened within one second. */
  rank: [kind: number, id: number];
  resolve(): Promise<SourceFact | null>;
}

export const RANKS = { opened: 0, comment: 1, review: 2, event: 3, edit: 4 };

export function inOrder(a: Pick<PendingEvent, "at" | "rank">, b: Pick<PendingEvent, "at" | "rank">): number {
  return a.at - b.at || a.rank[0] - b.rank[0] || a.rank[1] - b.rank[1];
}

/** Lasts for one poll of one repository. */
export class EventReader {
  private readonly issues = new Map<number, Issue | null>();

  /** `home` is the repository whose writers are heard: another one, for a pull request outside those watched. */
  constructor(
    private readonly repo: Repo,
    private readonly admission: Admission,
    private readonly signal: AbortSignal,
    private readonly home = repo,
  ) {}

  /** Saves the request that `issue` would make. */
  cacheIssue(issue: Issue): void {
    this.issues.set(issue.number, issue);
  }

  async issue(number: number): Promise<Issue | null> {
    if (!this.issues.has(number)) this.issues.set(number, await this.repo.issue(number, this.signal));
    return this.issues.get(number) ?? null;
  }

  async thread(number: number): Promise<Thread | null> {
    const issue = await this.issue(number);
    return issue && threadOf(this.repo, issue.pull_request ? await this.repo.pull(number, this.signal) : issue);
  }

  /** The author is checked before `readContent` is called, so a stranger's words cost no request. */
  private fromPerson(
    about: Omit<PendingEvent, "resolve"> & { user?: User | null; url: string },
    readContent: () => Promise<
      | (Pick<Trigger, "kind" | "review" | "inline" | "quoted" | "replyTo" | "comment" | "isDirect"> & {
          sources: string[];
        })
      | null
    >,
  ): PendingEvent {
    const { id, number, at, user, url } = about;
    const resolve = async (): Promise<SourceFact | null> => {
      const author = user?.login ?? "ghost";
      const reason = await this.admission.whyNotHeard(this.home, user, this.signal);
      if (reason) {
        const thread = { id: `${this.repo.id}#${number}`, repoName: this.repo.name, number, url };
        return { id, type: "filtered", thread, author, reason };
      }
      const [found, thread] = [await readContent(), await this.thread(number)];
      if (!found || !thread) return null;
      const { sources, ...details } = found;
      const words = sources.map((source) => readWords(this.repo, source, true));
      const prose = [...words.map(({ prose }) => prose), details.kind === "opened" ? thread.title : ""];
      const trigger: Trigger = {
        ...details,
        id,
        thread,
        author,
        url,
        at,
        text: words[0]?.text ?? "",
        mentioned: details.isDirect || this.admission.audience.mention === null || hasMention(this.admission, prose),
        images: [...new Set(words.flatMap(({ attached }) => attached))],
        agentNames: agentNames(this.admission),
      };
      return { id, type: "heard", trigger };
    };
    return { ...about, resolve };
  }

  opened(issue: Issue): PendingEvent[] {
    if (issue.pull_request) return [];
    const { number, created_at: at, user, html_url: url } = issue;
    const id = `opened:${this.repo.id}#${number}`;
    const about = { id, number, at, rank: [RANKS.opened, number] as PendingEvent["rank"] };
    const step = stepOf(issue.body);
    if (step) {
      const thread = threadOf(this.repo, issue);
      const fact: SourceFact = this.admission.isNotice(issue)
        ? { id, type: "stepOpened", thread, parent: `${this.repo.id}#${step.parent}`, key: step.key, at }
        : { id, type: "filtered", thread, author: user?.login ?? "ghost", reason: "It has another router's marker." };
      return [{ ...about, resolve: async () => fact }];
    }
    return [
      this.fromPerson({ ...about, user, url }, async () => ({
        kind: "opened",
        sources: [issue.body],
        ...((await isOpenedDirectly(this.repo, this.admission, issue, this.signal)) && { isDirect: true }),
      })),
    ];
  }

  comment(number: number, comment: Comment): PendingEvent[] {
    const { id, created_at: at, user, html_url: url } = comment;
    const about = { id: factId(this.repo, "comment", id), number, at, user, url };
    const pending = this.fromPerson({ ...about, rank: [RANKS.comment, id] }, async () => ({
      kind: "comment",
      comment: `comment:${id}`,
      sources: [comment.body],
    }));
    return [{ ...pending, resolve: () => this.resolveMarked(pending, comment) }];
  }

  /** A comment that ends in a marker is a router's notice, not a request, unless a stranger wrote it. */
  private async resolveMarked(
    pending: PendingEvent,
    comment: Comment | InlineComment | Review,
    fact?: SourceFact,
  ): Promise<SourceFact | null> {
    const notice = markerOf(comment.body);
    const byOurAccount = this.admission.isNotice(comment);
    const asRequest = byOurAccount ? null : (fact ?? (await pending.resolve()));
    const trigger = asRequest?.type === "heard" ? asRequest.trigger : undefined;
    if (notice === null || !(byOurAccount || trigger || comment.user?.type === "Bot")) return asRequest;
    const { id, number, at } = pending;
    const { html_url: url } = comment;
    const thread = { id: `${this.repo.id}#${number}`, repoName: this.repo.name, number, url };
    return {
      id,
      type: "noticeSeen",
      thread,
      notice,
      comment: `${"path" in comment ? "inline" : "comment"}:${comment.id}`,
      author: comment.user?.login ?? "ghost",
      byOurAccount,
      url,
      at,
      trigger,
    };
  }

  event(found: IssueEvent): PendingEvent[] {
    const { id: eventId, event, actor, created_at: at, issue } = found;
    if (!issue) return [];
    const { number } = issue;
    const about = {
      id: factId(this.repo, "event", eventId),
      number,
      at,
      rank: [RANKS.event, eventId] as PendingEvent["rank"],
    };
    const request = directRequest(this.admission, found, issue);
    if (request) {
      const readContent = async () => ({ kind: request.kind, isDirect: true, sources: [] });
      return [this.fromPerson({ ...about, user: request.user, url: issue.html_url }, readContent)];
    }
    if (event === "reopened" && !issue.pull_request) {
      const readContent = async () => {
        const isByStranger = await this.admission.whyNotHeard(this.home, issue.user, this.signal);
        return { kind: "reopened" as const, sources: isByStranger || stepOf(issue.body) ? [] : [issue.body] };
      };
      return [this.fromPerson({ ...about, user: actor, url: issue.html_url }, readContent)];
    }
    if (event !== "closed" && event !== "merged" && event !== "reopened") return [];
    const resolve = async (): Promise<SourceFact | null> => {
      const closed = { id: about.id, type: "closed", thread: threadOf(this.repo, issue), at } as const;
      if (!issue.pull_request) return { ...closed, how: "closed", isCompleted: issue.state_reason === "completed" };
      if (event === "merged") return { ...closed, how: "merged" };
      // A pull request can be closed and reopened within one poll, so an event counts only while its state holds.
      const pull = await this.repo.pull(number, this.signal);
      const how = stateOf(pull);
      if (event === "closed") return how === "open" ? null : { ...closed, how };
      return how === "open" ? { id: about.id, type: "pullReopened", thread: threadOf(this.repo, pull) } : null;
    };
    return [{ ...about, resolve }];
  }

  async reviews(number: number): Promise<PendingEvent[]> {
    return (await this.repo.reviews(number, this.signal)).flatMap((review) => this.review(number, review));
  }

  /** A forge wraps every inline comment in a review, so one trigger carries a review and all its comments. */
  review(number: number, review: Review): PendingEvent[] {
    const { id, submitted_at: at, user, html_url: url, state, body } = review;
    if (!at || state === "pending") return [];
    const comments = async () => (await this.repo.reviewComments(number, id, this.signal).catch(nullIfGone)) ?? [];
    const verdict = state === "approved" || state === "changes_requested" ? state : "commented";
    const isWrapper = !body && verdict === "commented";

    const pending = this.fromPerson(
      { id: factId(this.repo, "review", id), number, at, rank: [RANKS.review, id], user, url },
      async () => {
        const inline = await comments();
        const [lone] = isWrapper && inline.length === 1 ? inline : [];
        if (isWrapper && inline.length === 0) return null;
        return {
          ...(lone
            ? { kind: "comment", replyTo: String(lone.in_reply_to_id ?? lone.id), comment: `inline:${lone.id}` }
            : {
                kind: "review",
                review: verdict,
                comment: body || !inline[0] ? `review:${id}` : `inline:${inline[0].id}`,
              }),
          sources: [body, ...inline.map((comment) => comment.body)],
          quoted: await this.repliedTo(number, inline, at),
          inline: inline.map((comment) => placeComment(comment, readWords(this.repo, comment.body, true).text)),
        };
      },
    );
    if (!isWrapper) return [{ ...pending, resolve: () => this.resolveMarked(pending, review) }];
    // A notice that answers an inline comment is wrapped in a review too.
    const resolve = async () => {
      const fact = user?.login === this.admission.accounts.router ? undefined : await pending.resolve();
      if (fact !== undefined && fact?.type !== "heard") return fact;
      const [lone, ...others] = await comments();
      return lone && others.length === 0 ? this.resolveMarked(pending, lone, fact) : (fact ?? pending.resolve());
    };
    return [{ ...pending, resolve }];
  }

  private async repliedTo(number: number, replies: InlineComment[], at: number): Promise<Passage[]> {
    const passages: Passage[] = [];
    for (const id of new Set(replies.flatMap(({ in_reply_to_id }) => in_reply_to_id ?? []))) {
      const parent = await this.repo.inlineComment?.(number, id, this.signal).catch(nullIfGone);
      if (!parent) continue;
      const trusted = !(await this.admission.whyNotHeard(this.home, parent.user, this.signal));
      const changed = !trusted && parent.updated_at > parent.created_at && parent.updated_at >= at;
      const text = changed
        ? "(Left out, because it was edited after this reply. Ask the person what they meant.)"
        : readWords(this.repo, parent.body, trusted).text;
      passages.push({ author: parent.user?.login ?? "ghost", text, trusted });
    }
    return passages;
  }
}

/**
 * Resolves events in order. One that fails holds back the later ones on its thread, and no others. `held` has the
 * numbers of those threads, and `error` is the first failure.
 */
export async function resolveAll(
  events: PendingEvent[],
): Promise<{ facts: SourceFact[]; held: Set<number>; error?: unknown }> {
  const facts: SourceFact[] = [];
  const held = new Set<number>();
  let error: unknown;
  for (const pending of [...new Map(events.map((one) => [one.id, one])).values()].sort(inOrder)) {
    if (held.has(pending.number)) continue;
    try {
      const fact = await pending.resolve();
      if (fact) facts.push(fact);
    } catch (failure) {
      held.add(pending.number);
      error ??= failure;
    }
  }
  return { facts, held, error };
}
