import type { Span } from "./blocks.ts";

const UNSEEN = String.raw`[[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cs}\ufff9-\ufffb]--[\n\r\t]]`;
/** Scripts in which a lone joiner changes how the letters around it look. */
const JOINING = `[${"Arab Syrc Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh".replace(/\w+ ?/g, (name) => `\\p{scx=${name.trim()}}`)}]`;

const anyUnseen = new RegExp(UNSEEN, "v");
// Emoji sequences hold joiners, selectors and even tag characters, and they do show. There are thousands of them to try,
// so the lookahead first rules out each place at which none can begin.
const EMOJI_SEQUENCE = String.raw`(?=\p{Emoji}\P{ASCII})\p{RGI_Emoji}`;
const seenOrUnseen = new RegExp(
  String.raw`(${EMOJI_SEQUENCE}|(?=[\u200c\u200d])(?<=${JOINING}\p{M}?)[\u200c\u200d]|[\u200c\u200d](?=${JOINING}))|${UNSEEN}`,
  "gv",
);

/** Removes the characters that draw nothing: tags, zero-width and direction marks, controls. */
export function withoutInvisible(text: string): string {
  const lines = text.replace(/\r\n?/g, "\n");
  return anyUnseen.test(lines) ? lines.replace(seenOrUnseen, "$1") : lines;
}

/** Where those characters are. */
export function findInvisible(text: string): Span[] {
  if (!anyUnseen.test(text)) return [];
  return [...text.matchAll(seenOrUnseen)].flatMap(({ 0: match, 1: seen, index }): Span[] =>
    seen ? [] : [[index, index + match.length]],
  );
}

/** For titles and names, which are not Markdown. */
export function visibleLine(text: string): string {
  return withoutInvisible(text).replace(/\s+/g, " ").trim();
}
