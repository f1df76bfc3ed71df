import { unescape as unescapePercents } from "node:querystring";
import { type Image, messageOf } from "@superagent/engine";
import { readStart } from "../bodies.ts";
import type { Repo } from "../repo.ts";

const TIMEOUT_MS = 20_000;
const MAX_BYTES = 10 * 1024 * 1024;
const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

/** Where a source keeps its attachments. */
export interface Attachments {
  /**
   * The headers with which to fetch an address; null if it is not one of the forge's attachments. Any other address
   * could point into the router's network, or at something that only the router's token may read.
   */
  headersFor(url: URL, repo: Repo): Promise<Record<string, string> | null>;
  fetch: typeof fetch;
}

/** Gitea's addresses hold only an id, so the reply's own name comes first. */
function fileName(url: string, { headers }: Response): string {
  const given = /filename\*=UTF-8''([^;/]+)/i.exec(headers.get("content-disposition") ?? "")?.[1];
  return unescapePercents(given ?? new URL(url).pathname.split("/").at(-1) ?? "");
}

/** Fetches an attached image or file (S-5). */
export async function fetchAttachment(url: string, repo: Repo, attachments: Attachments): Promise<Image> {
  const forge = repo.forge.name;
  try {
    const headers = await attachments.headersFor(new URL(url), repo);
    if (!headers) return { url, error: `it is not an attachment on ${forge}` };
    // `fetch` drops the token when a redirect leaves the site.
    const response = await attachments.fetch(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const mediaType = response.headers.get("content-type")?.split(";")[0] ?? "";
    const name = IMAGE_TYPES.includes(mediaType) ? undefined : fileName(url, response);
    // A forge answers with a page, such as the one for signing in, where it will not give the file.
    const isPage = mediaType === "text/html" && !/\.html?$/i.test(name ?? "");
    if (!response.ok || !response.body || isPage) {
      await response.body?.cancel();
      const others = forge === "GitHub" ? "a browser or a classic token" : "another account";
      const hint = response.status === 404 ? `: it is gone, or only ${others} may fetch it` : "";
      const error = response.ok
        ? `${forge} sent a web page: it may need a login`
        : `${forge} answered ${response.status}${hint}`;
      return { url, error };
    }
    const bytes = await readStart(response.body, MAX_BYTES);
    if (bytes.length > MAX_BYTES) return { url, error: "it is larger than 10 MB" };
    return { url, name, mediaType, base64: bytes.toString("base64") };
  } catch (error) {
    return { url, error: messageOf(error) };
  }
}
