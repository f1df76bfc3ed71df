/** What the REST endpoints under `/repos/OWNER/NAME` share. */
import type { Permission } from "../credentials.ts";
import type { Item } from "../records.ts";
import type { Repository } from "../repository.ts";
import type { Site } from "./json.ts";

export interface Answer {
  status?: number;
  body?: unknown;
  headers?: Record<string, string>;
}

export interface Context {
  repo: Repository;
  site: Site;
  login: string;
  url: URL;
  accept: string;
  input: Record<string, string | undefined>;
  /** Listings show only what was made by this time. */
  listedUpTo: number;
}

/** It is given the path's segments that stand where its pattern has a `*`. */
type Handler = (context: Context, first: string, second: string) => Answer;

export interface Route {
  pattern: RegExp;
  /** A credential needs one of these: to read for a GET, and otherwise to write. */
  permissions: Permission[];
  handler: Handler;
}

/** `handlers` are by method and path, in which `*` stands for one segment, and `**` for any number. */
export function routes(permissions: Permission[], handlers: Record<string, Handler>): Route[] {
  return Object.entries(handlers).map(([pattern, handler]) => ({
    pattern: new RegExp(`^${pattern.replace("**", "(.+)").replaceAll("*", "([^/]+)")}$`),
    permissions,
    handler,
  }));
}

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

export function found<T>(value: T | undefined): T {
  if (value === undefined) throw new Refusal(404, "Not Found");
  return value;
}

export function itemAt({ repo, url }: Context, number: string): Item {
  const { gone } = found(repo.items[Number(number) - 1]);
  if (gone === "deleted") throw new Refusal(410, "This issue was deleted");
  if (gone) throw new Refusal(301, "Moved Permanently", { location: `${url.origin}/elsewhere` });
  return repo.item(Number(number));
}

export function paged<T>({ url }: Context, all: T[], view: (one: T) => object): Answer & { body: object[] } {
  const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
  const page = Number(url.searchParams.get("page") ?? 1);
  const next = new URL(url);
  next.searchParams.set("page", String(page + 1));
  const headers: Answer["headers"] = all.length > page * size ? { link: `<${next}>; rel="next"` } : {};
  return { body: all.slice((page - 1) * size, page * size).map(view), headers };
}

export function listed<T extends { id: number; number: number; createdAt: number; updatedAt?: number }>(
  context: Context,
  all: T[],
  direction = "asc",
): T[] {
  const query = context.url.searchParams;
  const since = Date.parse(query.get("since") ?? "") || 0;
  const key = (one: T) => Math.floor((query.get("sort") === "updated" ? (one.updatedAt ?? 0) : one.createdAt) / 1000);
  const shown = all
    .filter(
      (one) =>
        one.createdAt <= context.listedUpTo && (one.updatedAt ?? since) >= since && !context.repo.item(one.number).gone,
    )
    .sort((a, b) => key(a) - key(b) || a.id - b.id);
  return (query.get("direction") ?? direction) === "desc" ? shown.reverse() : shown;
}

export function inState({ url }: Context, items: Item[]): Item[] {
  const state = url.searchParams.get("state") ?? "open";
  return items.filter(({ closedAt }) => state === "all" || (closedAt === null) === (state === "open"));
}

export function bodyOf({ input: { body } }: Context, on?: Item): string {
  if (on?.locked) throw new Refusal(403, "Unable to create comment because issue is locked.");
  if ((on && !body) || (body?.length ?? 0) > 65_536)
    throw new Refusal(422, "Validation Failed: Body is too long (maximum is 65536 characters)");
  return body ?? "";
}
