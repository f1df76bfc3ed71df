import { RetryLater } from "@superagent/engine";
import { ForgeError, type Reply, type RestCall, RestClient, type RestOptions } from "@superagent/forge";
import type * as z from "zod";
import type { Budget } from "./budget.ts";

export const PAGE_SIZE = 100;
/** Replies are cached for conditional requests. The least recently used is dropped, and costs quota when next read. */
const MAX_CACHED_REPLIES = 5000;
const TOO_QUICKLY_MS = 15_000;

export interface ClientOptions extends RestOptions {
  /** `renew` is set after GitHub refused the last one. */
  token(renew: boolean): Promise<string>;
  /** How often a refused token is asked for again. */
  renewals: number;
  budget: Budget;
}

interface Call extends RestCall {
  /** A POST that changes nothing. */
  isRead?: boolean;
}

export interface Page<T> {
  value: T;
  etag: string | null;
  more: boolean;
}

/** Makes requests within a credential's budget. It retries nothing but a refused token, since the router's effects own retries. */
export class Client extends RestClient<ClientOptions> {
  readonly budget: Budget;
  readonly graphqlUrl: string;
  private readonly cache = new Map<string, Page<unknown>>();

  constructor(options: ClientOptions) {
    super("GitHub", options);
    this.budget = options.budget;
    this.graphqlUrl = `${options.apiUrl.replace(/\/v3$/, "")}/graphql`;
  }

  retryIn(ms: number, message: string): RetryLater {
    return new RetryLater(message, this.options.clock.now() + ms);
  }

  async call(path: string, call: Call, signal: AbortSignal): Promise<Reply> {
    let reply = await this.sendInBudget(path, call, false, signal);
    for (let left = this.options.renewals; reply.status === 401 && left > 0; left--)
      reply = await this.sendInBudget(path, call, true, signal);
    if (reply.status < 300 || reply.status === 304) return reply;

    const { reason, message } = this.readRefusal(path, call, reply);
    if (reply.status === 429 || (reply.status === 403 && /rate limit/i.test(reason ?? ""))) {
      this.budget.block(this.pauseMs(reply.headers));
      this.budget.throwIfBlocked();
    }
    if (reply.status === 422 && /too quickly/i.test(reason ?? "")) throw this.retryIn(TOO_QUICKLY_MS, message);
    // Only the body tells a lasting 403 or 422 from a passing one, so a reply that lost its body is tried again.
    throw reason === undefined && (reply.status === 403 || reply.status === 422)
      ? new Error(message)
      : new ForgeError(reply.status, message);
  }

  /** GitHub gives `Retry-After` in seconds, and a gateway before it may give a date. */
  private pauseMs(headers: Headers): number {
    const retryAfter = headers.get("retry-after") ?? "";
    const ms = /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - this.now();
    if (ms >= 0) return ms;
    // GitHub asks for a minute's pause when it names no time.
    return this.budget.quota?.remaining === 0 ? 1000 : 60_000;
  }

  private async sendInBudget(path: string, call: Call, renew: boolean, signal: AbortSignal): Promise<Reply> {
    const isRead = call.isRead ?? (call.method ?? "GET") === "GET";
    this.budget.throwIfBlocked();
    // A write has had its wait, in the pacer. Another, after it is on record, could outlast the time for which it is looked for.
    if (isRead) await this.budget.waitForRead(signal);
    this.budget.throwIfBlocked();
    const authorization = `Bearer ${await this.options.token(renew)}`;
    const reply = await this.send(path, call, { authorization, accept: "application/vnd.github.v3+json" }, signal);
    this.readQuota(reply.headers, isRead && reply.status !== 304);
    return reply;
  }

  private readQuota(headers: Headers, wasChargedRead: boolean): void {
    const [remaining, limit, reset] = ["remaining", "limit", "reset"].map((name) =>
      Number(headers.get(`x-ratelimit-${name}`) ?? NaN),
    );
    const resource = headers.get("x-ratelimit-resource") ?? "core";
    if (remaining === undefined || !limit || !reset || resource !== "core") return;
    this.budget.update({ remaining, limit, resetAt: this.toOwnTime(reset * 1000) }, wasChargedRead);
  }

  /** Null when the page has not changed since `etag`. */
  async page<T>(path: string, shape: z.ZodType<T>, etag: string | null, signal: AbortSignal): Promise<Page<T> | null> {
    const { status, headers, data } = await this.call(path, etag ? { headers: { "if-none-match": etag } } : {}, signal);
    if (status === 304) return null;
    return {
      value: this.parse(path, shape, data),
      etag: headers.get("etag"),
      more: /rel="next"/.test(headers.get("link") ?? ""),
    };
  }

  /** Costs no quota while the answer stays the same. */
  override async get<T>(path: string, shape: z.ZodType<T>, signal: AbortSignal): Promise<T> {
    return (await this.cachedPage(path, shape, signal)).value;
  }

  /** Every page from `first` to `last`. Each is conditional on its own ETag. */
  async list<T>(path: string, shape: z.ZodType<T[]>, signal: AbortSignal, first = 1, last = Infinity): Promise<T[]> {
    const items: T[] = [];
    for (let number = first; ; number++) {
      const { value, more } = await this.cachedPage(pagePath(path, number), shape, signal);
      items.push(...value);
      // A full page keeps its ETag when a next page begins, so its cached `more` may be out of date.
      if ((!more && value.length < PAGE_SIZE) || number >= last) return items;
    }
  }

  /** By address, the ETags of the cached replies whose address starts with `start` and contains `part`. */
  etagsOf(start: string, part: string): Record<string, string> {
    const etags: Record<string, string> = {};
    for (const [path, { etag }] of this.cache)
      if (etag && path.startsWith(start) && path.includes(part)) etags[path] = etag;
    return etags;
  }

  private async cachedPage<T>(path: string, shape: z.ZodType<T>, signal: AbortSignal): Promise<Page<T>> {
    const before = this.cache.get(path) as Page<T> | undefined;
    const page = (await this.page(path, shape, before?.etag ?? null, signal)) ?? before;
    if (!page) throw new Error(`GitHub answered 304 to a plain request for ${path}.`);
    this.cache.delete(path);
    this.cache.set(path, page);
    if (this.cache.size > MAX_CACHED_REPLIES) this.cache.delete(this.cache.keys().next().value ?? "");
    return page;
  }
}

export function pagePath(path: string, page: number, size = PAGE_SIZE): string {
  return `${path}${path.includes("?") ? "&" : "?"}per_page=${size}&page=${page}`;
}
