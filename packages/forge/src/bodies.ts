/** Reads replies that can be of any size, in bounded memory. */

/** A larger diff is not shown. */
export const MAX_DIFF_BYTES = 20_000_000;

/** Stops as soon as it has more than `maxBytes`, so a longer result says that the reply is too large. */
export async function readStart(body: AsyncIterable<Uint8Array>, maxBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > maxBytes) break;
  }
  return Buffer.concat(chunks);
}

/** Drops all that it can while it keeps more than `maxBytes`, so a longer result says the same. */
export async function readEnd(body: AsyncIterable<Uint8Array>, maxBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    size += chunk.length;
    while (size - (chunks[0]?.length ?? 0) > maxBytes) size -= chunks.shift()?.length ?? 0;
  }
  return Buffer.concat(chunks);
}
