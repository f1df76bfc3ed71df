/** Cuts the hidden parts out of Markdown, by position, and leaves all else as it was typed (S-5). */
import { type Block, findBlocks, normalizeReference, type Piece, type Span, unescapeAll } from "./blocks.ts";
import { type Definition, findDefinitions, findInline } from "./inline.ts";
import { findInvisible } from "./invisible.ts";

export interface Visible {
  /** The source without its hidden parts. */
  text: string;
  /** The author's own words: without quotes and code either. */
  prose: string;
  /** The web addresses of its images, and of its links. */
  images: string[];
  links: string[];
}

/** As a browser reads HTML: whatever is not closed runs to the end. */
const MARKUP =
  /<!--(?:-?>|[\s\S]*?(?:--!?>|$))|<[!?][^>]*>?|<(\/?)([a-z][^\s/>]*)((?:=\s*"[^"]*"?|=\s*'[^']*'?|[^>])*)(>?)/gi;
const ATTRIBUTE = /<!--[\s\S]*?(?:--(?:>|$)|$)|\s?([^\s=/]+)(?:\s*=\s*(?:"([^"]*)"?|'([^']*)'?|(\S*)))?/g;
/** GitHub drops these with all that they hold. */
const UNSHOWN_ELEMENTS = new Set(["svg", "math", "noscript", "template"]);
const NOT_OWN_WORDS = new Set(["code", "pre", "blockquote"]);
/** Tags and supplementary selectors can spell out whole sentences, and no program's source needs them. */
const SPELLS_TEXT = /^[\u{e0000}-\u{e0fff}]/u;

const CUT = 1;
const CODE = 2;
const QUOTED = 4;

/**
 * A heard person's text loses only comments, invisible characters, `alt` and `title` text, unused definitions and surplus
 * cells, so that `Vec<u8>` arrives though GitHub does not show it. Anyone else's also loses the other places in which
 * words could be kept from the person who points to it.
 */
export function cutHidden(source: string, author: "heard" | "unheard"): Visible {
  return new Cutter(source, author === "heard").cut();
}

class Cutter {
  /** What each of the source's characters is. */
  private readonly flags: Uint8Array;
  private readonly definitions = new Map<string, Definition>();
  private readonly usedLabels = new Set<string>();
  private readonly usedFootnotes = new Set<string>();
  private readonly addresses: { at: number; address: string; isImage: boolean }[] = [];
  /** HTML elements of note that have begun and not ended, and where. */
  private readonly openElements = new Map<string, number>();
  /** All from here on is cut. */
  private end: number;

  constructor(
    private readonly source: string,
    private readonly isHeard: boolean,
  ) {
    this.flags = new Uint8Array(source.length);
    this.end = source.length;
  }

  cut(): Visible {
    const blocks = findBlocks(this.source);
    const defined = new Map(
      blocks.map((block) => [block, block.kind === "paragraph" ? findDefinitions(block.text) : []]),
    );
    for (const definition of [...defined.values()].flat().reverse()) this.definitions.set(definition.label, definition);
    for (const [block, definitions] of defined) this.readBlock(block, definitions.at(-1)?.span[1] ?? 0);

    for (const [block, definitions] of defined) {
      for (const definition of definitions) {
        const isUsed = this.usedLabels.has(definition.label) && this.definitions.get(definition.label) === definition;
        const hidden = isUsed ? definition.title : definition.span;
        if (hidden) this.mark(CUT, block, hidden);
      }
      if (block.kind === "footnote" && !this.usedFootnotes.delete(normalizeReference(block.label)))
        this.mark(CUT, block);
    }
    this.cutInvisible();
    this.markMatches(QUOTED, { start: 0, text: this.source }, /^ {0,3}>.*/gm);

    this.addresses.sort((a, b) => a.at - b.at);
    const shown = this.addresses.filter(
      ({ at, address }) => this.isKept(at) && /^https?:\/\/\S{1,2000}$/.test(address),
    );
    const addresses = (ofImages: boolean) => [
      ...new Set(shown.flatMap(({ address, isImage }) => (isImage === ofImages ? address : []))),
    ];
    return {
      text: this.without(CUT),
      prose: this.without(CUT | CODE | QUOTED),
      images: addresses(true),
      links: addresses(false),
    };
  }

  private isKept(at: number): boolean {
    return at < this.end && !((this.flags[at] ?? 0) & CUT);
  }

  private mark(flag: number, piece: Piece, [from, to]: Span = [0, piece.text.length]): void {
    for (let at = piece.start + from; at < piece.start + to; at++) this.flags[at] = (this.flags[at] ?? 0) | flag;
  }

  private markMatches(flag: number, piece: Piece, pattern: RegExp): void {
    for (const { 0: match, index } of piece.text.matchAll(pattern))
      this.mark(flag, piece, [index, index + match.length]);
  }

  private without(flags: number): string {
    let text = "";
    let from = 0;
    for (let at = 0; at < this.end; at++) {
      if (!((this.flags[at] ?? 0) & flags)) continue;
      text += this.source.slice(from, at);
      from = at + 1;
    }
    return text + this.source.slice(from, this.end);
  }

  private readBlock(block: Block, from: number): void {
    if (block.kind === "paragraph" || block.kind === "line") this.readInline(block, from);
    else if (block.kind === "code") this.readCode(block);
    else if (block.kind === "html" || (block.kind === "unparsed" && this.isHeard)) this.readHtml(block);
    else if (block.kind !== "footnote") this.mark(CUT, block);
  }

  private readCode(block: Piece): void {
    this.mark(CODE, block);
    const [opening = "", language, rest = ""] = /^[^`~\r\n]*(?:`{3,}|~{3,})[ \t]*(\S*)(.*)/.exec(block.text) ?? [];
    if (!this.isHeard) this.mark(CUT, block, [opening.length - rest.length, opening.length]);
    // `%%{` begins a diagram's settings, which a heard person may mean.
    if (language === "mermaid") this.markMatches(CUT, block, this.isHeard ? /%%(?<=^[ \t>]*%%)(?!\{).*/gm : /%%.*/g);
    if (language === "math") this.cutPhantoms(block);
  }

  private cutPhantoms(piece: Piece): void {
    if (!this.isHeard) this.markMatches(CUT, piece, /\\[hv]?phantom\{[^{}]*\}/g);
  }

  private readInline(piece: Piece, from: number): void {
    const { code, html, links, footnotes } = findInline(piece.text, from, (label) => this.definitions.has(label));
    for (const span of code) this.mark(CODE, piece, span);
    for (const [start, end] of html) this.readHtml({ start: piece.start + start, text: piece.text.slice(start, end) });
    for (const label of footnotes) this.usedFootnotes.add(label);
    // From the last, so that the images in another's `alt` text are found cut already.
    for (const { isImage, words, target } of links.reverse()) {
      if (!this.isKept(piece.start + words[0] - 1) && words[0] > 0) continue;
      if (isImage) this.mark(CUT, piece, words);
      if ("label" in target) this.usedLabels.add(target.label);
      else if (target.title) this.mark(CUT, piece, target.title);
      const { address = "" } = ("label" in target ? this.definitions.get(target.label) : target) ?? {};
      this.addresses.push({ at: piece.start + words[1] - (isImage ? 0 : 1), address, isImage });
    }
    this.cutPhantoms(piece);
  }

  private readHtml(piece: Piece): void {
    for (const { 0: markup, 1: slash, 2: name, 3: attributes = "", 4: closer = "", index } of piece.text.matchAll(
      MARKUP,
    )) {
      const whole = { start: piece.start + index, text: markup };
      // It lies in a comment that an earlier block opened.
      if (!this.isKept(whole.start)) continue;
      const isComment = markup.startsWith("<!--");
      if (name) {
        const start = whole.start + markup.length - closer.length - attributes.length;
        this.readAttributes(name.toLowerCase(), { start, text: attributes });
        this.readElement(name.toLowerCase(), whole, slash === "/");
      } else if (isComment || !this.isHeard) this.mark(CUT, whole);

      // What is left open hides the blocks after it too.
      if (isComment ? /--!?>$/.test(markup) : this.isHeard || (name ? closer : markup.endsWith(">"))) continue;
      const commentEnd = this.isHeard ? this.source.indexOf("-->", whole.start) : -1;
      if (commentEnd >= 0) this.mark(CUT, whole, [0, commentEnd + 3 - whole.start]);
      else this.end = Math.min(this.end, whole.start);
    }
  }

  private readAttributes(element: string, piece: Piece): void {
    for (const { 0: attribute, 1: given, 2: double, 3: single, 4: bare, index } of piece.text.matchAll(ATTRIBUTE)) {
      const name = given?.toLowerCase();
      const value = double ?? single ?? bare;
      const isAddress = (name === "href" || name === "src") && /^\S*$/.test(value ?? "");
      const isHidden = this.isHeard
        ? !name || ((name === "alt" || name === "title") && value !== undefined)
        : !isAddress;
      if (isHidden) this.mark(CUT, piece, [index, index + attribute.length]);
      if (isAddress)
        this.addresses.push({ at: piece.start + index, address: unescapeAll(value ?? ""), isImage: element === "img" });
    }
  }

  private readElement(name: string, tag: Piece, isEnd: boolean): void {
    const flag = NOT_OWN_WORDS.has(name) ? QUOTED : UNSHOWN_ELEMENTS.has(name) && !this.isHeard ? CUT : 0;
    const start = this.openElements.get(name);
    if (flag && !isEnd) this.openElements.set(name, start ?? tag.start + tag.text.length);
    if (!isEnd || start === undefined) return;
    this.openElements.delete(name);
    this.mark(flag, { start, text: "" }, [0, tag.start - start]);
  }

  /** In a heard person's code they stay, since a stray one may be the very bug. */
  private cutInvisible(): void {
    const whole = { start: 0, text: this.source };
    const isCode = (at: number) => Boolean((this.flags[at] ?? 0) & CODE);
    for (const span of findInvisible(this.source)) {
      if (!this.isHeard || !isCode(span[0]) || SPELLS_TEXT.test(this.source.slice(...span)))
        this.mark(CUT, whole, span);
    }
    for (const { 0: entity, index } of this.source.matchAll(/&#x?[\da-f]{1,7};/gi)) {
      if (!isCode(index) && findInvisible(unescapeAll(entity)).length > 0)
        this.mark(CUT, whole, [index, index + entity.length]);
    }
  }
}

/** Whether the mention stands as a word of its own. Case does not matter. */
export function mentions(prose: string, mention: string): boolean {
  const literal = mention.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return new RegExp(`(?<![\\w-])${literal}(?![\\w-])`, "i").test(prose);
}
