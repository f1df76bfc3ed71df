import type { NewReview, Review } from "@superagent/forge";
import { listOf } from "./client.ts";
import type { GiteaRepo } from "./repo.ts";
import { type InlineComment, inlineCommentShape, reviewShape } from "./shapes.ts";

const STATES: Record<string, string> = {
  approved: "approved",
  request_changes: "changes_requested",
  comment: "commented",
};

/** Gitea shows a comment on one line, and a suggestion as a bare code block, so words must say which lines are meant. */
export function commentText({ line, startLine = line, body }: NewReview["comments"][number]): string {
  const text = body
    .replace(/^```suggestion\n```$/m, "I suggest deleting this.")
    .replace(/^(`{3,})suggestion$/m, "I suggest:\n$1");
  return startLine === line ? text : `**Lines ${startLine} to ${line}**\n\n${text}`;
}

export interface Reviews {
  reviews: Review[];
  comments: InlineComment[];
}

/**
 * A pull request's submitted reviews and their comments. Gitea files a reply under the review that it answers, whoever
 * wrote it and however much later. Here each reply gets a review of its own, as on GitHub, whose id is its own negated.
 * So a reply is heard when it comes, and a stranger's never passes for part of a maintainer's review.
 */
export async function readReviews(repo: GiteaRepo, number: number, signal: AbortSignal): Promise<Reviews> {
  const rest = `/pulls/${number}/reviews`;
  const listed = await repo.list(rest, reviewShape, signal);
  const timeline = listed.length > 0 ? await repo.timeline(number, signal) : [];
  const reviews: Review[] = [];
  const comments: InlineComment[] = [];
  for (const review of listed) {
    const state = STATES[review.state];
    // Its `submitted_at` is when it was begun. Only the timeline shows when it was submitted, and that this is complete.
    const entry = timeline.find(({ type, review_id }) => type === "review" && review_id === review.id);
    if (!state || !entry) continue;
    // An edit changes the entry's text, and not the review's.
    reviews.push({ ...review, state, body: entry.body, submitted_at: entry.created_at });
    if (review.comments_count === 0) continue;
    for (const comment of await repo.get(`${rest}/${review.id}/comments`, listOf(inlineCommentShape), signal)) {
      const { id, user, html_url, commit_id, created_at } = comment;
      const isReply = id > entry.id || user?.id !== review.user?.id;
      if (isReply)
        reviews.push({ id: -id, user, html_url, commit_id, body: "", state: "commented", submitted_at: created_at });
      comments.push({ ...comment, pull_request_review_id: isReply ? -id : review.id });
    }
  }
  // A conversation is all the comments on one line.
  const firsts = new Map<string, number>();
  for (const comment of comments.sort((a, b) => a.id - b.id)) {
    const place = JSON.stringify([comment.path, comment.side, comment.line]);
    comment.in_reply_to_id = firsts.get(place);
    firsts.set(place, comment.in_reply_to_id ?? comment.id);
  }
  return { reviews, comments };
}
