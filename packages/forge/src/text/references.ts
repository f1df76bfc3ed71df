/** Whether a text names a thread. */
import type { Thread } from "@superagent/engine";
import { cutHidden } from "./visible.ts";

/** No forge allows a longer name. Without that bound, a long dotted word would be read again from each of its dots. */
const SHORT_REFERENCE = /(?<![\w/&-])(?:([\w.-]{1,100}\/[\w.-]{1,100})?#|GH-)(\d+)\b/gi;

/** Code, quotes and a template's hidden hints do not count. */
export function refersTo(body: string, { number, repoName, url }: Thread): boolean {
  const { text, prose } = cutHidden(body, "heard");
  const short = [...prose.matchAll(SHORT_REFERENCE)].some(
    ([, name = repoName, digits]) => Number(digits) === number && name.toLowerCase() === repoName.toLowerCase(),
  );
  return (
    short ||
    text
      .split(url)
      .slice(1)
      .some((after) => !/^\d/.test(after))
  );
}

/** One of the words by which a merge closes an issue, and what follows it. */
const CLOSING = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +(\S+)/gi;

export function saysCloses(body: string, thread: Thread): boolean {
  const claims = cutHidden(body, "heard").text.replace(/(`+)[^`]*\1|^ {0,3}>.*/gm, "");
  return [...claims.matchAll(CLOSING)].some(([, target = ""]) => refersTo(target, thread));
}

export function withoutClosing(text: string, thread: Thread): string {
  return text.replace(CLOSING, (claim, target: string) => (refersTo(target, thread) ? `Part of ${target}` : claim));
}
