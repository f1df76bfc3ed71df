/** A notice's id is posted in its hidden marker, so that whoever finds it knows which router said what. */
import { type NoticeKind, noticeSchema } from "./notice.ts";

export function noticeId(unique: string, kind: NoticeKind, router: string): string {
  return `${unique}_${kind}_${router}`;
}

/** The first release's ids have only the first part, and pi-superagent's markers have none. */
export function parseNoticeId(id: string): { unique: string; kind: NoticeKind | null; router: string | null } {
  const [unique = "", kind, router = null] = id.split("_");
  return { unique, kind: noticeSchema.shape.kind.safeParse(kind).data ?? null, router };
}
