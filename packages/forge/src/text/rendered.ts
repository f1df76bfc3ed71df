/** Reduces Markdown to what GitHub shows of it (S-5), by rendering it and reading the result back. */
import { Parser } from "htmlparser2";
import MarkdownIt, { type PluginSimple } from "markdown-it";
import footnotes from "markdown-it-footnote";
import { withoutInvisible } from "./invisible.ts";

export interface Rendered {
  /** Plain Markdown. */
  text: string;
  /** The author's own words: without quotes and code. */
  prose: string;
  images: string[];
}

// The plugin is typed against the CommonJS twin of the same class.
const markdown = new MarkdownIt({ html: true }).use(footnotes as unknown as PluginSimple);
markdown.renderer.rules.footnote_anchor = () => "";

/** GitHub shows these tags as text. */
const ESCAPED_TAGS = /<(?=\/?(?:title|textarea|style|xmp|iframe|noembed|noframes|script|plaintext)[\s/>])/gi;
const UNSHOWN = new Set("template svg math noscript object video audio canvas rp select datalist dialog".split(" "));
const BLOCKS = new Set("p div ul ol table details summary section hr dl dt dd".split(" "));
const WRAPPERS: Record<string, string> = { em: "_", i: "_", strong: "**", b: "**", s: "~~", del: "~~" };
/** Deeper elements add no formatting, so that nesting cannot multiply the work. */
const DEEPEST = 24;

interface Element {
  name: string;
  attributes: Record<string, string>;
  content: string;
  items: number;
}

export function render(source: string): Rendered {
  const root: Element = { name: "", attributes: {}, content: "", items: 0 };
  const open = [root];
  const depth = { all: 0, unshown: 0, code: 0, quote: 0 };
  const images: string[] = [];
  let prose = "";
  const top = () => open.at(-1) ?? root;
  const count = (name: string, by: number): void => {
    depth.all += by;
    if (UNSHOWN.has(name)) depth.unshown += by;
    if (name === "code" || name === "pre") depth.code += by;
    if (name === "blockquote") depth.quote += by;
  };

  const parser = new Parser({
    onopentag(name, attributes) {
      count(name, 1);
      if (depth.all <= DEEPEST) open.push({ name, attributes, content: "", items: Number(attributes.start) - 1 || 0 });
    },
    ontext(text) {
      if (depth.unshown > 0) return;
      top().content += text;
      if (depth.code + depth.quote === 0) prose += text;
    },
    onclosetag(name) {
      const element = depth.all <= DEEPEST ? open.pop() : undefined;
      if (element && depth.unshown === 0) {
        const source = name === "img" ? webAddress(element.attributes.src) : null;
        if (source) images.push(source);
        top().content += source ? `![image](${source})` : asMarkdown(element, top());
      }
      count(name, -1);
    },
  });
  parser.end(markdown.render(source).replace(ESCAPED_TAGS, "&lt;"));
  return { text: withoutInvisible(root.content).trim(), prose: withoutInvisible(prose), images };
}

function webAddress(address = ""): string | null {
  return /^https?:\/\/\S{1,2000}$/.test(address) ? address : null;
}

function asMarkdown({ name, attributes, content }: Element, parent: Element): string {
  if (name === "code" && parent.name === "pre") {
    const language = /^language-([\w+#-]{1,20})$/.exec(attributes.class ?? "")?.[1] ?? "";
    parent.attributes.language = language;
    // A diagram does not show its comments.
    return language === "mermaid" ? content.replace(/^[ \t]*%%.*\n/gm, "") : content;
  }
  if (name === "pre") {
    const fence = content.includes("```") ? "~~~~" : "```";
    return `${fence}${/^[\w+#-]{1,20}$/.exec(attributes.language ?? "") ?? ""}\n${content.trimEnd()}\n${fence}\n`;
  }
  if (name === "code") return `\`${content}\``;
  if (name === "br") return "\n";
  const inner = content.trim();
  if (name === "a") {
    const href = webAddress(attributes.href);
    return href && withoutInvisible(inner) && inner !== href ? `[${inner}](${href})` : content;
  }
  if (name === "blockquote") return `> ${inner.replaceAll("\n", "\n> ")}\n`;
  if (name === "li") return `${parent.name === "ol" ? `${++parent.items}.` : "-"} ${inner.replaceAll("\n", "\n  ")}`;
  if (name === "tr") return `| ${inner.replaceAll("\n", " ")}`;
  if (name === "td" || name === "th") return `${inner} |`;
  if (name === "thead" || name === "tbody") return inner;
  if (/^h[1-6]$/.test(name)) return `${"#".repeat(Number(name[1]))} ${inner}\n`;
  if (BLOCKS.has(name)) return `${inner.replace(/\\[hv]?phantom\{[^{}]*\}/g, "")}\n`;
  const wrapper = Object.hasOwn(WRAPPERS, name) ? WRAPPERS[name] : "";
  return `${wrapper}${content}${wrapper}`;
}

/** Whether the mention stands as a word of its own. Case does not matter. */
export function mentions(prose: string, mention: string): boolean {
  const literal = mention.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  return new RegExp(`(?<![\\w-])${literal}(?![\\w-])`, "i").test(prose);
}
