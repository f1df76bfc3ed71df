/** Finds the code, HTML and links in one paragraph, heading or cell, in one pass. Spans are offsets in that text. */
import { normalizeReference, parseLinkDestination, type Span, unescapeAll } from "./blocks.ts";

export interface Link {
  isImage: boolean;
  /** Between the brackets. */
  words: Span;
  /** Its own address and title, or the label of the definition that has them. */
  target: Target | { label: string };
}

export interface Target {
  address: string;
  title: Span | null;
}

export interface Definition extends Target {
  label: string;
  span: Span;
}

export interface Inline {
  code: Span[];
  html: Span[];
  links: Link[];
  /** The labels of the footnotes that it refers to. */
  footnotes: string[];
}

const LONGEST_LABEL = 999;
const LABEL = new RegExp(String.raw`\[((?:\\[\s\S]|[^\\[\]]){0,${LONGEST_LABEL}})\]`, "y");
const TITLE = /\s+(?:"(?:\\[\s\S]|[^\\"])*"|'(?:\\[\s\S]|[^\\'])*'|\((?:\\[\s\S]|[^\\()])*\))/y;
const TAG = /<\/?[a-z][a-z\d-]*(?:\s+[a-z_:][\w:.-]*(?:\s*=\s*(?:[^\s"'=<>`]+|'[^']*'|"[^"]*"))?)*\s*\/?>/iy;
const LINE_END = /[ \t\r]*(?:\n|$)/y;
const SPACE = /\s*/y;
/** HTML that is no tag: how it opens, and what closes it. */
const DELIMITED = [
  [/<!--/y, "-->"],
  [/<\?/y, "?>"],
  [/<!\[CDATA\[/y, "]]>"],
  [/<![a-z]/iy, ">"],
] as const;

/** Where a match that begins at `at` ends, or 0 with none. */
function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

function targetAt(text: string, at: number): Target & { end: number } {
  const start = endOf(SPACE, text, at);
  const { ok, str, pos } = parseLinkDestination(text, start, text.length);
  const end = ok ? pos : start;
  const titleEnd = endOf(TITLE, text, end);
  return { address: ok ? str : "", title: titleEnd ? [end, titleEnd] : null, end: titleEnd || end };
}

/** The definitions with which a paragraph begins. */
export function findDefinitions(text: string): Definition[] {
  const definitions: Definition[] = [];
  for (let at = 0; ; ) {
    const start = endOf(SPACE, text, at);
    const labelEnd = endOf(LABEL, text, start);
    if (!labelEnd || text[labelEnd] !== ":") return definitions;
    const label = normalizeReference(text.slice(start + 1, labelEnd - 1));
    let { address, title, end } = targetAt(text, labelEnd + 1);
    // What looked like its title may be the start of the next line's text.
    if (title && !endOf(LINE_END, text, end)) {
      end = title[0];
      title = null;
    }
    at = endOf(LINE_END, text, end);
    if (!at || !label || !text.slice(labelEnd + 1, end).trim()) return definitions;
    definitions.push({ label, address, title, span: [start, end] });
  }
}

export function findInline(text: string, from: number, isDefined: (label: string) => boolean): Inline {
  const found: Inline = { code: [], html: [], links: [], footnotes: [] };
  // Knowing where each closer last stands saves a search to the end for every opener that has none.
  const lastTicks = new Map(Array.from(text.matchAll(/`+/g), (run) => [run[0].length, run.index]));
  const lastClosers = DELIMITED.map(([, closer]) => text.lastIndexOf(closer));
  const brackets: { at: number; isImage: boolean }[] = [];
  let lastLinkAt = -1;

  function codeEnd(at: number, length: number): number {
    if ((lastTicks.get(length) ?? 0) <= at) return 0;
    const runs = /`+/g;
    runs.lastIndex = at + length;
    for (let run = runs.exec(text); run; run = runs.exec(text)) if (run[0].length === length) return runs.lastIndex;
    return 0;
  }

  function htmlEnd(at: number): number {
    for (const [index, [opener, closer]] of DELIMITED.entries()) {
      if (endOf(opener, text, at) && (lastClosers[index] ?? 0) >= at + 2)
        return text.indexOf(closer, at + 2) + closer.length;
    }
    return endOf(TAG, text, at);
  }

  /** What follows the words of a link, if they are one. */
  function linkAfter([start, close]: Span): { target: Link["target"]; end: number } | null {
    if (text[close + 1] === "(") {
      const { end, ...target } = targetAt(text, close + 2);
      const parenthesis = endOf(SPACE, text, end);
      if (text[parenthesis] === ")") return { target, end: parenthesis + 1 };
    }
    const end = endOf(LABEL, text, close + 1) || close + 1;
    const isOwnLabel = end <= close + 3;
    if (isOwnLabel && endOf(LABEL, text, start - 1) !== close + 1) return null;
    const name = isOwnLabel ? text.slice(start, close) : text.slice(close + 2, end - 1);
    const label = normalizeReference(name);
    if (label.startsWith("^")) found.footnotes.push(label.slice(1));
    return isDefined(label) ? { target: { label }, end } : null;
  }

  function closeBracket(at: number): number {
    const open = brackets.pop();
    // A link cannot hold another.
    if (!open || (!open.isImage && open.at < lastLinkAt)) return 0;
    const words: Span = [open.at, at];
    const link = linkAfter(words);
    if (!link) return 0;
    found.links.push({ isImage: open.isImage, words, target: link.target });
    if (!open.isImage) lastLinkAt = open.at;
    return link.end;
  }

  const marks = /\\[!-/:-@[-`{-~]|`+|<|!?\[|\]|https?:\/\/(?:(?!!\[)[^\s<>[\]`"\\])+/g;
  marks.lastIndex = from;
  for (let match = marks.exec(text); match; match = marks.exec(text)) {
    const { 0: mark, index: at } = match;
    let end = 0;
    if (mark.startsWith("`")) {
      end = codeEnd(at, mark.length);
      if (end) found.code.push([at, end]);
    } else if (mark === "<") {
      end = htmlEnd(at);
      if (end) found.html.push([at, end]);
    } else if (mark === "]") end = closeBracket(at);
    else if (mark === "[" || mark === "![") brackets.push({ at: marks.lastIndex, isImage: mark === "![" });
    else if (mark.startsWith("http")) {
      const address = unescapeAll(mark).replace(/(?<![.,;:!?)*_'])[.,;:!?)*_']+$/, "");
      found.links.push({ isImage: false, words: [at, marks.lastIndex], target: { address, title: null } });
    }
    if (end) marks.lastIndex = end;
  }
  return found;
}
