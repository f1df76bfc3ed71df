import { type Clock, SetupError } from "@superagent/engine";
import { explainUnreachable, ForgeError, type RestCall, replyParser, withTimeLimit } from "@superagent/forge";
import * as z from "zod";

/** Gitea's default for the most that it gives at once. A server may be set to less. */
export const PAGE_SIZE = 50;

export interface ClientOptions {
  /** The server's address, with no slash at its end. */
  url: string;
  token(): Promise<string>;
  /** How to mend a token that Gitea refuses. */
  tokenFix: string;
  clock: Clock;
  fetch: typeof fetch;
}

export interface Call extends RestCall {
  /** For a reply that may be too long to hold. */
  read?(body: ReadableStream<Uint8Array>): Promise<string>;
}

/** Gitea writes an empty list as `null`. */
export function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z
    .array(item)
    .nullable()
    .transform((items) => items ?? []);
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const parseReply = replyParser("Gitea");

/** Gitea has neither a quota nor ETags, so this only sends and checks. The router's effects own retries. */
export class Client {
  private clockOffset = 0;

  constructor(readonly options: ClientOptions) {}

  /** The time by Gitea's clock, at most a second behind. */
  now(): number {
    return this.options.clock.now() + this.clockOffset;
  }

  async call(path: string, call: Call, signal: AbortSignal): Promise<{ text: string; headers: Headers }> {
    const { status, text, headers } = await this.send(path, call, signal);
    const date = Date.parse(headers.get("date") ?? "");
    if (date) this.clockOffset = date - this.options.clock.now();
    if (status < 300) return { text, headers };

    const reason = z.object({ message: z.string() }).safeParse(jsonIn(text)).data?.message;
    if (status === 401) throw new SetupError(`Gitea refused the token (${reason}).`, this.options.tokenFix);
    const message = `Gitea answered ${status} to ${call.method ?? "GET"} ${path.split("?")[0]}: ${reason ?? "no reason given"}`;
    // Only an address that is not the API's has no `/user`.
    if (path === "/user" && (status < 400 || status === 404))
      throw new Error(`${message}. Is GITEA_URL the address that a browser ends up at, with any path?`);
    // Gitea gives its refusals a reason. One without comes from a proxy in front of it, as while it restarts, and will pass.
    throw reason === undefined && status >= 400 ? new Error(message) : new ForgeError(status, message);
  }

  private async send(path: string, { method, body, follow, read }: Call, signal: AbortSignal) {
    const { url, token, fetch } = this.options;
    const headers = { authorization: `token ${await token()}`, "content-type": "application/json" };
    const init = {
      method,
      headers,
      body: body && JSON.stringify(body),
      redirect: follow ? "follow" : "manual",
    } as const;
    return withTimeLimit(signal, async (limited) => {
      try {
        const response = await fetch(`${url}/api/v1${path}`, { ...init, signal: limited });
        const text = await (read && response.body ? read(response.body) : response.text());
        return { status: response.status, headers: response.headers, text };
      } catch (error) {
        throw new Error(`Cannot reach Gitea at ${url}: ${explainUnreachable(error)}`);
      }
    });
  }

  async json<T>(path: string, shape: z.ZodType<T>, signal: AbortSignal, call: Call = {}): Promise<T> {
    return parseReply(path, shape, jsonIn((await this.call(path, call, signal)).text));
  }

  /** Every page. A page can be short without being the last, so the total decides, or else an empty page. */
  async list<T>(path: string, item: z.ZodType<T>, signal: AbortSignal): Promise<T[]> {
    const items: T[] = [];
    for (let page = 1; ; page++) {
      const query = `${path.includes("?") ? "&" : "?"}limit=${PAGE_SIZE}&page=${page}`;
      const { text, headers } = await this.call(path + query, {}, signal);
      const found = parseReply(path, listOf(item), jsonIn(text));
      items.push(...found);
      if (found.length === 0 || items.length >= Number(headers.get("x-total-count") ?? Infinity)) return items;
    }
  }
}
