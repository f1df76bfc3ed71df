import { createHash, createVerify, generateKeyPairSync, randomBytes } from "node:crypto";
import type { Branches } from "./records.ts";
import { Repository, type RepositoryOptions } from "./repository.ts";
import { type Answer, found, Refusal, routes } from "./routes.ts";
import { stamp, Views } from "./views.ts";

const HOUR_MS = 3_600_000;

export interface Fault {
  /** Tested against `METHOD /path?query`. */
  match?: RegExp;
  /** `before` refuses; `after` fails once the request has taken effect; `cut` loses the end of the reply. */
  how?: "before" | "after" | "cut";
  status?: number;
  retryAfter?: number;
  /** How many requests it hits; all, by default, until it is removed. */
  times?: number;
}

export interface Exchange {
  at: number;
  method: string;
  path: string;
  status: number;
  /** It cost quota. */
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

interface Grant {
  login: string;
  expiresAt: number;
  /** It can only read this repository. */
  readOnly?: string;
}

const compiled = Object.entries(routes).map(([pattern, handler]) => ({
  pattern: new RegExp(`^${pattern.replaceAll("*", "([^/]+)")}$`),
  handler,
}));

/** A stand-in for GitHub's API, in memory. `startGitHub` puts it on a port, with real git behind it. */
export class GitHub<Git extends Branches = Branches> {
  readonly apiUrl: string;
  readonly repos: Repository<Git>[] = [];
  readonly faults = new Set<Fault>();
  readonly listeners = { changed: new Set<() => void>(), exchange: new Set<(exchange: Exchange) => void>() };
  /** Requests left this hour. */
  quota = { remaining: 5000, resetAt: 0 };
  /** How long something new stays out of the listings. */
  lagMs = 0;
  private readonly views: Views;
  private readonly grants = new Map<string, Grant>();
  private readonly attachments = new Map<string, Buffer>();
  private app: { slug: string; publicKey: string } | null = null;
  private lastId = 1000;

  constructor(
    readonly url: string,
    readonly now: () => number = Date.now,
  ) {
    this.apiUrl = `${url}/api/v3`;
    this.views = new Views(url, this.apiUrl);
    this.quota.resetAt = now() + HOUR_MS;
  }

  addRepository(name: string, options: RepositoryOptions, git: Git): Repository<Git> {
    const changed = () => this.listeners.changed.forEach((listener) => void listener());
    const repo = new Repository(name, options, git, { now: this.now, nextId: () => ++this.lastId, changed });
    this.repos.push(repo);
    return repo;
  }

  repository(name: string): Repository<Git> | undefined {
    return this.repos.find((repo) =>
      [repo.name, ...repo.formerNames].some((known) => known.toLowerCase() === name.toLowerCase()),
    );
  }

  /** Makes a new token for an account. */
  token(login: string, grant: Partial<Grant> = {}): string {
    const token = `standin_${randomBytes(16).toString("hex")}`;
    this.grants.set(token, { login, expiresAt: Infinity, ...grant });
    return token;
  }

  expireTokens(login: string): void {
    for (const grant of this.grants.values()) if (grant.login === login) grant.expiresAt = 0;
  }

  grantFor(authorization: unknown): Grant | undefined {
    const [scheme, value = ""] = String(authorization).split(" ");
    const grant = this.grants.get(scheme === "Basic" ? (atob(value).split(":")[1] ?? "") : value);
    return grant && grant.expiresAt > this.now() ? grant : undefined;
  }

  /** Installs an App on every repository. It acts as `SLUG[bot]`. */
  createApp(slug: string): { appId: string; privateKey: string } {
    const { publicKey, privateKey } = generateKeyPairSync("rsa", {
      modulusLength: 2048,
      publicKeyEncoding: { type: "spki", format: "pem" },
      privateKeyEncoding: { type: "pkcs1", format: "pem" },
    });
    this.app = { slug, publicKey };
    for (const repo of this.repos) repo.writers.add(`${slug}[bot]`);
    return { appId: "1", privateKey };
  }

  /** Uploads a PNG that needs a login, and gives its address. */
  attach(png: Buffer): string {
    const path = `/user-attachments/assets/${++this.lastId}`;
    this.attachments.set(path, png);
    return this.url + path;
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
      answer = { status: error.status, headers: error.headers, body: { message: error.message } };
    }

