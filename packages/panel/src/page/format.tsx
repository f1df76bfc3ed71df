/** Times, and other people's text. */
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

function ago(at: number): string {
  const minutes = Math.floor((Date.now() - at) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 1440 ? `${Math.floor(minutes / 60)} h ago` : new Date(at).toLocaleDateString();
}

export function Time({ at }: { at: number }): JSX.Element {
  const date = new Date(at);
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString()}>
      {ago(at)}
    </time>
  );
}

export function duration(ms: number): string {
  if (ms < 9950) return `${(Math.max(0, ms) / 1000).toFixed(1)} s`;
  if (ms < 59_500) return `${Math.round(ms / 1000)} s`;
  const minutes = Math.round(ms / 60_000);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: these begin and end a terminal's codes
const TERMINAL_CODES = /\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[ -/]*[0-~]/g;

/** Output as a terminal would leave it: without colour codes, and with only the last state of a progress bar. */
export function withoutTerminalCodes(text: string): string {
  return text
    .replace(TERMINAL_CODES, "")
    .split("\n")
    .map((line) => line.split("\r").findLast(Boolean) ?? "")
    .join("\n");
}

export function ExternalLink(props: { href: string; class?: string; children: ComponentChildren }): JSX.Element {
  const href = /^https?:/.test(props.href) ? props.href : undefined;
  return <a {...props} href={href} target="_blank" rel="noreferrer" />;
}

/** Shows the start of what is tall, with a button for the rest. */
export function Clamp({ children }: { children: ComponentChildren }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);
  const [isTall, setTall] = useState(false);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element || isOpen) return undefined;
    const observer = new ResizeObserver(() => setTall(element.scrollHeight > element.clientHeight + 1));
    observer.observe(element.firstElementChild ?? element);
    return () => observer.disconnect();
  }, [isOpen]);
  // The button lies over the cut text, so that its coming moves nothing on the page.
  return (
    <div class={`clamp ${isOpen ? "" : "clamped"} ${isTall ? "tall" : ""}`}>
      <div ref={box}>
        <div>{children}</div>
      </div>
      {isTall && (
        <button type="button" class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? "Show less" : "Show all"}
        </button>
      )}
    </div>
  );
}

/** A program's output. Of a long one the start and the end show, since the end has the verdict. */
export function Output({ text, brief = false }: { text: string; brief?: boolean }): JSX.Element {
  const [isWhole, setWhole] = useState(false);
  const [first, last] = brief ? [2, 4] : [6, 14];
  const lines = withoutTerminalCodes(text).trimEnd().split("\n");
  const hidden = lines.length - first - last;
  if (isWhole || hidden < 3) return <pre class="output">{lines.join("\n")}</pre>;
  return (
    <pre class="output">
      {lines.slice(0, first).join("\n")}
      <button type="button" class="link" onClick={() => setWhole(true)}>
        Show {hidden.toLocaleString()} more lines
      </button>
      {lines.slice(-last).join("\n")}
    </pre>
  );
}
