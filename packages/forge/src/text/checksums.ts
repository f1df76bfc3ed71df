/** A text that the router will rewrite carries its own digest. So a person's edit shows with no record, under any login. */
import { digestOf } from "../digest.ts";

const CHECKSUM = /<!-- superagent checksum \w+ -->/;

/** A hidden comment to put anywhere in `text`. It leaves out what a forge may change by itself, such as line endings. */
export function checksumOf(text: string): string {
  return `<!-- superagent checksum ${digestOf(text.replace(/[\s\p{C}\ufffd]/gu, ""))} -->`;
}

export function matchesChecksum(text: string): boolean {
  return CHECKSUM.exec(text)?.[0] === checksumOf(text.replace(CHECKSUM, ""));
}
