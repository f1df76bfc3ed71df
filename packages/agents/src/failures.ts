const LOGIN =
  /\b401\b|unauthori[sz]ed|authenticat|invalid.{0,12}(api.?key|token)|api.?key.{0,12}(invalid|not valid)|no api key|no models? (selected|available)|not logged in|\/login|(token|credentials?).{0,20}(expired|revoked)|invalid_grant/i;
const LIMIT =
  /\b429\b|(usage|rate|session|weekly|spend).?limit|hit your limit|quota|resource.?exhausted|credit balance|too many requests/i;

/** Agents report a model's refusal only as text. */
export function classifyFailure(error: string): { kind: "login" | "limited" | "error"; error: string } {
  return { kind: LIMIT.test(error) ? "limited" : LOGIN.test(error) ? "login" : "error", error: error.slice(0, 3000) };
}

/** Some agents pass a model's refusal on as if the model had said it. */
export function isRefusal(text: string): boolean {
  return /^\s*(API Error\b|unexpected status \d|exceeded retry limit|stream disconnected|You've hit your .{0,20}limit)/im.test(
    text.slice(-1000),
  );
}
