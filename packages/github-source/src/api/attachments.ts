import type { GitHubRepo } from "./repo.ts";

export const ATTACHMENT_PATHS =
  /^\/(user-attachments\/(assets|files)|storage\/user|[^/]+\/[^/]+\/(assets|files\/\d+))\//;

/** The headers with which to fetch one of GitHub's attachments. Null for any other address. */
export async function attachmentHeaders(
  { origin, hostname, pathname, protocol }: URL,
  site: string,
  token: () => Promise<string>,
): Promise<Record<string, string> | null> {
  if (origin === site && ATTACHMENT_PATHS.test(pathname)) return { authorization: `Bearer ${await token()}` };
  const needsNoToken = protocol === "https:" && /^(private-)?user-images\.githubusercontent\.com$/.test(hostname);
  return needsNoToken ? {} : null;
}

/**
 * GitHub gives a private image only to a browser or a classic token. But when it renders Markdown for the image's own
 * repository, it signs the address for a few minutes. Null if it does not, as for a file that is no image.
 */
async function signedAddress(repo: GitHubRepo, url: URL, signal: AbortSignal): Promise<string | null> {
  const body = { text: `![](<${url.origin}${url.pathname}>)`, mode: "gfm", context: repo.name };
  const { data } = await repo.client.call("/markdown", { method: "POST", body, isRead: true }, signal);
  const address = /<(?:img|video)\b[^>]*?\ssrc="([^"]+)"/.exec(String(data))?.[1]?.replaceAll("&amp;", "&") ?? "";
  if (!URL.canParse(address)) return null;
  const { hostname, search } = new URL(address);
  const isGitHubs = [url.hostname, "githubusercontent.com"].some((host) => `.${hostname}`.endsWith(`.${host}`));
  return isGitHubs && search ? address : null;
}

/** Fetches an attachment, by its signed address if its own is refused. Which repository it belongs to is not known. */
export async function fetchSigning(
  url: URL,
  init: RequestInit,
  send: typeof fetch,
  repos: () => Promise<GitHubRepo[]>,
): Promise<Response> {
  const response = await send(url.href, init);
  const isRefused = !response.ok || response.headers.get("content-type")?.startsWith("text/html");
  if (!isRefused || !init.signal || !/\/(assets|storage)\//.test(url.pathname)) return response;
  for (const repo of await repos()) {
    const signed = await signedAddress(repo, url, init.signal).catch(() => null);
    if (!signed) continue;
    await response.body?.cancel();
    return send(signed, { signal: init.signal });
  }
  return response;
}
