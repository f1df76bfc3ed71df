/** A ticket's messages as a worker gets them, with their attachments and logs. */
import pLimit from "p-limit";
import type { DeliveredMessage, Image } from "../../model/worker-commands.ts";
import type { Deps } from "./handler.ts";

/** For one delivery. It is held in memory, and must fit into one message on the link. Ten whole logs fit. */
const MOST_FILES = 100;
const MOST_MEGABYTES = 60;
const FETCHES_AT_ONCE = 6;
const TOO_MUCH = `at most ${MOST_FILES} files and ${MOST_MEGABYTES} MB are fetched at a time`;

export async function loadMessages(
  ticket: string,
  { after, upTo }: { after: number; upTo: number },
  { store, source }: Deps,
  signal: AbortSignal,
): Promise<DeliveredMessage[]> {
  const limit = pLimit(FETCHES_AT_ONCE);
  let files = 0;
  let bytes = 0;
  const isOver = () => bytes > MOST_MEGABYTES * 1e6;
  async function load(url: string): Promise<Image> {
    if (++files > MOST_FILES || isOver()) return { url, error: TOO_MUCH };
    const image = await source.image(url, signal);
    if ("error" in image) return image;
    bytes += (image.base64.length * 3) / 4;
    return isOver() ? { url, error: TOO_MUCH } : image;
  }
  // The newest message's files come first, so that what is left out is the oldest.
  const loading = store
    .messages(ticket, after, upTo)
    .toReversed()
    .map(async ({ seq, text, images }) => ({
      seq,
      text,
      images: await Promise.all(images.map((url) => limit(load, url))),
    }));
  return (await Promise.all(loading)).reverse();
}
