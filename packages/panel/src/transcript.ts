import { open } from "node:fs/promises";
import type { TranscriptEntry } from "@superagent/engine";

const PAGE_BYTES = 256 * 1024;

export interface TranscriptPage {
  entries: TranscriptEntry[];
  /** Byte offsets, for the pages before and after. */
  start: number;
  end: number;
}

/** Reads the whole lines of one page: from `after`, up to `before`, or with neither the last. */
export async function readTranscript(
  file: string,
  { after, before }: { after?: number; before?: number },
): Promise<TranscriptPage> {
  const handle = await open(file).catch(() => null);
  if (!handle) return { entries: [], start: 0, end: 0 };
  try {
    const limit = Math.min(before ?? Infinity, (await handle.stat()).size);
    const position = after ?? Math.max(0, limit - PAGE_BYTES);
    const { buffer, bytesRead } = await handle.read({
      buffer: Buffer.alloc(Math.max(0, Math.min(PAGE_BYTES, limit - position))),
      position,
    });
    const bytes = buffer.subarray(0, bytesRead);
    const [first, last] = [
      after === undefined && position > 0 ? bytes.indexOf("\n") + 1 : 0,
      bytes.lastIndexOf("\n") + 1,
    ];
    const entries = bytes
      .toString("utf8", first, last)
      .split("\n")
      .flatMap((line): TranscriptEntry[] => {
        try {
          return [JSON.parse(line)];
        } catch {
          // A crash can leave half a line.
          return [];
        }
      });
    return { entries, start: position + first, end: position + last };
  } finally {
    await handle.close();
  }
}
