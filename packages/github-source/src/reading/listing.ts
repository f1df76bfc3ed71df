import type * as z from "zod";
import { type Client, pagePath } from "../api/client.ts";

/** How far a listing may lag behind writes. Each read goes back this far past its position. */
export const OVERLAP_MS = 5 * 60_000;

export interface Scan<T> {
  changed: boolean;
  items: T[];
  /** The position to save with the items' facts. */
  position: number;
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

  constructor(
    private readonly shape: z.ZodType<T[]>,
    private readonly timeOf: (item: T) => number,
  ) {}

  async scan(client: Client, path: string, position: number, signal: AbortSignal): Promise<Scan<T>> {
    const next = Math.max(position, this.newest);
    let page = await client.page(pagePath(path, 1), this.shape, this.etag, signal);
    if (!page) return { changed: false, items: [], position: next, accept() {} };
    const { etag } = page;
    const items: T[] = [];
    let pages = 1;
    while (page) {
      const recent: T[] = page.value.filter((item) => this.timeOf(item) >= position - OVERLAP_MS);
      items.push(...recent);
      const needsNextPage: boolean = page.more && recent.length === page.value.length;
      page = needsNextPage ? await client.page(pagePath(path, ++pages), this.shape, null, signal) : null;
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
