/**
 * The model gateway: an HTTP server on loopback that stands in for a model's API. The agent has only its address and a
 * stand-in key. The gateway adds the real key, passes on model calls and nothing else, and counts each.
 */
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { addAbortSignal } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { messageOf, redact, type Usage } from "@superagent/engine";
import pLimit from "p-limit";
import { type Api, isSideCall, modelCallAt, modelOf, remoteAccessIn } from "./calls.ts";
import { costAt, listedCost, type Price } from "./prices.ts";
import { ReplyReader, type Tokens } from "./reply.ts";
import { readRequest } from "./request.ts";
import { createUpstream, type UpstreamOptions, withoutHopHeaders } from "./upstream.ts";

/** Anthropic's limit is 32 MB, and Gemini's 100 MB only with media that agents do not send. */
const MAX_REQUEST_BYTES = 64_000_000;
const MAX_ERROR_BYTES = 1_000_000;
/** A call is counted when it ends, so this also bounds how far a budget can be overdrawn. */
const CONCURRENT_CALLS = 4;
/** The key goes only into these. An error message may repeat the value of any other header. */
const KEY_HEADERS = ["authorization", "x-api-key", "x-goog-api-key", "api-key"];

/** One provider. */
export interface ModelRoute {
  url: string;
  /** Where the provider has another base address for one of its APIs. */
  urlByApi?: Partial<Record<Api, string>>;
  /** Absent for a model that needs none. */
  key?: string;
  /** The operator's own headers, which may hold secrets too. */
  headers?: Record<string, string>;
  /** By model, in place of the price list. */
  prices?: Record<string, Price>;
}

export interface ModelCall {
  model: string;
  requestLength: number;
  isSide: boolean;
  usage: Usage;
  /** The cost comes from the operator's own price. */
  hasOwnPrice: boolean;
  /** `status` is null if the connection failed, and 200 for an error in the stream. */
  failure: { status: number | null; text: string } | null;
}

export interface GatewayOptions extends UpstreamOptions {
  /** Lets the provider search, fetch and call remote tools for the agent. */
  allowRemoteTools: boolean;
  /** Asked before each call that costs money. Returns the reason to refuse it, if there is one. */
  refusal?(): string | null;
  onCall(call: ModelCall): void;
}

export interface Gateway {
  url: string;
  /** Returns what the agent is given in place of the route's address and key. */
  add(route: ModelRoute): { url: string; key: string };
  /** Resolves when every call has been counted. */
  close(): Promise<void>;
}

class Refusal extends Error {
  /** Agents retry most statuses, and take 401 and 403 for a lost login. They pass a 400 on. */
  constructor(
    message: string,
    readonly status = 400,
  ) {
    super(message);
  }
}

interface Call {
  route: ModelRoute;
  api: Api;
  isFree: boolean;
  isSide: boolean;
  model: string;
  url: URL;
  headers: IncomingMessage["headers"];
  body: Buffer;
}

async function readBytes(stream: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > maxBytes) throw new Refusal(`A message of more than ${maxBytes / 1e6} MB is not passed on.`, 413);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function parseBody(bytes: Buffer): ReturnType<typeof readRequest> {
  try {
    return readRequest(bytes);
  } catch {
    throw new Refusal("The request is not JSON.");
  }
}

/** Any other key is dropped: with an outsider's key, the call would show in the outsider's account. */
function headersFor(request: IncomingMessage, route: ModelRoute, standIn: string): Call["headers"] {
  const headers = withoutHopHeaders(request.headers);
  for (const name of KEY_HEADERS) {
    const scheme = ["", "Bearer "].find((prefix) => headers[name] === prefix + standIn);
    if (scheme === undefined || route.key === undefined) delete headers[name];
    else headers[name] = scheme + route.key;
  }
  if (route.key !== undefined && !KEY_HEADERS.some((name) => name in headers))
    throw new Refusal("The request lacks the stand-in key.", 401);
  for (const [name, value] of Object.entries(route.headers ?? {})) headers[name.toLowerCase()] = value;
  // In another charset the provider would read other text than was checked. The reply is read on its way, so it must
  // not be compressed.
  return { ...headers, "content-type": "application/json", "accept-encoding": "identity" };
}

/** Not `pipeline`, which never settles if the agent's socket was destroyed just before a whole reply came. */
async function relay(
  reply: IncomingMessage,
  response: ServerResponse,
  reader: ReplyReader,
  signal: AbortSignal,
): Promise<void> {
  const decoder = new StringDecoder();
  for await (const chunk of addAbortSignal(signal, reply)) {
    reader.feed(decoder.write(chunk));
    if (!response.write(chunk)) await once(response, "drain", { signal });
  }
  response.end();
}

