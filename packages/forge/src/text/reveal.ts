import { findInvisible } from "./invisible.ts";
import { cutHidden } from "./visible.ts";

/** Markdown that shows all that it holds. If any part would be hidden, all markup that could hide it becomes plain text. */
export function revealHidden(source: string): string {
  if (cutHidden(source, "unheard").text === source) return source;
  let named = "";
  let from = 0;
  for (const [start, end] of findInvisible(source)) {
    named += `${source.slice(from, start)}(U+${source.codePointAt(start)?.toString(16).toUpperCase()})`;
    from = end;
  }
  return (named + source.slice(from)).replace(/[\\`~[|$&]/g, "\\$&").replaceAll("<", "&lt;");
}
