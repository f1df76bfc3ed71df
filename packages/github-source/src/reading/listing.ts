import { hasStatus } from "@superagent/forge";
import type * as z from "zod";
import { PAGE_SIZE, pagePath } from "../api/client.ts";
import type { GitHubRepo } from "../api/repo.ts";

/** How far a listing may lag behind writes. Each read goes back this far past its position. */
export const OVERLAP_MS = 5 * 60_000;
/** A large repository's listing can time out at the full page size, and still answer at this one. */
const SMALL_PAGE_SIZE = 20;
const SMALL_PAGES_MS = 3_600_000;
/** A listing that is slow to fail would make every poll slow, so it is then left alone for a while. */
const SLOW_MS = 5000;
const REST_MS = 60_000;

export interface Scan<T> {
  changed: boolean;
  items: T[];
  /** The position to save with the items' facts. */
  position: number;
  /** Why the listing could not be read when it was last tried. */
  error?: unknown;
  /** Call it once they are saved. Until then the next scan gives the same items again. */
  accept(): void;
}

/**
 * A repository-wide listing, newest first, whose first page always has the same address and so costs nothing while it
 * is unchanged. The saved position trails one scan behind, so an item that is missed once, because pages shifted or came
 * back short, is still read.
 */
export class Listing<T> {
  private etag: string | null = null;
  private newest = 0;
  private smallPagesUntil = 0;
  private failure: { error: unknown; retryAt: number } | null = null;

  constructor(
    private readonly path: string,
    private readonly shape: z.ZodType<T[]>,
    private readonly timeOf: (item: T) => number,
  ) {}

  /** In place of a scan. */
  skip(position: number): Scan<T> {
    return { changed: false, items: [], position, error: this.failure?.error, accept() {} };
  }

  /** Gives a failure as the scan's `error`, so that the other listings go on. */
  async tryScan(repo: GitHubRepo, position: number, signal: AbortSignal): Promise<Scan<T>> {
    if (repo.now() < (this.failure?.retryAt ?? 0)) return this.skip(position);
    const began = repo.now();
    try {
      const scan = await this.scan(repo, position, signal);
      this.failure = null;
      return scan;
    } catch (error) {
      const wasSlow = repo.now() - began > SLOW_MS;
      this.failure = { error, retryAt: wasSlow ? repo.now() + REST_MS : 0 };
      return this.skip(position);
    }
  }

  async scan(repo: GitHubRepo, position: number, signal: AbortSignal): Promise<Scan<T>> {
    if (repo.now() < this.smallPagesUntil) return this.scanPages(repo, position, SMALL_PAGE_SIZE, signal);
    try {
      return await this.scanPages(repo, position, PAGE_SIZE, signal);
    } catch (error) {
      if (!hasStatus(error, 502, 504)) throw error;
      this.smallPagesUntil = repo.now() + SMALL_PAGES_MS;
      return this.scanPages(repo, position, SMALL_PAGE_SIZE, signal);
    }
  }

  private async scanPages(repo: GitHubRepo, position: number, size: number, signal: AbortSignal): Promise<Scan<T>> {
    const read = (number: number, etag: string | null) =>
      repo.client.page(pagePath(repo.path(this.path), number, size), this.shape, etag, signal);
    const next = Math.max(position, this.newest);
    let page = await read(1, this.etag);
    if (!page) return { changed: false, items: [], position: next, accept() {} };
    const { etag } = page;
    const items: T[] = [];
    let pages = 1;
    while (page) {
      const recent: T[] = page.value.filter((item) => this.timeOf(item) >= position - OVERLAP_MS);
      items.push(...recent);
      const needsNextPage: boolean = page.more && recent.length === page.value.length;
      page = needsNextPage ? await read(++pages, null) : null;
    }
    const newest = items.reduce((latest, item) => Math.max(latest, this.timeOf(item)), 0);
    const accept = (): void => {
      // The first page's ETag says nothing of the later ones, so those are read a second time.
      this.etag = pages > 1 && newest !== this.newest ? null : etag;
      this.newest = newest;
    };
    return { changed: true, items, position: next, accept };
  }
}
