const TIMEOUT_MS = 8000;

// The key comes in the fragment, which no server or log sees, and leaves the address bar at once.
function takeKey(): void {
  const given = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!given) return;
  localStorage.setItem("key", given);
  history.replaceState(null, "", location.pathname + location.search);
}
takeKey();
addEventListener("hashchange", takeKey);

/** The router answered, with an error. Any other failure means that it did not answer. */
export class ApiError extends Error {}

export async function request(path: string, init: RequestInit = {}): Promise<Response> {
  const headers = { "x-superagent-request": "1", authorization: `Bearer ${localStorage.getItem("key")}` };
  const response = await fetch(`/api/${path}`, { ...init, headers });
  if (!response.ok) throw new ApiError((await response.json()).error);
  return response;
}

/** A suspended router still accepts connections, so only a time limit shows that it does not answer. */
export async function get<T>(path: string, timeoutMs = TIMEOUT_MS): Promise<T> {
  return (await request(path, { signal: AbortSignal.timeout(timeoutMs) })).json();
}

export async function post(path: string, body: object): Promise<void> {
  await request(path, { method: "POST", body: JSON.stringify(body), signal: AbortSignal.timeout(TIMEOUT_MS) });
}

export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
