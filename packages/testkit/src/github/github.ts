import { createHash } from "node:crypto";
import { profileJson } from "./api/accounts.ts";
import { actionRoutes } from "./api/actions.ts";
import { Attachments } from "./api/attachments.ts";
import { checkRoutes } from "./api/checks.ts";
import { commentRoutes } from "./api/comments.ts";
import { answerQuery } from "./api/graphql.ts";
import { issueRoutes } from "./api/issues.ts";
import type { Site } from "./api/json.ts";
import { pullRoutes } from "./api/pulls.ts";
import { repositoryRoutes } from "./api/repositories.ts";
import { reviewRoutes } from "./api/reviews.ts";
import { type Answer, found, Refusal } from "./api/route.ts";
import { allows, Credentials, type Grant, notAccessible, type Rights } from "./credentials.ts";
import type { Branches } from "./records.ts";
import { Repository, type RepositoryOptions } from "./repository.ts";
import { SecondaryLimits, secondaryRefusal } from "./secondary-limits.ts";

const HOUR_MS = 3_600_000;

export interface Fault {
  /** Tested against `METHOD /path?query`. */
  match?: RegExp;
  /** `before` refuses; `after` fails once the request has taken effect; `cut` loses the end of the reply. */
  how?: "before" | "after" | "cut";
  /** With 200, it is an error as GraphQL gives one. */
  status?: number;
  message?: string;
  retryAfter?: number;
  /** How many requests it hits; all, by default, until it is removed. */
  times?: number;
}

export interface Exchange {
  at: number;
  method: string;
  path: string;
  status: number;
  /** It cost quota: a request, or a GraphQL point. */
  charged: boolean;
  input: unknown;
  output: unknown;
}

export interface ApiRequest {
  method: string;
  url: URL;
  headers: Record<string, string | string[] | undefined>;
  body: string;
}

export interface ApiReply {
  status: number;
  headers: Record<string, string>;
  body: string | Buffer;
  cut?: boolean;
}

/** The first that fits is taken, so `/issues/comments` stands before `/issues/*`. */
const ROUTES = [
  repositoryRoutes,
  commentRoutes,
  issueRoutes,
  pullRoutes,
  reviewRoutes,
  checkRoutes,
  actionRoutes,
].flat();

/** A stand-in for GitHub's API, in memory. `startGitHub` puts it on a port, with real git behind it. */
export class GitHub<Git extends Branches = Branches> {
  readonly apiUrl: string;
  readonly repos: Repository<Git>[] = [];
  readonly faults = new Set<Fault>();
  readonly listeners = {
    changed: new Set<(repo: Repository) => void>(),
    exchange: new Set<(exchange: Exchange) => void>(),
  };
  /** Requests left this hour. */
  quota = { remaining: 5000, resetAt: 0 };
  /** How long something new stays out of the listings. */
  lagMs = 0;
  readonly secondaryLimits = new SecondaryLimits();
  readonly credentials: Credentials;
  private readonly site: Site;
  private readonly attachments: Attachments;
  private lastId = 1000;

  constructor(
    readonly url: string,
    readonly now: () => number = Date.now,
  ) {
    this.apiUrl = `${url}/api/v3`;
    const ids = new Map<string, number>();
    const userId = (login: string) => ids.get(login) ?? ids.set(login, ids.size + 1).size;
    this.site = { url, apiUrl: this.apiUrl, userId };
    this.credentials = new Credentials(this.site, now);
    this.attachments = new Attachments(this.site);
    this.quota.resetAt = now() + HOUR_MS;
  }

  addRepository(name: string, options: RepositoryOptions, git: Git): Repository<Git> {
    const changed = (repo: Repository) => this.listeners.changed.forEach((listener) => void listener(repo));
    const repo = new Repository(name, options, git, { now: this.now, nextId: () => ++this.lastId, changed });
    this.repos.push(repo);
    return repo;
  }

  repository(name: string): Repository<Git> | undefined {
    return this.repos.find((repo) =>
      [repo.name, ...repo.formerNames].some((known) => known.toLowerCase() === name.toLowerCase()),
    );
  }

  /** Makes a new token for an account: a classic one, unless `kind` says otherwise. */
  token(login: string, grant: Partial<Grant> = {}): string {
    return this.credentials.token(login, grant);
  }

  expireTokens(login: string): void {
    this.credentials.expireTokens(login);
  }

  /** Installs an App on every repository. It acts as `SLUG[bot]`. */
  createApp(slug: string, rights?: Rights): { appId: string; privateKey: string } {
    for (const repo of this.repos) repo.writers.add(`${slug}[bot]`);
    return this.credentials.createApp(slug, rights);
  }

  /** Uploads a PNG, or with `name` any other file, as to a private repository. Gives its address. */
  attach(content: Buffer, name?: string): string {
    return this.attachments.add(content, name);
  }

  /** Returns the way to mend it. */
  fail(fault: Fault): () => void {
    this.faults.add(fault);
    return () => void this.faults.delete(fault);
  }

  /** Collects the exchanges from now on. */
  record(): Exchange[] {
    const exchanges: Exchange[] = [];
    this.listeners.exchange.add((exchange) => exchanges.push(exchange));
    return exchanges;
  }

