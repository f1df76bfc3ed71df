/** What the clients of all forges' REST APIs do alike. */
import type * as z from "zod";

export const REQUEST_TIMEOUT_MS = 20_000;

export interface RestCall {
  method?: "GET" | "POST" | "PATCH";
  body?: object;
  /** Only reads may follow a redirect: it would turn a write into a read that seems to succeed. */
  follow?: boolean;
}

/** Gives `request` a signal that also ends at the time limit. With `isStream`, the limit covers a body that is read later. */
export async function withTimeLimit<T>(
  signal: AbortSignal,
  request: (limited: AbortSignal) => Promise<T>,
  isStream = false,
): Promise<T> {
  signal.throwIfAborted();
  // `AbortSignal.any` would leave a little memory on the long-lived signal with every request.
  const limit = new AbortController();
  const abort = () => limit.abort(new Error("no answer in time"));
  const timer = setTimeout(abort, REQUEST_TIMEOUT_MS);
  signal.addEventListener("abort", abort);
  try {
    return await request(limit.signal);
  } finally {
    signal.removeEventListener("abort", abort);
    if (isStream) timer.unref();
    else clearTimeout(timer);
  }
}

/** A body that was cut off in transfer can arrive as a success with no data, so every reply is checked. */
export function replyParser(forge: string): <T>(path: string, shape: z.ZodType<T>, data: unknown) => T {
  return (path, shape, data) => {
    const result = shape.safeParse(data);
    if (result.success) return result.data;
    const [issue] = result.error.issues;
    throw new Error(
      `${forge}'s reply for ${path.split("?")[0]} is malformed: ${issue?.path.join(".")} ${issue?.message}`,
    );
  };
}

/** In whole seconds. */
export function isoTime(time: number): string {
  return new Date(time).toISOString().replace(/\.\d+/, "");
}
