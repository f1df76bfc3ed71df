/** Turns what the listings show into facts. */
import type { Passage, SourceFact, Thread, Trigger } from "@superagent/engine";
import * as z from "zod";
import { nullIfGone } from "../api/client.ts";
import type { Repo } from "../api/repo.ts";
import {
  type Comment,
  type Inline,
  type Issue,
  type IssueEvent,
  inlineShape,
  type Review,
  type User,
} from "../api/shapes.ts";
import { visibleLine, withoutInvisible } from "../text/invisible.ts";
import { mentions, render } from "../text/rendered.ts";
import type { Admission } from "./admission.ts";

/** Something that may be new. Finding out what it means can take requests, so that waits until it proves to be. */
export interface Sighting {
  id: string;
  number: number;
  at: number;
  /** Orders what happened within one second. */
  rank: [kind: number, id: number];
  resolve(): Promise<SourceFact | null>;
}

function inOrder(a: Sighting, b: Sighting): number {
  return a.at - b.at || a.rank[0] - b.rank[0] || a.rank[1] - b.rank[1];
}

const inlineList = z.array(inlineShape);

/** Lasts for one poll of one repository. */
export class Sightings {
  private readonly issues = new Map<number, Issue | null>();

  /** `home` is the repository whose writers are heard: another one, for a pull request outside those watched. */
  constructor(
    private readonly repo: Repo,
    private readonly admission: Admission,
    private readonly signal: AbortSignal,
    private readonly home = repo,
  ) {}

  know(issue: Issue): void {
    this.issues.set(issue.number, issue);
  }

  async issue(number: number): Promise<Issue | null> {
    if (!this.issues.has(number)) this.issues.set(number, await this.repo.issue(number, this.signal));
    return this.issues.get(number) ?? null;
  }

  private async thread(number: number): Promise<Thread | null> {
    const issue = await this.issue(number);
    return issue && this.repo.thread(issue.pull_request ? await this.repo.pull(number, this.signal) : issue);
  }

  /** The check of the author comes first: nothing that a stranger wrote is even parsed. */
  private said(
    about: Omit<Sighting, "resolve"> & { user?: User | null; url: string },
    words: () => Promise<
      (Pick<Trigger, "kind" | "review" | "inline" | "quoted" | "replyTo"> & { sources: string[] }) | null
    >,
  ): Sighting {
    const { id, number, at, user, url } = about;
    const resolve = async (): Promise<SourceFact | null> => {
      const author = user?.login ?? "ghost";
      const reason = await this.admission.refusal(this.home, user, this.signal);
      if (reason) {
        const thread = { id: `${this.repo.id}#${number}`, repoName: this.repo.name, number, url };
        return { id, type: "filtered", thread, author, reason };
      }
      const [found, thread] = [await words(), await this.thread(number)];
      if (!found || !thread) return null;
      const { sources, ...details } = found;
      const rendered = sources.map(render);
      const { mention } = this.admission.audience;
      const prose = [...rendered.map(({ prose }) => prose), details.kind === "opened" ? thread.title : ""].join("\n");
      const trigger: Trigger = {
        ...details,
        id,
        thread,
        author,
        url,
        at,
        text: rendered[0]?.text ?? "",
        mentioned: mention === null || mentions(prose, mention),
        images: rendered.flatMap(({ images }) => images),
      };
      return { id, type: "heard", trigger };
    };
    return { ...about, resolve };
  }

  opened(issue: Issue): Sighting[] {
    if (issue.pull_request) return [];
    const { number, created_at: at, user, html_url: url } = issue;
    const id = `opened:${this.repo.id}#${number}`;
    return [
      this.said({ id, number, at, rank: [0, number], user, url }, async () => ({
        kind: "opened",
        sources: [issue.body],
      })),
    ];
  }

  comment(number: number, comment: Comment): Sighting[] {
    if (this.admission.isNotice(comment)) return [];
    const { id, created_at: at, user, html_url: url } = comment;
    const about = { id: `comment:${id}`, number, at, user, url };
    return [this.said({ ...about, rank: [1, id] }, async () => ({ kind: "comment", sources: [comment.body] }))];
  }