  takeFault(request: string): Fault | undefined {
    const fault = [...this.faults].find(({ match }) => match?.test(request) ?? true);
    if (fault?.times !== undefined && --fault.times === 0) this.faults.delete(fault);
    return fault;
  }

  handle(request: ApiRequest): ApiReply {
    const { method, url, headers } = request;
    const isApi = url.pathname.startsWith("/api/");
    if (!isApi) return this.download(request);
    const path = url.pathname.replace(/^\/api(\/v3)?/, "");
    const input = request.body ? JSON.parse(request.body) : {};
    const fault = this.takeFault(`${method} ${path}${url.search}`);
    if (this.now() >= this.quota.resetAt) this.quota = { remaining: 5000, resetAt: this.now() + HOUR_MS };

    let answer: Answer;
    try {
      if (this.quota.remaining <= 0) throw new Refusal(403, "API rate limit exceeded");
      if (fault && (fault.how ?? "before") === "before") throw refusalFor(fault);
      answer = this.route(request, path, input);
      if (fault?.how === "after") throw refusalFor(fault);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { status, message } = error;
      answer = {
        status,
        headers: error.headers,
        body: status === 200 ? { errors: [{ message }] } : { message, documentation_url: this.url },
      };
    }

    const isText = typeof answer.body === "string";
    const body = isText ? String(answer.body) : (JSON.stringify(answer.body) ?? "");
    // An ETag holds only for the token that got it.
    const etag = `W/"${createHash("md5").update(`${headers.authorization}`).update(body).digest("hex")}"`;
    let status = answer.status ?? 200;
    if (status === 200 && method === "GET" && headers["if-none-match"] === etag) status = 304;
    const charged = status !== 304 && this.quota.remaining > 0;
    if (charged) this.quota.remaining--;
    for (const listener of this.listeners.exchange) {
      listener({ at: this.now(), method, path: path + url.search, status, charged, input, output: answer.body });
    }
    return {
      status,
      body: status === 304 ? "" : body,
      cut: fault?.how === "cut" && status !== 304,
      headers: {
        etag,
        date: new Date(this.now()).toUTCString(),
        "content-type": `${isText ? "text/plain" : "application/json"}; charset=utf-8`,
        "x-ratelimit-limit": "5000",
        "x-ratelimit-remaining": String(this.quota.remaining),
        "x-ratelimit-reset": String(Math.ceil(this.quota.resetAt / 1000)),
        ...answer.headers,
      },
    };
  }

  private download({ url, headers }: ApiRequest): ApiReply {
    const file = this.attachments.download(url, this.credentials.grantFor(headers.authorization));
    if (file) return { status: 200, headers: { "content-type": file.mediaType }, body: file.content };
    const log = this.repos.flatMap(({ checks }) => checks).find(({ id }) => url.pathname === `/logs/${id}`)?.log;
    return {
      status: log === undefined ? 404 : 200,
      headers: { "content-type": "text/plain" },
      body: log ?? "Not Found",
    };
  }

  private route({ method, url, headers }: ApiRequest, path: string, input: Record<string, never>): Answer {
    const { site } = this;
    const [, name = "", rest = ""] = /^\/repos\/([^/]+\/[^/]+)(.*)$/.exec(path) ?? [];
    if (/^\/app\b/.test(path) || rest === "/installation") {
      const answer = this.credentials.answerApp(path, String(headers.authorization), input);
      if (name) found(this.repository(name));
      return answer;
    }
    const grant = this.credentials.grantFor(headers.authorization);
    if (!grant) throw new Refusal(401, "Bad credentials");
    const { login } = grant;
    const writes = method !== "GET" && name !== "";
    this.secondaryLimits.count(login, writes, this.now());
    if (path === "/user") return { body: profileJson(site, login) };
    if (path.startsWith("/users/")) return { body: profileJson(site, decodeURIComponent(path.slice(7))) };
    if (path === "/markdown") {
      const hasContext = input.mode === "gfm" && Boolean(this.repository(input.context ?? ""));
      return { body: this.attachments.render(input.text ?? "", hasContext) };
    }
    if (path === "/graphql") {
      const context = {
        site,
        login,
        repositories: this.repos,
        repository: (fullName: string) => this.repository(fullName),
      };
      return { body: answerQuery(context, input.query ?? "", input.variables) };
    }

    const repo = found(this.repository(name));
    if (repo.name.toLowerCase() !== name.toLowerCase()) {
      throw new Refusal(301, "Moved Permanently", {
        location: `${this.apiUrl}/repos/${repo.name}${rest}${url.search}`,
      });
    }
    const request = `${method} ${rest}`;
    const { pattern, permissions, handler } = found(ROUTES.find((route) => route.pattern.test(request)));
    const isAllowed = (repo.isPublic && !writes) || permissions.some((one) => allows(grant, one, writes));
    if (!isAllowed) throw new Refusal(403, notAccessible(grant));
    const [, first = "", second = ""] = pattern.exec(request) ?? [];
    const listedUpTo = this.now() - this.lagMs;
    const context = { repo, site, url, input, login, accept: String(headers.accept), listedUpTo };
    return handler(context, decodeURIComponent(first), decodeURIComponent(second));
  }
}

function refusalFor({ status = 500, message = "Server Error", retryAfter }: Fault): Refusal {
  return retryAfter === undefined ? new Refusal(status, message) : secondaryRefusal(retryAfter);
}
