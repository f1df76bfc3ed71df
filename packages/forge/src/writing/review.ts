/** Puts a review's comments on their lines. One line outside the diff would make the forge refuse all of it (S-85). */
import { type LineComment, lineCommentText, type Notice, reviewText } from "@superagent/engine";
import type { NewReview, Repo } from "../repo.ts";

/** git writes a name with unusual characters in quotes, with C's escapes for its bytes. */
function unquote(name: string): string {
  if (!name.startsWith('"')) return name.replace(/\t$/, "");
  const bytes = name
    .replace(/^"|"\t?$/g, "")
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : code,
    );
  return Buffer.from(bytes, "latin1").toString();
}

/** By path, the first and last line of each hunk in the new version. */
function hunksIn(diff: string): Map<string, [first: number, last: number][]> {
  const files = diff.split(/^diff --git /m).map((file) => {
    const path = unquote(/^\+\+\+ (.*)$/m.exec(file)?.[1] ?? "").replace(/^b\//, "");
    const hunks = [...file.matchAll(/^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm)].map(
      ([, first, count = 1]): [number, number] => [Number(first), Number(first) + Number(count) - 1],
    );
    return [path, hunks] as const;
  });
  return new Map(files);
}

/** `mark` adds the notice's marker, by which no part of the review is taken for a person's words. */
export async function placeReview(
  repo: Repo,
  number: number,
  { commit, body, comments = [] }: NonNullable<Notice["review"]>,
  mark: (text: string) => string,
  signal: AbortSignal,
): Promise<NewReview> {
  // The diff is the newest commit's, so it says nothing of an earlier one's lines.
  const isNewest = (await repo.pull(number, signal)).head.sha === commit;
  const hunks = hunksIn((isNewest && comments.length > 0 && (await repo.diff(number, signal))) || "");
  const placed: NewReview["comments"] = [];
  const unplaced: LineComment[] = [];
  for (const comment of comments) {
    const { line, startLine = line } = comment;
    const path = comment.path.replace(/^\.\//, "");
    const fits = startLine <= line && hunks.get(path)?.some(([first, last]) => first <= startLine && line <= last);
    if (fits) placed.push({ path, line, ...(startLine < line && { startLine }), body: mark(lineCommentText(comment)) });
    else unplaced.push(comment);
  }
  const opening = isNewest
    ? body
    : `This is about ${commit.slice(0, 12)}, which is no longer the newest commit.\n\n${body}`;
  return { commit, body: mark(reviewText(opening, unplaced)), comments: placed };
}
