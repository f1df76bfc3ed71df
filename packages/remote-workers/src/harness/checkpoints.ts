import { createWriteStream, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Checkout, type Logger, messageOf, type Work } from "@superagent/engine";
import { conversationPaths, siteDirectory, type WorkerSetup, type Workspace } from "@superagent/worker";
import { type BlobRef, type Checkpoint, checkpointSchema, MAX_WORK_BYTES, publishedTips } from "../checkpoint.ts";
import { type Git, gitIn } from "../git.ts";
import { type Clone, captureWork } from "./capture-work.ts";
import { captureConversation, restoreConversation } from "./conversation-files.ts";
import { restoreWork } from "./restore-work.ts";
import { type Transfer, uploadOf } from "./transfer.ts";

const MAX_NAMED = 20;
/** Saved with the conversation. Without `setup-changes.json`, what `PREPARE` changed would come back as the agent's. */
const OWN_FILES = ["read", "images", "setup-changes.json", "agent/sessions", "agent/acp-session.json"];

interface CheckpointsOptions {
  home: string;
  /** The ticket's own directory. */
  directory: string;
  agent: WorkerSetup["agent"];
  transfer: Transfer;
  /** Undefined until the workspace is ready. Nothing is saved before that. */
  checkout(): Checkout | undefined;
  logger: Logger;
}

function shortened(omitted: string[]): string[] {
  const named = omitted.slice(0, MAX_NAMED).map((text) => text.slice(0, 300));
  return omitted.length > MAX_NAMED ? [...named, `${omitted.length - MAX_NAMED} more`] : named;
}

/** The worker's side of its checkpoints: restoring the last, and saving the next. The caller runs one method at a time. */
export class Checkpoints {
  /** Whether the router must confirm even an unchanged checkpoint. One that was restored from a backup may lack it. */
  mustConfirm = false;
  /** The checkpoint that the router has, as far as this worker knows. */
  private last: Checkpoint | null = null;
  /** The last checkpoint's work is not in this workspace, so the router must set it aside before taking the next. */
  private keepLast = false;
  private readonly path: string;
  private readonly scratch: string;
  private readonly git: Git;

  constructor(private readonly options: CheckpointsOptions) {
    this.path = join(options.directory, "workspace");
    this.scratch = join(options.home, "checkpoint");
    mkdirSync(this.scratch, { recursive: true });
    // A worker on another machine has no sandbox, so git runs directly.
    this.git = gitIn(this.path, { ...options.agent.env, GIT_DIR: ".git", GIT_OPTIONAL_LOCKS: "0" });
  }

  private cloneAt(checkout: Checkout): Clone {
    return { git: this.git, path: this.path, scratch: this.scratch, checkout };
  }

  private hasTips(checkout: Checkout): Promise<boolean> {
    const git = gitIn(checkout.mirror, this.options.agent.env);
    return git(["rev-list", "--quiet", "--no-walk", "--stdin"], { input: publishedTips(checkout) }).then(
      () => true,
      () => false,
    );
  }

  /** Fetches the checkpoint from the router, and restores the conversation. */
  async download(blob: BlobRef): Promise<void> {
    const { transfer, home, logger } = this.options;
    const file = join(this.scratch, "checkpoint.json");
    await transfer.download([blob], file);
    this.last = checkpointSchema.parse(JSON.parse(readFileSync(file, "utf8")));
    const { work, files } = this.last;
    await restoreConversation(home, files, transfer);
    for (const one of [...(work?.packs ?? []), ...(work?.lfs ?? [])])
      await transfer.download([one], join(this.scratch, one.id));
    logger.info("checkpoint.fetched", { packs: work?.packs.length ?? 0, files: Object.keys(files).length });
  }

  /**
   * Creates the workspace as the last worker had it, at the tips that it had. The update that follows then treats what
   * has happened since as it would for a worker that had stayed. Returns news for the agent.
   */
  async restore(
    workspace: Workspace,
    checkout: Checkout,
    fetch: (checkout: Checkout) => Promise<unknown>,
  ): Promise<string> {
    if (!this.last) return "";
    const { work, savedAt, omitted } = this.last;
    const news = ["You are on a new machine. Files that git ignores, such as installed dependencies, are gone."];
    try {
      if (work) {
        const then = { ...(work.checkout ?? checkout), mirror: checkout.mirror, cloneUrl: checkout.cloneUrl };
        // A force-push may have taken the old tips off their branches.
        if (!(await this.hasTips(then))) await fetch(then).catch(() => {});
        const hasTips = await this.hasTips(then);
        const start = hasTips ? then : checkout;
        await workspace.update(start);
        if (hasTips || work.packs.length > 0) await restoreWork(this.cloneAt(start), work, this.scratch);
      }
      const time = savedAt === null ? "last" : `at ${new Date(savedAt).toISOString()}`;
      news.push(
        `Commits, branches, stashes and uncommitted files are as they were saved ${time}. Later changes are gone, and so is any merge or rebase that was under way: check with git status and git log.`,
      );
      if (omitted.length > 0) news.push(`These could not be saved, and are gone: ${omitted.join("; ")}.`);
    } catch (error) {
      this.options.logger.warn("checkpoint.unrestored", { error: messageOf(error) });
      this.last = { ...this.last, work: null };
      this.keepLast = true;
      news.push(`Your unpublished work could not be restored (${messageOf(error)}), so it must be done again.`);
    }
    return news.join(" ");
  }

