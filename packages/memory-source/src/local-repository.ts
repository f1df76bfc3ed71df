import { execFile } from "node:child_process";
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { messageOf, SetupError, type Source } from "@superagent/engine";
import { createMirrors, digestOf, type Remote } from "@superagent/forge";

export interface LocalRepositoryOptions {
  /** A git repository on this machine. Each ticket's commits land on a new branch of it, and its files are not touched. */
  path: string;
  /** Where its mirror is kept. */
  directory: string;
  /** git gets `PATH` from it. */
  env: Record<string, string | undefined>;
  /** No commit that holds one of these is pushed. */
  secrets?: () => Iterable<string>;
}

/** Where the commits come from and go to. A forge's source has all of it, and also has pull requests. */
export type Publisher = Pick<Source, "checkout" | "publish"> & Required<Pick<Source, "repository">> & Partial<Source>;

export function localRepository({
  path: given,
  directory,
  env,
  secrets = () => [],
}: LocalRepositoryOptions): Publisher {
  const path = resolve(given);
  const named = { repo: `local-${digestOf(path)}`, repoName: basename(path) };
  const forge = { name: "The repository", ciPaths: [] };
  const mirrors = createMirrors({ forge, directory, env, secrets, token: async () => "", allowWorkflows: true });

  async function remote(): Promise<Remote> {
    const head = await promisify(execFile)("git", ["-C", path, "symbolic-ref", "--short", "HEAD"], { env }).catch(
      (error: unknown) => {
        throw new SetupError(
          `${path} has no branch to start from (${messageOf(error).trim()}).`,
          "Check a branch out there.",
        );
      },
    );
    return {
      id: named.repo,
      name: named.repoName,
      cloneUrl: pathToFileURL(path).href,
      defaultBranch: head.stdout.trim(),
    };
  }

  return {
    repository: () => remote().then(() => named),
    async checkout(ticket, signal) {
      const author = { name: "superagent", email: "superagent@localhost" };
      return { ...(await mirrors.fetch(await remote(), ticket, signal)), author };
    },
    settingsTexts: async (_, at, signal) =>
      (await mirrors.settingsTexts?.(await remote(), at, signal)) ?? { text: null },
    async publish({ ticket: { base, branch, upstream }, work, findOnly, failing, saveUpstream: save }, signal) {
      if (!work || findOnly) return { kind: "published", pushed: false, pull: null };
      if (failing) return { kind: "withheld", reason: "this repository has no drafts" };
      const result = await mirrors.push(await remote(), { base, branch, upstream, save }, work, signal);
      return result.kind === "refused" ? result : { kind: "published", pushed: result.pushed, pull: null };
    },
  };
}
