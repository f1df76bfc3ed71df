import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { parse } from "dotenv";

export interface ConfigFile {
  values: Map<string, { value: string; line: number }>;
  /** Lines that could mean more than one thing, or nothing. */
  mistakes: { line: number; problem: string; fix: string }[];
}

/** Text as editors save it: UTF-8, or whatever its byte-order mark says. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8");
}

const ENTRY =
  /^[^\S\n]*(?:export[^\S\n]+)?([A-Za-z_]\w*)[^\S\n]*=[^\S\n]*('[^']*'(?=[^\S\n]*(?:#.*)?$)|"(?:\\.|[^"\\])*"(?=[^\S\n]*(?:#.*)?$)|.*).*$|^.*$/gm;

/** The timeline offers a line for each refused host. Pasted below another, it would silently take that one's hosts away. */
const SET_ONCE = "PI_SUPERAGENT_NETWORK";

/** dotenv reads each value. It skips what it cannot read without a word, so the lines are accounted for here. */
export function parseConfig(text: string): ConfigFile {
  const file: ConfigFile = { values: new Map(), mistakes: [] };
  let line = 1;
  // Text from a web page brings no-break spaces, at which no shell would split a command.
  const plain = text.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  for (const [entry, name, raw = ""] of plain.matchAll(ENTRY)) {
    const mistake = (problem: string, fix: string) => file.mistakes.push({ line, problem, fix });
    const isQuoted = /^(["']).*\1$/s.test(raw);
    if (/^\s*(#.*)?$/.test(entry)) {
      line++;
      continue;
    }
    if (/[\0\ufffd]/.test(entry.replace(/\s#.*$/, ""))) mistake("This line is not UTF-8.", "Save the file as UTF-8.");
    else if (!name) mistake("This line is no setting.", "Write NAME=value, or begin the line with #.");
    else if (/^[‘’“”]/.test(raw)) mistake(`${name} has curly quotes.`, "Use straight ones.");
    else if (/^["']/.test(raw) && (!isQuoted || /\n\s*(export )?PI_SUPERAGENT_\w+=/.test(raw)))
      mistake(
        `${name} has a quote that does not end where its value does.`,
        "Put the whole value in one pair of quotes.",
      );
    else if (!isQuoted && /[^\s#]#|=#\S/.test(entry.replace(/\s#.*$/, "")))
      mistake(
        `In ${name}, the # could begin a comment or belong to the value.`,
        "Put the value in quotes, or a space before the comment.",
      );
    else {
      // In double quotes, a shell drops the backslash before these, and dotenv does not.
      const value = raw.startsWith('"')
        ? raw.slice(1, -1).replace(/\\(["\\$`])/g, "$1")
        : (parse(`VALUE=${raw}`).VALUE ?? "");
      const earlier = name === SET_ONCE ? file.values.get(name) : undefined;
      if (earlier?.value && value && earlier.value !== value)
        mistake(
          `${name} is set on line ${earlier.line} too.`,
          `Keep one line. For both: ${name}=${quoted(`${earlier.value},${value}`)}`,
        );
      file.values.set(name, { value, line });
    }
    line += entry.split("\n").length;
  }
  return file;
}

/** A value as it must stand in the file. */
export function quoted(value: string): string {
  return /^[\w./:@,-]*$/.test(value) ? value : `"${value.replace(/["\\$`]/g, "\\$&")}"`;
}

/** The file's text with one variable set: where it last stands, keeping that line's comment, or else at the end. */
export function withValue(text: string, name: string, value: string): string {
  const found = [...text.matchAll(ENTRY)].findLast((match) => match[1] === name);
  if (!found) return `${text}${/(^|\n)$/.test(text) ? "" : "\n"}${name}=${quoted(value)}\n`;
  const [entry, , raw = ""] = found;
  const old = /^["']/.test(raw) ? raw : raw.replace(/(^|\s+)#.*$/, "");
  const start = found.index + entry.indexOf(raw, entry.indexOf("=") + 1);
  return text.slice(0, start) + quoted(value) + text.slice(start + old.length).replace(/^#/, " #");
}