  /** Changes whenever the agent commits, stashes or switches branches. */
  refsFingerprint(): Promise<string> {
    return this.git(["rev-parse", "HEAD", "--branches", "--glob=refs/stas[h]"]).catch(() => "");
  }

  /** Resolves once the router has stored all that fits. Returns what is newly left out. */
  async save(): Promise<string[]> {
    const { last } = this;
    const checkout = this.options.checkout();
    if (!checkout) return [];
    // A router that was restored from a backup may lack what the last checkpoint named, so the second try sends all.
    const saved = await this.send(checkout, last).catch(() => this.send(checkout, null));
    return saved.omitted.filter((text) => !last?.omitted.includes(text));
  }

  private async send(checkout: Checkout, last: Checkpoint | null): Promise<Checkpoint> {
    const { home, directory, agent, transfer, logger } = this.options;
    const site = { directory: siteDirectory(directory) };
    const own = OWN_FILES.map((name) => join(directory, name));
    // The conversation is read first, so that it never tells of work that the checkpoint lacks.
    const conversation = captureConversation(home, [...own, ...conversationPaths(agent, site)], last?.files ?? {});
    const captured = existsSync(join(this.path, ".git"))
      ? await captureWork(this.cloneAt(checkout), last?.work ?? null)
      : { work: this.last?.work ?? null, uploads: [], omitted: [] };
    const omitted = shortened([...conversation.omitted, ...captured.omitted]);
    const checkpoint: Checkpoint = {
      version: 2,
      savedAt: null,
      work: captured.work,
      files: conversation.files,
      omitted,
    };
    if (last && !this.mustConfirm && isDeepStrictEqual(checkpoint, { ...last, savedAt: null })) return last;

    const sentBefore = transfer.sentBytes;
    const began = performance.now();
    const document = uploadOf(Buffer.from(JSON.stringify(checkpoint)));
    for (const upload of [...captured.uploads, ...conversation.uploads, document]) await transfer.upload(upload);
    await transfer.call({ op: "commit", id: document.id, keepLast: this.keepLast });
    rmSync(join(this.scratch, "pack"), { force: true });
    this.last = checkpoint;
    this.keepLast = false;
    const cost = { bytes: transfer.sentBytes - sentBefore, ms: Math.round(performance.now() - began) };
    logger.info("checkpoint.saved", { head: checkpoint.work?.head, ...cost, omitted: omitted.length || undefined });
    return checkpoint;
  }

  /** In place of a result's bundle: lists its objects, which the checkpoint will hold. Returns their size. */
  async listObjects(file: string, range: string[]): Promise<number> {
    const args = ["rev-list", "--objects", "--boundary", "--no-object-names", ...range, "--"];
    await this.git(args, { output: createWriteStream(file) });
    return Number(await this.git(["rev-list", "--objects", "--disk-usage", ...range, "--"]));
  }

  /** Has the router make the bundle that `listObjects` described, from the checkpoint just saved. */
  async handOver(work: Work): Promise<Work> {
    const { transfer } = this.options;
    const { bundle, head, lfs: directory } = work;
    if (!bundle || !head) return work;
    if (this.last?.work?.head !== head) throw new Error("HEAD has moved since the report");
    const list = uploadOf(bundle);
    const lfs = directory ? readdirSync(directory).map((name) => uploadOf(join(directory, name))) : [];
    const unsent = lfs.filter(({ id }) => !this.last?.work?.lfs.some((object) => object.id === id));
    if (lfs.reduce((sum, { size }) => sum + size, 0) > MAX_WORK_BYTES)
      throw new Error("their LFS objects are larger than 100 MB, which is more than a remote worker can send");
    for (const upload of [...unsent, list]) await transfer.upload(upload);
    await transfer.call({ op: "bundle", id: list.id, head, lfs: lfs.map(({ id }) => id) });
    for (const path of [bundle, `${bundle}.lfs`]) rmSync(path, { recursive: true, force: true });
    return { ...work, bundle: list.id, lfs: undefined };
  }
}
