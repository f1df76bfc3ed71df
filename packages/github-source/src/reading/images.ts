import { type Image, messageOf } from "@superagent/engine";
import { REQUEST_TIMEOUT_MS } from "../api/client.ts";

const LARGEST_IMAGE = 10 * 1024 * 1024;
const MEDIA_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

/**
 * Fetches an attachment (S-5). Only GitHub's own attachment addresses are fetched: any other could point into the
 * router's network, or at something that only the router's token may read.
 */
export async function fetchImage(
  url: string,
  site: string,
  token: () => Promise<string>,
  send: typeof fetch,
): Promise<Image> {
  try {
    const { origin, hostname, pathname, protocol } = new URL(url);
    const isOwn =
      origin === site && /^\/(user-attachments\/assets|storage\/user|[^/]+\/[^/]+\/assets)\//.test(pathname);
    const isPublic = protocol === "https:" && /^(private-)?user-images\.githubusercontent\.com$/.test(hostname);
    if (!isOwn && !isPublic) return { url, error: "it is not an attachment on GitHub" };

    // `fetch` drops the token when a redirect leaves the site.
    const headers: Record<string, string> = isOwn ? { authorization: `Bearer ${await token()}` } : {};
    const response = await send(url, { headers, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
    const mediaType = response.headers.get("content-type")?.split(";")[0] ?? "";
    if (!response.ok || !response.body || !MEDIA_TYPES.includes(mediaType)) {
      await response.body?.cancel();
      return {
        url,
        error: response.ok ? "GitHub sent no image: it may need a login" : `GitHub answered ${response.status}`,
      };
    }
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body) {
      size += chunk.length;
      if (size > LARGEST_IMAGE) return { url, error: "it is larger than 10 MB" };
      chunks.push(chunk);
    }
    return { url, mediaType, base64: Buffer.concat(chunks).toString("base64") };
  } catch (error) {
    return { url, error: messageOf(error) };
  }
}