    const isText = typeof answer.body === "string";
    const body = isText ? String(answer.body) : (JSON.stringify(answer.body) ?? "");
    const etag = `W/"${createHash("md5").update(body).digest("hex")}"`;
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
    const log = this.repos.flatMap(({ checks }) => checks).find(({ id }) => url.pathname === `/logs/${id}`)?.log;
    const png = this.grantFor(headers.authorization) && this.attachments.get(url.pathname);
    if (png) return { status: 200, headers: { "content-type": "image/png" }, body: png };
    return {
      status: log === undefined ? 404 : 200,
      headers: { "content-type": "text/plain" },
      body: log ?? "Not Found",
    };
  }

  private route({ method, url, headers }: ApiRequest, path: string, input: Record<string, never>): Answer {
    if (/^\/app\b|\/installation$/.test(path)) return this.routeApp(path, String(headers.authorization), input);
    const grant = this.grantFor(headers.authorization);
    if (!grant) throw new Refusal(401, "Bad credentials");
    if (grant.readOnly && method !== "GET") throw new Refusal(403, "Resource not accessible by integration");
    const { views } = this;
    if (path === "/user") return { body: views.profile(grant.login) };
    if (path.startsWith("/users/")) return { body: views.profile(decodeURIComponent(path.slice(7))) };
    if (path === "/graphql") return this.edits(input.variables);

    const [, name = "", rest = ""] = /^\/repos\/([^/]+\/[^/]+)(.*)$/.exec(path) ?? [];
    const repo = found(this.repository(name));
    if (repo.name.toLowerCase() !== name.toLowerCase()) {
      throw new Refusal(301, "Moved Permanently", {
        location: `${this.apiUrl}/repos/${repo.name}${rest}${url.search}`,
      });
    }
    const context = {
      repo,
      views,
      url,
      input,
      login: grant.login,
      accept: String(headers.accept),
      listedUpTo: this.now() - this.lagMs,
    };
    for (const { pattern, handler } of compiled) {
      const match = pattern.exec(`${method} ${rest}`);
      if (match) return handler(context, decodeURIComponent(match[1] ?? ""), decodeURIComponent(match[2] ?? ""));
    }
    throw new Refusal(404, "Not Found");
  }

  private routeApp(
    path: string,
    authorization: string,
    input: { repositories?: string[]; permissions?: object },
  ): Answer {
    const [header, claims, signature = ""] = authorization.replace(/^bearer /i, "").split(".");
    if (
      !this.app ||
      !createVerify("RSA-SHA256").update(`${header}.${claims}`).verify(this.app.publicKey, signature, "base64url")
    ) {
      throw new Refusal(401, "A JSON web token could not be decoded");
    }
    const { slug } = this.app;
    if (path === "/app") return { body: this.views.app(slug) };
    if (path.endsWith("/installation")) {
      found(this.repository(path.split("/").slice(2, 4).join("/")));
      return { body: this.views.installation(1, slug) };
    }
    const expiresAt = this.now() + HOUR_MS;
    const readOnly = JSON.stringify(input.permissions) === '{"contents":"read"}' ? input.repositories?.[0] : undefined;
    return {
      status: 201,
      body: { token: this.token(`${slug}[bot]`, { expiresAt, readOnly }), expires_at: stamp(expiresAt) },
    };
  }

  /** Answers the one GraphQL question that the router asks. */
  private edits(variables: { owner: string; name: string; number: number } | undefined): Answer {
    const { owner, name, number } = found(variables);
    const { editedAt, renamedAt } = found(this.repository(`${owner}/${name}`)).item(number);
    const timelineItems = { nodes: renamedAt === null ? [] : [{ createdAt: stamp(renamedAt) }] };
    return { body: { data: { repository: { issueOrPullRequest: { lastEditedAt: stamp(editedAt), timelineItems } } } } };
  }
}

function refusalFor({ status = 500, retryAfter }: Fault): Refusal {
  if (retryAfter === undefined) return new Refusal(status, "Server Error");
  return new Refusal(403, "You have exceeded a secondary rate limit", { "retry-after": String(retryAfter) });
}
