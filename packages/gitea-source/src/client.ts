import { ForgeError, type Reply, type RestCall, RestClient, type RestOptions } from "@superagent/forge";
import * as z from "zod";

/** Gitea's default for the most that it gives at once. A server may be set to less. */
export const PAGE_SIZE = 50;

interface ClientOptions extends RestOptions {
  token(): Promise<string>;
}

/** Gitea writes an empty list as `null`. */
export function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z
    .array(item)
    .nullable()
    .transform((items) => items ?? []);
}

/** Gitea has neither a quota nor ETags. */
export class Client extends RestClient<ClientOptions> {
  constructor(options: ClientOptions) {
    super("Gitea", options);
  }

  async call(path: string, call: RestCall, signal: AbortSignal): Promise<Reply> {
    const reply = await this.send(path, call, { authorization: `token ${await this.options.token()}` }, signal);
    const { status } = reply;
    if (status < 300) return reply;
    const { reason, message } = this.readRefusal(path, call, reply);
    // Only an address that is not the API's has no `/user`.
    if (path === "/user" && (status < 400 || status === 404))
      throw new Error(`${message}. Is GITEA_URL the address that a browser ends up at, with any path?`);
    // Gitea gives its refusals a reason. One without comes from a proxy in front of it, as while it restarts, and will pass.
    throw reason === undefined && status >= 400 ? new Error(message) : new ForgeError(status, message);
  }

  /** Every page. A page can be short without being the last, so the total decides, or else an empty page. */
  async list<T>(path: string, shape: z.ZodType<T[]>, signal: AbortSignal): Promise<T[]> {
    const items: T[] = [];
    for (let page = 1; ; page++) {
      const query = `${path.includes("?") ? "&" : "?"}limit=${PAGE_SIZE}&page=${page}`;
      const { data, headers } = await this.call(path + query, {}, signal);
      const found = this.parse(path, shape.nullable(), data) ?? [];
      items.push(...found);
      if (found.length === 0 || items.length >= Number(headers.get("x-total-count") ?? Infinity)) return items;
    }
  }
}
