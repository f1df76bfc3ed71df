/** Gitea's API does not say when a description was edited, or by whom. So the router remembers what it saw. */
import { digestOf, type Issue, type LastEdits } from "@superagent/forge";
import * as z from "zod";
import { DRAFT_PREFIX, type TimelineEntry } from "./shapes.ts";

/** Gitea can stamp a thread a moment after the entry that changed it. */
const SAME_CHANGE_MS = 1000;

/** `since` is the thread's `updated_at` when this text was first seen. `isEdit`: another text was seen before. */
export const seenShape = z.object({ digest: z.string(), since: z.number(), isEdit: z.boolean() });
export type Seen = z.infer<typeof seenShape>;

export function see({ body, updated_at }: Issue, before: Seen | undefined): Seen {
  const digest = digestOf(body);
  return digest === before?.digest ? before : { digest, since: updated_at, isEdit: before !== undefined };
}

/** The description's time is the latest at which it may have been edited. An edit counts as its author's. */
export function lastEditsOf(issue: Issue, { since, isEdit }: Seen, timeline: TimelineEntry[]): LastEdits {
  const plain = (title: string) => (issue.pull_request ? title.replace(DRAFT_PREFIX, "") : title);
  const rename = timeline.findLast(
    (one) => one.type === "change_title" && plain(one.old_title) !== plain(one.new_title),
  );
  const title = rename ? { at: rename.created_at, editor: rename.user } : null;
  const earlier = timeline.filter(({ created_at }) => created_at <= since);
  // An edit moves `updated_at`, and leaves no entry.
  const isUnexplained = since > (earlier.at(-1)?.created_at ?? issue.created_at) + SAME_CHANGE_MS;
  if (isEdit || isUnexplained) return { title, body: { at: since, editor: issue.user ?? null } };
  // An author could hide an edit behind a comment.
  const own = earlier.findLast(({ user }) => user?.id === issue.user?.id);
  return { title, body: own ? { at: own.created_at, editor: null } : null };
}
