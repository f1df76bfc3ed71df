/** A pull request's diff. Past 300 files or 20,000 lines GitHub refuses to give it, and it is put together from the files. */
import { hasStatus, MAX_DIFF_BYTES } from "@superagent/forge";
import * as z from "zod";
import { pagePath } from "./client.ts";
import type { GitHubRepo } from "./repo.ts";

/** GitHub lists no more, so a list of this length may lack some. */
const MOST_FILES = 3000;

const fileShape = z.object({
  filename: z.string(),
  previous_filename: z.string().optional(),
  status: z.string(),
  changes: z.number(),
  /** Missing for a binary file, and for one with very many changes. */
  patch: z.string().optional(),
});
const filesShape = z.array(fileShape);

/** As git writes a name: if it has unusual characters, in quotes and with their bytes in octal. */
function quoted(name: string): string {
  const escaped = Buffer.from(name)
    .toString("latin1")
    .replace(/[^ -~]|["\\]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`);
  return escaped === name ? name : `"${escaped}"`;
}

function diffOfFile(file: z.infer<typeof fileShape>): string {
  const { filename, previous_filename: previous = filename, status, changes, patch } = file;
  const [from, to] = [quoted(`a/${previous}`), quoted(`b/${filename}`)];
  const lines = [`diff --git ${from} ${to}`];
  if (status === "added") lines.push("new file");
  if (status === "removed") lines.push("deleted file");
  if (previous !== filename) lines.push(`rename from ${quoted(previous)}`, `rename to ${quoted(filename)}`);
  if (patch) lines.push(`--- ${from}`, `+++ ${to}`, patch);
  else if (changes > 0) lines.push(`@@ GitHub leaves out this file's ${changes} changed lines @@`);
  return `${lines.join("\n")}\n`;
}

async function diffOfFiles(repo: GitHubRepo, number: number, signal: AbortSignal): Promise<string | null> {
  // These pages are large and seldom read twice, so they stay out of the client's cache.
  const readPage = (page: number, size?: number) =>
    repo.client.page(pagePath(repo.path(`/pulls/${number}/files`), page, size), filesShape, null, signal);
  if ((await readPage(MOST_FILES, 1))?.value.length) return null;
  let diff = "";
  for (let index = 1; ; index++) {
    const page = await readPage(index);
    diff += page?.value.map(diffOfFile).join("") ?? "";
    if (diff.length > MAX_DIFF_BYTES) return null;
    if (!page?.more) return diff;
  }
}

/** For `catch`: what GitHub answers where a diff is too large. */
function nullIfTooLarge(error: unknown): null {
  if (hasStatus(error, 406, 422)) return null;
  throw error;
}

/** Null where it is too large in either form. */
export async function readDiff(repo: GitHubRepo, number: number, signal: AbortSignal): Promise<string | null> {
  const headers = { accept: "application/vnd.github.diff" };
  const diff = await repo.getDiff(`/pulls/${number}`, headers, signal).catch(nullIfTooLarge);
  return diff ?? diffOfFiles(repo, number, signal).catch(nullIfTooLarge);
}