export async function startGateway(options: GatewayOptions): Promise<Gateway> {
  const routes = new Map<string, { route: ModelRoute; standIn: string }>();
  // Other users of the machine can reach the port, so both the path and the stand-in key hold this.
  const secret = randomBytes(16).toString("hex");
  const upstream = createUpstream(options);
  const limit = pLimit(CONCURRENT_CALLS);
  const open = new Set<Promise<void>>();
  let counting: Promise<unknown> = Promise.resolve();

  async function check(request: IncomingMessage): Promise<Call> {
    const asked = new URL(request.url ?? "", "http://gateway");
    const [, id = "", path = ""] = /^\/([^/]*)(.*)$/.exec(asked.pathname) ?? [];
    const { route, standIn } = routes.get(id) ?? {};
    if (!route || !standIn) throw new Refusal("There is no model at this address.", 404);
    const kind = request.method === "POST" ? modelCallAt(path) : undefined;
    if (!kind) throw new Refusal(`Only model calls are passed on, and ${request.method} ${path} is none.`, 404);
    const headers = headersFor(request, route, standIn);
    const { body, bytes } = parseBody(await readBytes(request, MAX_REQUEST_BYTES));
    const model = modelOf(path, body);
    if (body.background) throw new Refusal("A call in the background cannot be counted.");
    const remote = options.allowRemoteTools ? undefined : remoteAccessIn(kind.api, model, body);
    if (remote)
      throw new Refusal(`With ${remote}, the provider would reach the network for you. Only NETWORK=open allows that.`);

    const url = new URL(route.urlByApi?.[kind.api] ?? route.url);
    url.pathname = url.pathname.replace(/\/+$/, "") + path;
    for (const [name, value] of asked.searchParams) if (name !== "key") url.searchParams.set(name, value);
    return {
      route,
      api: kind.api,
      isFree: kind.isFree ?? false,
      isSide: isSideCall(body),
      model,
      url,
      headers,
      body: bytes,
    };
  }

  function count(
    { route, model, url, body, isFree, isSide }: Call,
    tokens: Tokens | null,
    failure: ModelCall["failure"],
  ): Promise<void> {
    const price = route.prices && Object.hasOwn(route.prices, model) ? route.prices[model] : undefined;
    const done = counting.then(async () => {
      if (isFree) return;
      const cost = tokens && (price ? costAt(price, tokens) : await listedCost(model, url.href, tokens));
      const usage = { cost, tokens: tokens ? tokens.input + tokens.output : 0 };
      options.onCall({ model, requestLength: body.length, isSide, usage, hasOwnPrice: price !== undefined, failure });
    });
    counting = done.catch(() => {});
    return done;
  }

  async function forward(call: Call, response: ServerResponse, signal: AbortSignal): Promise<void> {
    await counting;
    const refusal = call.isFree ? null : options.refusal?.();
    if (refusal) throw new Refusal(refusal);
    signal.throwIfAborted();
    const reply = await upstream.post(call.url, call.headers, call.body, signal).catch(async (error: unknown) => {
      const text = `${call.url.origin} cannot be reached: ${messageOf(error)}`;
      // A call that the agent gave up may be charged all the same.
      if (signal.aborted) await count(call, new ReplyReader(call.api, true).finish(call.body.length, false), null);
      else await count(call, null, { status: null, text });
      throw new Refusal(text, 502);
    });
    const status = reply.statusCode ?? 502;
    const headers = withoutHopHeaders(reply.headers);
    const secrets = [call.route.key ?? "", ...Object.values(call.route.headers ?? {})];
    if (status >= 300) {
      const text = redact(String(await readBytes(reply, MAX_ERROR_BYTES)), secrets);
      await count(call, null, { status, text });
      response.writeHead(status, headers).end(text);
      return;
    }
    const reader = new ReplyReader(call.api, reply.headers["content-type"]?.includes("event-stream") ?? false);
    let broken: ModelCall["failure"] = null;
    await relay(reply, response.writeHead(status, headers), reader, signal).catch((error) => {
      if (!signal.aborted) broken = { status: null, text: `The reply broke off: ${messageOf(error)}` };
      response.destroy();
    });
    const tokens = reader.finish(call.body.length, reply.readableEnded);
    await count(call, tokens, reader.error ? { status, text: redact(reader.error, secrets) } : broken);
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const gone = new AbortController();
    response.once("close", () => response.writableFinished || gone.abort());
    try {
      await limit(async () => forward(await check(request), response, gone.signal));
    } catch (error) {
      if (response.headersSent) return void response.destroy();
      const body = {
        type: "error",
        error: { type: "invalid_request_error", message: `superagent: ${messageOf(error)}` },
      };
      response.writeHead(error instanceof Refusal ? error.status : 400, { "content-type": "application/json" });
      response.end(JSON.stringify(body));
    }
  }

  // A request may wait a long time for its turn, with its body unread.
  const server = createServer({ requestTimeout: 0 }, (request, response) => {
    const handled = handle(request, response).finally(() => open.delete(handled));
    open.add(handled);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    url,
    add(route) {
      // pi looks for a provider's host name in the address, to choose that provider's dialect.
      const id = `${routes.size}-${secret}-${new URL(route.url).hostname.replace(/[^\w.-]/g, "")}`;
      // pi and Claude Code tell a subscription's token from an API key by this prefix.
      const prefix = route.key?.startsWith("sk-ant-oat") ? "sk-ant-oat-" : "";
      const standIn = `${prefix}stand-in-${secret}`;
      routes.set(id, { route, standIn });
      return { url: `${url}/${id}`, key: standIn };
    },
    async close() {
      server.close();
      server.closeAllConnections();
      await Promise.all(open);
      upstream.close();
    },
  };
}
