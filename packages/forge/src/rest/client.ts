/** What the clients of all forges' REST APIs do alike. */
import { type Clock, SetupError } from "@superagent/engine";
import * as z from "zod";
import { explainUnreachable } from "../errors.ts";

export const REQUEST_TIMEOUT_MS = 20_000;

export interface RestOptions {
  apiUrl: string;
  /** How to mend a token that the forge refuses. */
  tokenFix: string;
  clock: Clock;
  fetch?: typeof fetch;
}

export interface RestCall {
  method?: "GET" | "POST" | "PATCH";
  body?: object;
  headers?: Record<string, string>;
  /** Only reads may follow a redirect: it would turn a write into a read that seems to succeed. */
  follow?: boolean;
  /** Reads the body of a success, where that may be too long to hold. */
  read?(body: ReadableStream<Uint8Array>): Promise<unknown>;
}

export interface Reply {
  status: number;
  headers: Headers;
  /** Parsed if it is JSON. Undefined if it was cut off. */
  data: unknown;
}

const refusalShape = z.object({ message: z.string(), errors: z.unknown().optional() });

/** Sends requests and checks their replies. The router's effects own retries. */
export abstract class RestClient<Options extends RestOptions = RestOptions> {
  private clockOffset = 0;

  constructor(
    private readonly forgeName: string,
    protected readonly options: Options,
  ) {}

  /** Adds the token, and rejects if the forge refuses. */
  abstract call(path: string, call: RestCall, signal: AbortSignal): Promise<Reply>;
  /** Every page. */
  abstract list<T>(path: string, page: z.ZodType<T[]>, signal: AbortSignal): Promise<T[]>;

  /** The time by the forge's clock, at most a second behind. */
  now(): number {
    return this.options.clock.now() + this.clockOffset;
  }

  /** From a time by the forge's clock. */
  protected toOwnTime(time: number): number {
    return time - this.clockOffset;
  }

  /** For what is outside the API. It adds no token. */
  fetch(url: string, init: RequestInit): Promise<Response> {
    return (this.options.fetch ?? fetch)(url, init);
  }

  get<T>(path: string, shape: z.ZodType<T>, signal: AbortSignal): Promise<T> {
    return this.json(path, {}, shape, signal);
  }

  async json<T>(path: string, call: RestCall, shape: z.ZodType<T>, signal: AbortSignal): Promise<T> {
    return this.parse(path, shape, (await this.call(path, call, signal)).data);
  }

  /** A body that was cut off in transfer arrives as a success with no data, so every reply is checked. */
  parse<T>(path: string, shape: z.ZodType<T>, data: unknown): T {
    const result = shape.safeParse(data);
    if (result.success) return result.data;
    const [issue] = result.error.issues;
    throw new Error(
      `${this.forgeName}'s reply for ${path.split("?")[0]} is malformed: ${issue?.path.join(".")} ${issue?.message}`,
    );
  }

  /** Gives a reply of any status. `path` may be a whole address. `headers` are those that each of the forge's requests has. */
  protected async send(
    path: string,
    call: RestCall,
    headers: Record<string, string>,
    signal: AbortSignal,
  ): Promise<Reply> {
    const { apiUrl, clock } = this.options;
    const { method = "GET", body, follow } = call;
    const init: RequestInit = {
      method,
      headers: {
        "user-agent": "superagent",
        ...(body && { "content-type": "application/json" }),
        ...headers,
        ...call.headers,
      },
      body: body && JSON.stringify(body),
      redirect: follow ? "follow" : "manual",
    };
    return reach(`${this.forgeName} at ${apiUrl}`, signal, async (limited) => {
      const response = await this.fetch(path.startsWith("/") ? apiUrl + path : path, { ...init, signal: limited });
      const date = Date.parse(response.headers.get("date") ?? "");
      if (date) this.clockOffset = date - clock.now();
      return { status: response.status, headers: response.headers, data: await readBody(response, call) };
    });
  }

  /** `reason` is the forge's own, if the reply has one. It throws for a refused token, which only the operator can mend. */
  protected readRefusal(path: string, call: RestCall, { status, data }: Reply): { reason?: string; message: string } {
    const details = refusalShape.safeParse(data).data;
    const reason = details && `${details.message}${details.errors ? ` ${JSON.stringify(details.errors)}` : ""}`;
    const shown = reason ?? "no reason given";
    if (status === 401) throw new SetupError(`${this.forgeName} refused the token (${shown}).`, this.options.tokenFix);
    const request = `${call.method ?? "GET"} ${path.split("?")[0]}`;
    return { reason, message: `${this.forgeName} answered ${status} to ${request}: ${shown}` };
  }
}

async function readBody(response: Response, { read }: RestCall): Promise<unknown> {
  if (read && response.ok) return read(response.body ?? new Blob([]).stream());
  try {
    const text = await response.text();
    return /json/.test(response.headers.get("content-type") ?? "") ? JSON.parse(text) : text;
  } catch {
    // The status and the headers count even without the body: a write has landed, or a limit is reached.
    return undefined;
  }
}

/** Gives `request` a signal that also ends at the time limit. If it fails, the error names `target` and the reason. */
export async function reach<T>(
  target: string,
  signal: AbortSignal,
  request: (limited: AbortSignal) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  // `AbortSignal.any` would leave a little memory on the long-lived signal with every request.
  const limit = new AbortController();
  const abort = () => limit.abort(new Error("no answer in time"));
  const timer = setTimeout(abort, REQUEST_TIMEOUT_MS);
  signal.addEventListener("abort", abort);
  try {
    return await request(limit.signal);
  } catch (error) {
    throw new Error(`Cannot reach ${target}: ${explainUnreachable(error)}`);
  } finally {
    signal.removeEventListener("abort", abort);
    clearTimeout(timer);
  }
}

/** In whole seconds. */
export function isoTime(time: number): string {
  return new Date(time).toISOString().replace(/\.\d+/, "");
}
