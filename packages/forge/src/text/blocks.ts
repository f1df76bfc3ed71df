/** Where a Markdown text's blocks are. markdown-it finds them in linear time; micromark, which gives offsets, does not. */
import MarkdownIt, { type PluginSimple, type Token } from "markdown-it";
import footnotes from "markdown-it-footnote";

/** Offsets in the source. The end is not included. */
export type Span = [start: number, end: number];

/** A stretch of the source. `text` has its length, with the marks of the lists and quotes around it as spaces. */
export interface Piece {
  start: number;
  text: string;
}

export type Block = Piece &
  (
    | { kind: "paragraph" | "html" | "code" | "surplus" }
    /** A `#` heading or a table's cell. */
    | { kind: "line" }
    | { kind: "footnote"; label: string }
    /** Nested deeper than the parser goes. */
    | { kind: "unparsed" }
  );

const DEEPEST = 100;

// The plugin is typed against the CommonJS twin of the same class.
const markdown = new MarkdownIt({ html: true }).use(footnotes as unknown as PluginSimple);
// Definitions leave no token, so they are left in their paragraphs.
markdown.disable("reference");

export const { normalizeReference, unescapeAll } = markdown.utils;
export const { parseLinkDestination } = markdown.helpers;

export function findBlocks(source: string): Block[] {
  const lineStarts = [0, ...Array.from(source.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  const lines = (from: number, to: number): Piece => {
    const start = lineStarts[from] ?? source.length;
    return { start, text: source.slice(start, lineStarts[to]) };
  };
  /** Each line of a token's content is the end of a line of the source. */
  const contentOf = ({ content }: Token, from: number): Piece => {
    const masked = content.split("\n").map((ownText, index) => {
      const { text } = lines(from + index, from + index + 1);
      const own = ownText.trim();
      return (" ".repeat(Math.max(0, text.lastIndexOf(own))) + own).padEnd(text.length - 1).padEnd(text.length, "\n");
    });
    return { start: lines(from, from).start, text: masked.join("") };
  };

  const tokens: Token[] = [];
  markdown.block.parse(source.replace(/\r\n?/g, "\n"), markdown, {}, tokens);
  const blocks: Block[] = [];
  const openFootnotes: { label: string; from?: number }[] = [];
  let columns = 0;
  let lastLine = 0;
  for (const [index, token] of tokens.entries()) {
    const { type, map } = token;
    if (type === "footnote_reference_open") openFootnotes.push({ label: token.meta.label });
    if (type === "footnote_reference_close") {
      const { label = "", from = lastLine } = openFootnotes.pop() ?? {};
      blocks.push({ kind: "footnote", label, ...lines(from, lastLine) });
    }
    if (type === "table_open") columns = 0;
    if (type === "th_open") columns++;
    if (!map) continue;

    const [from, to] = map;
    lastLine = to;
    for (const footnote of openFootnotes) footnote.from ??= from;
    if (type === "fence" || type === "code_block") blocks.push({ kind: "code", ...lines(from, to) });
    else if (type === "html_block") blocks.push({ kind: "html", ...contentOf(token, from) });
    else if (type === "tr_open") blocks.push(...cellsOf(lines(from, to), columns || Infinity));
    else if (type === "inline") {
      // An underlined heading can begin with definitions, as a paragraph can.
      const kind = tokens[index - 1]?.markup.startsWith("#") ? "line" : "paragraph";
      blocks.push({ kind, ...contentOf(token, from) });
    } else if (token.level >= DEEPEST - 1) blocks.push({ kind: "unparsed", ...lines(from, to) });
  }
  return blocks;
}

function cellsOf({ start, text }: Piece, columns: number): Block[] {
  const row = text.trimEnd();
  const cells: Block[] = [];
  let from = /^[\s>]*\|?/.exec(row)?.[0].length ?? 0;
  while (from < row.length && cells.length < columns) {
    const length = row.slice(from).search(/(?<!\\)\||$/);
    cells.push({ kind: "line", start: start + from, text: row.slice(from, from + length) });
    from += length + 1;
  }
  if (from < row.length) cells.push({ kind: "surplus", start: start + from, text: row.slice(from) });
  return cells;
}
