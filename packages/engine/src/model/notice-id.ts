/** A notice's id is posted in its hidden marker, so that whoever finds it knows which router said what. */
import { shortHash } from "../short-hash.ts";
import { type NoticeKind, noticeSchema } from "./notice.ts";

/** The kind is hashed, so that a program which looks for a word such as "ready" in a comment does not find it here. */
export function noticeId(unique: string, kind: NoticeKind, router: string): string {
  return `${unique}_${shortHash(kind)}_${router}`;
}

/** The first release's ids have only the first part, and pi-superagent's markers have none. */
export function parseNoticeId(id: string): { unique: string; kind: NoticeKind | null; router: string | null } {
  const [unique = "", kind, router = null] = id.split("_");
  return { unique, kind: noticeSchema.shape.kind.options.find((one) => shortHash(one) === kind) ?? null, router };
}