  event({ id: eventId, event, actor, created_at: at, issue }: IssueEvent): Sighting[] {
    if (!issue) return [];
    const { number } = issue;
    const about = { id: `event:${eventId}`, number, at, rank: [3, eventId] as Sighting["rank"] };
    if (event === "reopened" && !issue.pull_request) {
      const words = async () => {
        const isStrangers = await this.admission.refusal(this.home, issue.user, this.signal);
        return { kind: "reopened" as const, sources: isStrangers ? [] : [issue.body] };
      };
      return [this.said({ ...about, user: actor, url: issue.html_url }, words)];
    }
    if (event !== "closed" && event !== "merged") return [];
    const resolve = async (): Promise<SourceFact> => {
      const merged =
        issue.pull_request && (event === "merged" || (await this.repo.pull(number, this.signal)).merged_at);
      return { id: about.id, type: "closed", thread: this.repo.thread(issue), how: merged ? "merged" : "closed", at };
    };
    return [{ ...about, resolve }];
  }

  /** GitHub wraps every inline comment in a review, so one trigger carries a review and all its comments. */
  review(number: number, review: Review): Sighting[] {
    const { id, submitted_at: at, user, html_url: url, state, body } = review;
    if (!at || state === "pending") return [];
    const path = this.repo.path(`/pulls/${number}/reviews/${id}/comments`);
    const comments = async () => (await this.repo.client.list(path, inlineList, this.signal).catch(nullIfGone)) ?? [];
    const verdict = state === "approved" || state === "changes_requested" ? state : "commented";
    const isWrapper = !body && verdict === "commented";

    const sighting = this.said({ id: `review:${id}`, number, at, rank: [2, id], user, url }, async () => {
      const inline = await comments();
      const [lone] = isWrapper && inline.length === 1 ? inline : [];
      if (isWrapper && inline.length === 0) return null;
      return {
        ...(lone
          ? { kind: "comment", replyTo: String(lone.in_reply_to_id ?? lone.id) }
          : { kind: "review", review: verdict }),
        sources: [body, ...inline.map((comment) => comment.body)],
        quoted: await this.repliedTo(inline, at),
        inline: inline.map((comment) => ({
          path: visibleLine(comment.path),
          line: comment.line ?? comment.original_line ?? null,
          hunk: withoutInvisible(comment.diff_hunk).split("\n").slice(-30).join("\n"),
          text: render(comment.body).text,
        })),
      };
    });
    if (!isWrapper || user?.login !== this.admission.accounts.router) return [sighting];
    const resolve = async () =>
      (await comments()).every((one) => this.admission.isNotice(one)) ? null : sighting.resolve();
    return [{ ...sighting, resolve }];
  }

  private async repliedTo(replies: Inline[], at: number): Promise<Passage[]> {
    const passages: Passage[] = [];
    for (const id of new Set(replies.flatMap(({ in_reply_to_id }) => in_reply_to_id ?? []))) {
      const parent = await this.repo.client
        .get(this.repo.path(`/pulls/comments/${id}`), inlineShape, this.signal)
        .catch(nullIfGone);
      if (!parent) continue;
      const trusted = !(await this.admission.refusal(this.home, parent.user, this.signal));
      const changed = !trusted && parent.updated_at > parent.created_at && parent.updated_at >= at;
      const text = changed
        ? "(Left out, because it was edited after this reply. Ask the person what they meant.)"
        : render(parent.body).text;
      passages.push({ author: parent.user?.login ?? "ghost", text, trusted });
    }
    return passages;
  }
}

/**
 * Resolves sightings in order. One that fails holds back the later ones on its thread, and no others; the first
 * error is returned beside the facts.
 */
export async function resolveAll(
  sightings: Sighting[],
): Promise<{ facts: SourceFact[]; held: Set<number>; error?: unknown }> {
  const facts: SourceFact[] = [];
  const held = new Set<number>();
  let error: unknown;
  for (const sighting of [...new Map(sightings.map((one) => [one.id, one])).values()].sort(inOrder)) {
    if (held.has(sighting.number)) continue;
    try {
      const fact = await sighting.resolve();
      if (fact) facts.push(fact);
    } catch (failure) {
      held.add(sighting.number);
      error ??= failure;
    }
  }
  return { facts, held, error };
}
