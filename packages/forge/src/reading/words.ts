/** What a person's Markdown becomes in a trigger or a passage (S-5, S-6). */
import type { InlineComment as PlacedComment, Trigger } from "@superagent/engine";
import type { Repo } from "../repo.ts";
import type { InlineComment } from "../shapes.ts";
import { visibleLine, withoutInvisible } from "../text/invisible.ts";
import { cutHidden, mentions } from "../text/visible.ts";
import type { Admission } from "./admission.ts";

const HUNK_LINES = 30;

export interface Words {
  text: string;
  prose: string;
  /** The addresses of its images, and of the files that are attached to it. */
  attached: string[];
}

export function readWords(repo: Repo, markdown: string, isHeard: boolean): Words {
  const { text, prose, images, links } = cutHidden(markdown, isHeard ? "heard" : "unheard");
  const site = new URL(repo.info.html_url).origin;
  const files = links.filter(
    (link) => link.startsWith(`${site}/`) && repo.forge.attachmentPaths.test(link.slice(site.length)),
  );
  return { text: text.trimEnd(), prose, attached: [...new Set([...images, ...files])] };
}

/** Whether any of the texts holds `MENTION`. False where none is set. */
export function hasMention({ audience: { mention } }: Admission, texts: string[]): boolean {
  return mention !== null && texts.some((text) => mentions(text, mention));
}

export function agentNames({ audience: { mention }, accounts }: Admission): Trigger["agentNames"] {
  return [`@${accounts.router.replace(/\[bot\]$/, "")}`, ...(mention === null ? [] : [mention])];
}

export function placeComment(comment: InlineComment, text: string): PlacedComment {
  // Once later commits have changed its lines, a comment has only those that it was written on.
  const isOutdated = !comment.line && Boolean(comment.original_line);
  const [line, startLine] = isOutdated
    ? [comment.original_line, comment.original_start_line]
    : [comment.line, comment.start_line];
  return {
    path: visibleLine(comment.path),
    line: comment.subject_type === "file" ? null : (line ?? null),
    startLine: startLine ?? undefined,
    numberedIn: comment.side === "LEFT" ? "base" : isOutdated ? "earlier" : undefined,
    hunk: withoutInvisible(comment.diff_hunk).split("\n").slice(-HUNK_LINES).join("\n"),
    replyTo: String(comment.in_reply_to_id ?? comment.id),
    text,
  };
}
