import { Octokit } from "@octokit/core";
import { type Clock, RetryLater, SetupError } from "@superagent/engine";
import { explainUnreachable, ForgeError, type RestCall, replyParser, withTimeLimit } from "@superagent/forge";
import * as z from "zod";
import type { Budget } from "./budget.ts";

export const PAGE_SIZE = 100;
/** Replies are cached for conditional requests. The least recently used is dropped, and costs quota when next read. */
const MAX_CACHED_REPLIES = 5000;
const TOO_QUICKLY_MS = 15_000;

export interface ClientOptions {
  apiUrl: string;
  /** `renew` is set after GitHub refused the last one. */
  token(renew: boolean): Promise<string>;
  /** How to mend a token that GitHub refuses. */
  tokenFix: string;
  /** How often a refused token is asked for again. */
  renewals: number;
  budget: Budget;
  clock: Clock;
  fetch?: typeof fetch;
}

interface Reply {
  status: number;
  headers: Record<string, string | number | undefined>;
  data: unknown;
}

export interface Call extends RestCall {
  /** A POST that changes nothing. */
  isRead?: boolean;
  headers?: Record<string, string>;
  /** Leaves the body as a stream. */
  stream?: boolean;
}

export interface Page<T> {
  value: T;
  etag: string | null;
  more: boolean;
}

const failureShape = z.object({
  status: z.number(),
  response: z.object({ headers: z.record(z.string(), z.string()), data: z.unknown() }),
});

/** Makes requests within a credential's budget. It retries nothing but a refused token, since the router's effects own retries. */
export class Client {
  readonly budget: Budget;
  readonly graphqlUrl: string;
  private readonly octokit: Octokit;
  private readonly cache = new Map<string, Page<unknown>>();
  private clockOffset = 0;

  constructor(private readonly options: ClientOptions) {
    this.budget = options.budget;
    this.graphqlUrl = `${options.apiUrl.replace(/\/v3$/, "")}/graphql`;
    const discard = () => {};
    const log = { debug: discard, info: discard, warn: discard, error: discard };
    this.octokit = new Octokit({
      baseUrl: options.apiUrl,
      userAgent: "superagent",
      log,
      request: { fetch: options.fetch },
    });
  }

  /** The time by GitHub's clock, at most a second behind. */
  now(): number {
    return this.options.clock.now() + this.clockOffset;
  }

  retryIn(ms: number, message: string): RetryLater {
    return new RetryLater(message, this.options.clock.now() + ms);
  }

  /** For what is outside the API, and so outside the budget. */
  fetch(url: string, init: RequestInit): Promise<Response> {
    return (this.options.fetch ?? fetch)(url, init);
  }

  async call(path: string, call: Call, signal: AbortSignal): Promise<Reply> {
    let reply = await this.send(path, call, false, signal);
    for (let left = this.options.renewals; reply.status === 401 && left > 0; left--)
      reply = await this.send(path, call, true, signal);
    if (reply.status < 300 || reply.status === 304) return reply;

    const details = z.object({ message: z.string(), errors: z.unknown().optional() }).safeParse(reply.data).data;
    const reason = details
      ? `${details.message}${details.errors ? ` ${JSON.stringify(details.errors)}` : ""}`
      : "no reason given";
    if (reply.status === 401) throw new SetupError(`GitHub refused the token (${reason}).`, this.options.tokenFix);
    if (reply.status === 429 || (reply.status === 403 && /rate limit/i.test(reason))) {
      // GitHub asks for a minute's pause when it names no time.
      this.budget.block(Number(reply.headers["retry-after"] ?? (this.budget.quota?.remaining === 0 ? 1 : 60)) * 1000);
      this.budget.throwIfBlocked();
    }
    const request = `${call.method ?? "GET"} ${path.split("?")[0]}`;
    const message = `GitHub answered ${reply.status} to ${request}: ${reason}`;
    if (reply.status === 422 && /too quickly/i.test(reason)) throw this.retryIn(TOO_QUICKLY_MS, message);
    // Only the body tells a lasting 403 or 422 from a passing one, so a reply that lost its body is tried again.
    throw !details && (reply.status === 403 || reply.status === 422)
      ? new Error(message)
      : new ForgeError(reply.status, message);
  }

  private async send(path: string, call: Call, renew: boolean, signal: AbortSignal): Promise<Reply> {
    const isRead = call.isRead ?? (call.method ?? "GET") === "GET";
    this.budget.throwIfBlocked();
    // A write has had its wait, in the pacer. Another, after it is on record, could outlast the time for which it is looked for.
    if (isRead) await this.budget.waitForRead(signal);
    this.budget.throwIfBlocked();
    const token = await this.options.token(renew);
    const request = (limited: AbortSignal): Promise<Reply> =>
      this.octokit
        .request({
          method: call.method ?? "GET",
          url: path,
          data: call.body,
          headers: { authorization: `Bearer ${token}`, ...call.headers },
          request: {
            signal: limited,
            redirect: call.follow ? "follow" : "manual",
            parseSuccessResponseBody: !call.stream,
          },
        })
        .catch((error: unknown) => {
          const { data: failure } = failureShape.safeParse(error);
          if (failure) return { status: failure.status, ...failure.response };
          throw new Error(`Cannot reach GitHub at ${this.options.apiUrl}: ${explainUnreachable(error)}`);
        });
    const reply = await withTimeLimit(signal, request, call.stream);
    this.readClockAndQuota(reply.headers, isRead && reply.status !== 304);
    return reply;
  }

  private readClockAndQuota(headers: Reply["headers"], wasChargedRead: boolean): void {
    const date = Date.parse(String(headers.date));
    if (date) this.clockOffset = date - this.options.clock.now();
    const [remaining, limit, reset] = ["remaining", "limit", "reset"].map((name) =>
      Number(headers[`x-ratelimit-${name}`]),
    );
    if (remaining === undefined || !limit || !reset || (headers["x-ratelimit-resource"] ?? "core") !== "core") return;
    this.budget.update({ remaining, limit, resetAt: reset * 1000 - this.clockOffset }, wasChargedRead);
  }

  /** Null when the page has not changed since `etag`. */
  async page<T>(path: string, shape: z.ZodType<T>, etag: string | null, signal: AbortSignal): Promise<Page<T> | null> {
    const { status, headers, data } = await this.call(path, etag ? { headers: { "if-none-match": etag } } : {}, signal);
    if (status === 304) return null;
    return {
      value: parseReply(path, shape, data),
      etag: headers.etag?.toString() ?? null,
      more: /rel="next"/.test(`${headers.link}`),
    };
  }

  /** Costs no quota while the answer stays the same. */
  async get<T>(path: string, shape: z.ZodType<T>, signal: AbortSignal): Promise<T> {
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

export const parseReply = replyParser("GitHub");
