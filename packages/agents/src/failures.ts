const LOGIN =
  /\b401\b|unauthori[sz]ed|authenticat|invalid.{0,12}(api.?key|token)|api.?key.{0,12}(invalid|not valid)|no api key|no models? (selected|available)|not logged in|\/login|(token|credentials?).{0,20}(expired|revoked)|invalid_grant/i;
const LIMIT =
  /\b429\b|(usage|rate|session|weekly|spend).?limit|hit your limit|quota|resource.?exhausted|credit balance|too many requests/i;

const TOO_LONG =
  /(prompt|input|conversation) (is )?too long|context.?(length|window|size)|input token count.*exceeds|maximum (prompt|allowed input) length|reduce the length|request_too_large/i;
const BUSY = /overloaded|at capacity|high demand|slow_down/i;
const UNAVAILABLE =
  /\b(50[0234]|529)\b|server.?error|unavailable|timed? ?out|connection (error|reset|refused)|fetch failed|stream disconnected|socket hang up|\bE(CONN\w+|TIMEDOUT|AI_AGAIN|NOTFOUND)\b/i;

export interface Failure {
  kind: "login" | "limited" | "unavailable" | "tooLong" | "error";
  error: string;
}

function kindOf(text: string, status: number | null | undefined): Failure["kind"] {
  if (status === 401) return "login";
  // A local server may answer a prompt that is too long with a 500.
  if (status !== 429 && TOO_LONG.test(text)) return "tooLong";
  if (status === null || status === 408 || (status ?? 0) >= 500 || BUSY.test(text)) return "unavailable";
  if (status === 429 || status === 402 || LIMIT.test(text)) return "limited";
  if (LOGIN.test(text)) return "login";
  return (status ?? 0) < 400 && UNAVAILABLE.test(text) ? "unavailable" : "error";
}

/** The gateway gives the HTTP status, or null if the connection failed. An agent gives only text. */
export function classifyFailure(text: string, status?: number | null): Failure {
  const error = status && status >= 300 ? `The model answered ${status}: ${text}` : text;
  return { kind: kindOf(text, status), error: error.slice(0, 3000) };
}

/** Some agents pass a model's refusal on as if the model had said it. */
export function isRefusal(text: string): boolean {
  return /^\s*(API Error\b|unexpected status \d|exceeded retry limit|stream disconnected|Selected model is at capacity|We.re currently experiencing high demand|Codex ran out of room|Prompt is too long|You've hit your .{0,20}limit)/im.test(
    text.slice(-1000),
  );
}
