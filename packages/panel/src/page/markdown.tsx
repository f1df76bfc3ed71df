import type { TicketView } from "@superagent/engine";
import DOMPurify from "dompurify";
import MarkdownIt from "markdown-it";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { withoutTerminalCodes } from "./format.tsx";

const markdown = new MarkdownIt({ linkify: true, breaks: true }).disable("image");
// `setup.py` and `README.md` look like hosts in Paraguay and Moldova.
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

/** Where a link leads. A relative one names a file of the ticket's repository. Null for one that leads nowhere. */
function resolveLink(href: string, ticket: TicketView | undefined): string | null {
  if (/^(https?|mailto):/i.test(href)) return href;
  const repoUrl = ticket && /^https?:.*(?=\/(issues|pulls?)\/\d+$)/.exec(ticket.thread.url)?.[0];
  if (!repoUrl) return null;
  if (href.startsWith("../") || href.startsWith(`/${ticket.thread.repoName}/`))
    return new URL(href, ticket.thread.url).href;
  // Agents write a file's full path in their workspace, and its line as `:12`.
  const path = href.replace(/^\/.*?\/workspace\//, "").replace(/:(\d+)(:\d+)?$/, "#L$1");
  if (/^([/#?]|[a-z][\w+.-]*:|$)/i.test(path)) return null;
  const isPushed = (ticket.pull || ticket.borrowsBranch) && !ticket.ended;
  return new URL(path, `${repoUrl}/blob/${isPushed ? ticket.branch.replaceAll("#", "%23") : "HEAD"}/`).href;
}

function render(text: string, ticket: TicketView | undefined): string {
  const body = DOMPurify.sanitize(markdown.render(withoutTerminalCodes(text)), {
    FORBID_ATTR: ["style"],
    RETURN_DOM: true,
  }) as HTMLElement;
  for (const link of Array.from(body.querySelectorAll("a"))) {
    const href = resolveLink(link.getAttribute("href") ?? "", ticket);
    if (href) Object.assign(link, { href, target: "_blank", rel: "noreferrer" });
    else link.replaceWith(...Array.from(link.childNodes));
  }
  // Each block takes its direction from its own words. Code runs left to right, and does not count towards that.
  for (const block of Array.from(body.children)) block.setAttribute("dir", "auto");
  for (const code of Array.from(body.querySelectorAll("code, pre"))) code.setAttribute("dir", "ltr");
  return body.innerHTML;
}

/** People's and agents' Markdown. Their HTML shows as text, and their images as links. */
export function Markdown({ text, ticket }: { text: string; ticket?: TicketView }): JSX.Element {
  const html = useMemo(() => render(text, ticket), [text, ticket?.pull?.id, ticket?.ended]);
  return <div class="markdown" dangerouslySetInnerHTML={{ __html: html }} />;
}
