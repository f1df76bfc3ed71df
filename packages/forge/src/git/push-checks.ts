/** What is checked of an agent's commits before they are pushed (S-25, S-32). */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { secretForms } from "@superagent/engine";
import { type GitContext, git } from "./run.ts";

async function containsAny(stream: AsyncIterable<Buffer>, needles: Buffer[]): Promise<boolean> {
  const overlap = Math.max(...needles.map(({ length }) => length));
  let tail: Buffer = Buffer.alloc(0);
  for await (const chunk of stream) {
    const window = Buffer.concat([tail, chunk]);
    if (needles.some((needle) => window.includes(needle))) return true;
    tail = window.subarray(-overlap);
  }
  return false;
}

/** Reads every new object (messages, file names and contents, also those that a later commit removes) and LFS file. */
export async function containsSecret(
  repository: GitContext,
  range: string[],
  lfsFiles: string[],
  secrets: Iterable<string>,
): Promise<boolean> {
  const needles = secretForms(secrets).map((form) => Buffer.from(form));
  if (needles.length === 0) return false;
  for (const file of lfsFiles) if (await containsAny(createReadStream(file), needles)) return true;

  const objects = await git(repository, "rev-list", "--objects", "--no-object-names", ...range);
  const reader = spawn("git", ["--git-dir", repository.directory, "cat-file", "--batch"], {
    env: repository.env,
    stdio: ["pipe", "pipe", "ignore"],
  });
  const closed = once(reader, "close");
  reader.stdin.on("error", () => {}).end(`${objects}\n`);
  if (await containsAny(reader.stdout, needles)) return true;
  const [code] = await closed;
  if (code !== 0) throw new Error(`git cat-file failed with code ${code}.`);
  return false;
}

/**
 * The changed files that define CI. A parent of a CI folder counts too, since it could be made a symbolic link. A merge
 * counts only for what it changes beyond its parents, so merging the base is always allowed.
 */
export async function changedWorkflows(repository: GitContext, range: string[], ciPaths: string[]): Promise<string[]> {
  const log = await git(repository, "log", "--format=", "--name-only", "-z", "-c", "--root", "--no-renames", ...range);
  const names = new Set(log.split("\0").map((name) => name.replace(/^\n+/, "")));
  const isWithin = (path: string, folder: string) => `${path}/`.toLowerCase().startsWith(`${folder}/`.toLowerCase());
  return [...names].filter((name) => ciPaths.some((folder) => isWithin(name, folder) || isWithin(folder, name)));
}
