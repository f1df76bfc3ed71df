/** Who can write to a repository, found out without a charged request for each comment by a stranger. */
import { hasStatus } from "@superagent/forge";
import * as z from "zod";
import { PAGE_SIZE } from "./client.ts";
import type { GitHubRepo } from "./repo.ts";

const STRANGER_MS = 6 * 3_600_000;
const MAX_STRANGERS = 10_000;
/** A listing that GitHub refuses, or that is longer than this, is not asked for again for a while. */
const MAX_PAGES = 3;
const RETRY_LISTING_MS = 10 * 60_000;

const collaboratorsShape = z.array(
  z.object({ login: z.string(), permissions: z.object({ push: z.boolean() }).optional() }),
);

/**
 * Only GitHub's answer about a login decides that it can write, or that it cannot, since the listing of collaborators can
 * lack members whom the token cannot see. The listing, which is free while unchanged, shows that a "no" still holds.
 */
export class Writers {
  /** When each was last told "no", oldest first. */
  private readonly strangers = new Map<string, number>();
  private listingUnusableUntil = 0;

  constructor(private readonly repo: GitHubRepo) {}

  async has(login: string, signal: AbortSignal): Promise<boolean> {
    const { strangers, repo } = this;
    const isKnownStranger = repo.now() - (strangers.get(login) ?? -Infinity) < STRANGER_MS;
    if (isKnownStranger && (await this.isUnlisted(login, signal))) return false;
    const canWrite = await this.ask(login, signal);
    strangers.delete(login);
    if (!canWrite) strangers.set(login, repo.now());
    if (strangers.size > MAX_STRANGERS) strangers.delete(strangers.keys().next().value ?? "");
    return canWrite;
  }

  /** False too when the listing cannot be had. */
  private async isUnlisted(login: string, signal: AbortSignal): Promise<boolean> {
    const { repo } = this;
    if (repo.now() < this.listingUnusableUntil) return false;
    const listed = await repo.client
      .list(repo.path("/collaborators"), collaboratorsShape, signal, 1, MAX_PAGES)
      .catch(() => null);
    if (listed && listed.length < MAX_PAGES * PAGE_SIZE)
      return !listed.some((one) => one.login === login && one.permissions?.push !== false);
    this.listingUnusableUntil = repo.now() + RETRY_LISTING_MS;
    return false;
  }

  private async ask(login: string, signal: AbortSignal): Promise<boolean> {
    const { repo } = this;
    try {
      return await repo.retryIfRenamed(() => repo.hasWritePermission(login, signal), signal);
    } catch (error) {
      // `retryIfRenamed` has seen that the repository can still be read, so this 404 means "no such user".
      if (hasStatus(error, 404)) return false;
      throw error;
    }
  }
}
