/** The agent's conversation in a checkpoint. Agents append to their files, so only what was appended is sent. */
import { lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { type BlobRef, blobOf, type Checkpoint } from "../checkpoint.ts";
import { refOf, type Transfer, type Upload, uploadOf } from "./transfer.ts";

const MAX_CONVERSATION_BYTES = 30 * 1000 * 1000;
const MAX_INLINE_BYTES = 4000;
/** Each costs a replacement a round trip. Past this, the file is sent whole again. */
const MAX_PIECES = 100;

type Files = Checkpoint["files"];

export function filesUnder(path: string): { path: string; size: number }[] {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return readdirSync(path).flatMap((name) => filesUnder(join(path, name)));
  return stats?.isFile() ? [{ path, size: stats.size }] : [];
}

/** The earlier pieces with which the content still begins, and the rest of it. */
function splitOffNew(content: Buffer, earlier: BlobRef[]): { kept: BlobRef[]; rest: Buffer } {
  const kept: BlobRef[] = [];
  let rest = content;
  for (const piece of earlier.length < MAX_PIECES ? earlier : []) {
    if (blobOf(rest.subarray(0, piece.size)).id !== piece.id) break;
    kept.push(piece);
    rest = rest.subarray(piece.size);
  }
  return { kept, rest };
}

/** A conversation that is too large is left out, and begins again. */
export function captureConversation(
  home: string,
  paths: string[],
  last: Files,
): { files: Files; uploads: Upload[]; omitted: string[] } {
  const found = paths.flatMap(filesUnder);
  if (found.reduce((sum, { size }) => sum + size, 0) > MAX_CONVERSATION_BYTES)
    return { files: {}, uploads: [], omitted: ["the conversation, which is larger than 30 MB"] };
  const files: Files = {};
  const uploads: Upload[] = [];
  for (const { path } of found) {
    const name = relative(home, path);
    const content = readFileSync(path);
    if (content.length <= MAX_INLINE_BYTES) {
      files[name] = content.toString("base64");
      continue;
    }
    const earlier = last[name];
    const { kept, rest } = splitOffNew(content, Array.isArray(earlier) ? earlier : []);
    const added = rest.length > 0 ? [uploadOf(rest)] : [];
    uploads.push(...added);
    files[name] = [...kept, ...added.map(refOf)];
  }
  return { files, uploads, omitted: [] };
}

export async function restoreConversation(home: string, files: Files, transfer: Transfer): Promise<void> {
  for (const [name, content] of Object.entries(files)) {
    const path = join(home, name);
    if (!path.startsWith(`${home}/`)) continue;
    mkdirSync(dirname(path), { recursive: true });
    if (typeof content === "string") writeFileSync(path, content, "base64");
    else await transfer.download(content, path);
  }
}
