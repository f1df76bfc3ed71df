import { isDeepStrictEqual } from "node:util";
import type { Intake } from "@superagent/engine";
import * as z from "zod";
import type { GitHubRepo } from "../api/repo.ts";

const savedShape = z.object({ state: z.string(), etags: z.record(z.string(), z.string()) }).optional();

/**
 * The ETags of replies that have been dealt with, kept in the store for one kind of read of each followed pull request.
 * After a restart they show for free that there is nothing new, where reading each afresh would cost quota.
 */
export class SavedEtags {
  /** The pull requests that have been read since the start. The client's own cache serves them from then on. */
  private readonly read = new Set<number>();

  constructor(
    private readonly repo: GitHubRepo,
    private readonly kind: "checks" | "reviews",
  ) {}

  /** `state` is whatever else the outcome depended on. */
  async areCurrent(intake: Intake, number: number, state: string, signal: AbortSignal): Promise<boolean> {
    const saved = savedShape.parse(intake.position(this.key(number)) ?? undefined);
    if (this.read.has(number) || saved?.state !== state) return false;
    for (const [path, etag] of Object.entries(saved.etags)) {
      // If this fails, the read that follows says why.
      if ((await this.repo.client.page(path, z.unknown(), etag, signal).catch(() => true)) === null) continue;
      this.read.add(number);
      return false;
    }
    return true;
  }

  /** Saves those of the client's cached replies whose address contains `part`. */
  save(intake: Intake, number: number, state: string, part: string): void {
    const saved = { state, etags: this.repo.client.etagsOf(this.repo.path("/"), part) };
    const key = this.key(number);
    if (Object.keys(saved.etags).length === 0) return;
    this.read.add(number);
    if (!isDeepStrictEqual(saved, intake.position(key))) intake.commit([], { [key]: saved });
  }

  remove(intake: Intake, number: number): void {
    this.read.delete(number);
    if (intake.position(this.key(number))) intake.commit([], { [this.key(number)]: null });
  }

  private key(number: number): string {
    return `etags:${this.repo.id}#${number}:${this.kind}`;
  }
}
