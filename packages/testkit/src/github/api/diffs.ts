/** A pull request's diff, whole or file by file. */
import { links, NO_SHA } from "./json.ts";
import { type Answer, type Context, found, itemAt, paged, Refusal } from "./route.ts";

const LIMITS = { files: 300, lines: 20_000, listed: 3000 };

export function diffOf(context: Context, number: string): string {
  const { git } = context.repo;
  const { forkDiff, head, base, lastSha, mergedAt } = found(itemAt(context, number).pull);
  // The base has a merged pull request's commits, so its diff is taken against the base before the last merge.
  return forkDiff ?? git.diff?.(git.tip(head) ?? lastSha ?? head, mergedAt ? `${base}^` : base) ?? "";
}

const filesIn = (diff: string): string[] => diff.split(/^diff --git /m).slice(1);

export function wholeDiff(context: Context, number: string): Answer {
  const diff = diffOf(context, number);
  const sizes = { files: filesIn(diff).length, lines: diff.split("\n").length };
  for (const what of ["files", "lines"] as const) {
    if (sizes[what] > LIMITS[what])
      throw new Refusal(406, `Sorry, the diff exceeded the maximum number of ${what} (${LIMITS[what]})`);
  }
  return { body: diff };
}

/** It knows neither renames nor names that git quotes. */
export function listFiles(context: Context, number: string): Answer {
  return paged(context, filesIn(diffOf(context, number)).slice(0, LIMITS.listed), (file) => {
    const patch = /^@@ .*/ms.exec(file)?.[0].replace(/\n$/, "");
    const [additions = 0, deletions = 0] = [/^\+/gm, /^-/gm].map((sign) => patch?.match(sign)?.length ?? 0);
    return {
      ...links(context.site.url, "blob raw contents"),
      sha: NO_SHA,
      filename: / b\/(.*)/.exec(file)?.[1],
      status: /^new file/m.test(file) ? "added" : /^deleted file/m.test(file) ? "removed" : "modified",
      ...{ additions, deletions, changes: additions + deletions, patch },
    };
  });
}
