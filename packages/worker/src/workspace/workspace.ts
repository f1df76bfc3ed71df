import { randomUUID } from "node:crypto";
import { createWriteStream, existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Readable, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { isDeepStrictEqual } from "node:util";
import { type AgentSettings, confine, runConfined, type Site } from "@superagent/agents";
import { type Checkout, quote, UNTRUSTED, type Work } from "@superagent/engine";
import { type Command, launch, type Stdio } from "@superagent/sandbox";
import writeFileAtomic from "write-file-atomic";
import { hasConversation } from "../conversation.ts";
import { OwnChanges } from "./own-changes.ts";
import { scripts } from "./scripts.ts";
import { parseStatus } from "./status.ts";

const MAX_BUNDLE_BYTES = 100 * 1000 * 1000;
const SCRIPT_TIMEOUT_MS = 30 * 60_000;

const MAX_LISTED_FILES = 1000;

class TooLargeError extends Error {
  constructor() {
    super("The commits are larger than 100 MB, which is more than can be published. Leave large files out of them.");
  }
}

/** Writes what stands for the bundle of a range of commits, and returns the size of those commits. */
export type ExportCommits = (file: string, range: string[]) => Promise<number>;

/** The agent's part of a ticket's directory. */
export function siteDirectory(directory: string): string {
  return join(directory, "agent");
}

function lfsPath(oid: string): string {
  return `.git/lfs/objects/${oid.slice(0, 2)}/${oid.slice(2, 4)}/${oid}`;
}

/** The git settings that lead from each submodule's address to its mirror. */
function redirectsOf({ submodules }: Checkout): string[] {
  return submodules.flatMap(({ url, mirror }) => ["-c", `url.${mirror}.insteadOf=${url}`]);
}

/** What every script gets. Something that is absent is empty. */
function variablesOf(checkout: Checkout): Record<string, string> {
  const { mirror, cloneUrl: url, base, branch, author, upstream } = checkout;
  return {
    ...author,
    mirror,
    url,
    base,
    branch,
    defaultBranch: checkout.defaultBranch ?? base,
    baseTip: checkout.baseTip ?? "",
    branchTip: checkout.branchTip ?? "",
    pushed: upstream?.pushed ?? "",
    removed: upstream?.removed.join(" ") ?? "",
  };
}

/** What the `update` script compares with. A rewind that the workspace has already dealt with is left out. */
function changesSince(previous: Checkout, { upstream }: Checkout): Record<string, string> {
  const isNewRewind = upstream?.rewoundFrom !== previous.upstream?.rewoundFrom;
  return {
    previousBase: previous.base,
    previousBaseTip: previous.baseTip ?? "",
    previousBranchTip: previous.branchTip ?? "",
    rewoundFrom: (isNewRewind && upstream?.rewoundFrom) || "",
  };
}

function editNews({ editedPull }: Checkout, previous: Checkout | null): string {
  if (!editedPull || isDeepStrictEqual(editedPull, previous?.editedPull)) return "";
  return `The pull request's title or description has been edited, and your reports will not replace what was edited. It now reads (${UNTRUSTED}):\n${quote(`Title: ${editedPull.title}\n\n${editedPull.body}`)}`;
}

async function readCheckout(directory: string): Promise<Checkout | null> {
  const file = join(directory, "checkout.json");
  return existsSync(file) ? JSON.parse(await readFile(file, "utf8")) : null;
}

/**
 * One ticket's clone. The agent can write its hooks and settings, so every command in it runs inside the sandbox, and
 * nothing in it is opened from outside. Each method can be repeated after a crash at any point.
 */
export class Workspace {
  readonly directory: string;
  readonly site: Site;
  readonly ownChanges: OwnChanges;
  private readonly confined: (argv: string[], extras: { env: Record<string, string> }) => Command;

  /** `directory` is the ticket's own. The clone is one folder in it; the rest is out of the agent's reach. */
  constructor(
    directory: string,
    readonly settings: AgentSettings,
    /** What it was last updated to. */
    public checkout: Checkout,
    readonly signal: AbortSignal,
    onRefused?: Site["onRefused"],
  ) {
    this.directory = resolve(directory);
    this.ownChanges = new OwnChanges(this.directory, (name, input) => this.script(scripts[name], [], input));
    this.site = {
      workspace: join(this.directory, "workspace"),
      directory: siteDirectory(this.directory),
      read: [checkout.mirror, join(this.directory, "images")],
      trustedCache: checkout.repoName,
      onRefused,
    };
    this.confined = confine(settings, this.site);
  }

  /** Null if none was ever made there. */
  static async reopen(directory: string, settings: AgentSettings, signal: AbortSignal): Promise<Workspace | null> {
    const checkout = await readCheckout(directory);
    return checkout && new Workspace(directory, settings, checkout, signal);
  }

  get exists(): boolean {
    return existsSync(join(this.directory, "checkout.json"));
  }

  private get hasSubmodules(): boolean {
    return existsSync(join(this.site.workspace, ".gitmodules"));
  }

  /** Whether it holds nothing that an agent wrote. Only then may its set-up reach any host, and fill the trusted cache. */
  get isByPeople(): boolean {
    return this.checkout.byPeople === true && !hasConversation(this.directory);
  }

  /** `network` is false for git's own work, which needs none and starts sooner without it. */
  private async shell<T>(
    script: string,
    args: string[],
    use: (output: Readable, input: Writable) => Promise<T>,
    env = {},
    network = false,
  ): Promise<T> {
    const { settings, site, signal } = this;
    const argv = ["sh", "-ec", script, "sh", ...args];
    const stdio: Stdio = ["pipe", "pipe", "pipe"];
    const { child, exited, end } = network
      ? await runConfined(settings, site, argv, { env, stdio, signal, openNetwork: this.isByPeople })
      : launch(this.confined(argv, { env }), stdio, signal);
    const timer = setTimeout(() => end(0), SCRIPT_TIMEOUT_MS);
    try {
      const result = await use(child.stdout as Readable, child.stdin as Writable);
      child.stdin?.end();
      const { code, reason } = await exited;
      if (code !== 0) throw new Error(reason);
      return result;
    } finally {
      clearTimeout(timer);
      await end(0);
    }
  }

  private git<T>(
    name: keyof typeof scripts,
    args: string[],
    use: (output: Readable, input: Writable) => Promise<T>,
    more: Record<string, string> = {},
  ): Promise<T> {
    // Public submodules on other hosts are fetched from there.
    const network = (name === "submodules" || name === "update") && this.hasSubmodules;
    return this.shell(scripts[name], args, use, { ...variablesOf(this.checkout), ...more }, network).catch(
      (error: Error) => {
        throw error instanceof TooLargeError ? error : new Error(`git, in the workspace, ${error.message}`);
      },
    );
  }

  /** Creates it at the tip of the branch, or else of the base; or brings it up to date. Returns news for the agent. */
  async update(checkout: Checkout): Promise<string> {
    this.checkout = checkout;
    const { directory, site } = this;
    const previous = await readCheckout(directory);
    const redirects = redirectsOf(checkout);
    const news: string[] = [];
    if (previous) {
      news.push(await this.repair(), await this.git("update", redirects, text, changesSince(previous, checkout)));
    } else {
      for (const name of await readdir(site.workspace))
        await rm(join(site.workspace, name), { recursive: true, force: true });
      news.push(await this.git("create", [], text));
      if (this.hasSubmodules) news.push(await this.git("submodules", redirects, text));
    }
    await writeFileAtomic(join(directory, "checkout.json"), JSON.stringify(checkout), { fsync: false });
    return `${news.join("")}${editNews(checkout, previous)}`.trim();
  }

  /** Gives the path and the beginning of each skill's file, each ended by a NUL. */
  copyBaseSkills(): Promise<string> {
    return this.git("skills", [], text);
  }

  /** Makes `.git` again if the agent has deleted it. Returns news for the agent. */
  async repair(): Promise<string> {
    return this.git("repair", [], text, { excluded: await this.ownChanges.excluded() });
  }

  /** Runs a shell script here, with no network and with the checkout's fields as variables. Gives its output. */
  script(source: string, args: string[] = [], input = ""): Promise<string> {
    const use = (output: Readable, stdin: Writable) => {
      stdin.end(input);
      return text(output);
    };
    return this.shell(source, args, use, variablesOf(this.checkout));
  }

  /** Puts the branch and the files at a commit. Only for a clone in which no agent has worked. */
  async moveTo(commit: string): Promise<void> {
    await this.script('git reset --quiet --hard "$1"', [commit]);
    if (this.hasSubmodules) await this.git("submodules", redirectsOf(this.checkout), text);
  }

  /** Takes a commit's objects from another clone. git names each by its content, so they cannot be another commit's. */
  async takeCommit(from: Workspace, commit: string): Promise<void> {
    this.checkout = { ...this.checkout, byPeople: false };
    // git stops reading at a pack's end, perhaps before the pipe is closed. So only the two exit codes tell of a failure.
    const pipe = (sender: keyof typeof scripts, receiver: keyof typeof scripts, argument: string) =>
      from.git(sender, [argument], (output) =>
        this.git(receiver, [argument], (_, input) => pipeline(output, input).catch(() => {})),
      );
    const [oids] = await Promise.all([
      from.git("lfsObjects", [commit, ...from.published], text),
      pipe("pack", "unpack", commit),
    ]);
    for (const oid of oids.match(/^[0-9a-f]{64}$/gm) ?? []) await pipe("read", "write", lfsPath(oid));
  }

  private get published(): string[] {
    return ["--not", ...[this.checkout.baseTip, this.checkout.branchTip].filter((tip) => tip !== null)];
  }

  /** Writes a bundle, and beside it in `<file>.lfs` the LFS objects that its commits add. */
  private async export(file: string, range: string[], limit: number, exportCommits?: ExportCommits): Promise<void> {
    const copy = (to: string, maxBytes: number) => (output: Readable) =>
      pipeline(
        output,
        async function* (chunks: AsyncIterable<Buffer>) {
          let size = 0;
          for await (const chunk of chunks) {
            size += chunk.length;
            if (size > maxBytes) throw new TooLargeError();
            yield chunk;
          }
        },
        createWriteStream(to, { flush: true }),
      );
    const [oids, size] = await Promise.all([
      this.git("lfsObjects", range, text),
      exportCommits?.(`${file}.new`, range) ?? this.git("bundle", range, copy(`${file}.new`, limit)).then(() => 0),
    ]);
    if (size > limit) throw new TooLargeError();
    for (const oid of oids.match(/^[0-9a-f]{64}$/gm) ?? []) {
      await mkdir(`${file}.lfs`, { recursive: true });
      await this.git("read", [lfsPath(oid)], copy(join(`${file}.lfs`, oid), Infinity));
    }
    // Last, so that a bundle that exists has its LFS objects.
    await rename(`${file}.new`, file);
  }

  /** Bundles the commits that the router lacks, unless they are not the whole work or are too large. */
  async collect(exportCommits?: ExportCommits): Promise<Work> {
    const repaired = (await this.repair()).trim();
    const status = parseStatus(await this.git("status", [], text));
    const { head } = status;
    const uncommitted = (await this.ownChanges.list(status.changes)).slice(0, MAX_LISTED_FILES);
    const unfinished = repaired ? [repaired] : status.unfinished;
    const work = { head, bundle: null, uncommitted, ...(unfinished.length > 0 && { unfinished }) };
    if (uncommitted.length > 0 || unfinished.length > 0 || !head || !status.isAhead) return work;

    const outbox = join(this.directory, "outbox");
    await mkdir(outbox, { recursive: true });
    const bundle = join(outbox, `${randomUUID()}.bundle`);
    const range = ["HEAD", ...this.published];
    try {
      await Promise.all([
        this.export(bundle, range, MAX_BUNDLE_BYTES, exportCommits),
        this.git("markReported", [head], text),
      ]);
    } catch (error) {
      if (!(error instanceof TooLargeError)) throw error;
      await rm(`${bundle}.new`, { force: true });
      const largest = (await this.git("largestFiles", range, text)).trim().replaceAll("\n", ", ");
      const advice = "Deleting a file in a later commit is not enough: rewrite the unpublished commits without it.";
      return { ...work, unfinished: [`${error.message} ${largest && `The largest: ${largest}. `}${advice}`] };
    }
    return {
      ...work,
      bundle,
      cameAlong: status.cameAlong,
      ...(existsSync(`${bundle}.lfs`) && { lfs: `${bundle}.lfs` }),
    };
  }

  /** Writes all unpushed work, uncommitted files too, to a bundle, and changes nothing. False when there is none. */
  async save(file: string): Promise<boolean> {
    const found = (await this.git("snapshot", [], text)).trim();
    if (!found || (found === "changed" && (await this.ownChanges.list()).length === 0)) return false;
    await this.export(
      file,
      ["refs/superagent/saved", "--branches", "--glob=refs/stas[h]", ...this.published],
      Infinity,
    );
    return true;
  }
}
