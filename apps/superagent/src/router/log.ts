import { basename, dirname } from "node:path";
import type { Writable } from "node:stream";
import type { LogFields, Logger } from "@superagent/engine";
import { createStream } from "rotating-file-stream";

/** One event a line (S-39). A value that is not one plain word is quoted, so that no text can forge a line or a field. */
export function logLine(at: Date, level: string, event: string, fields: LogFields): string {
  const quoted = (text: string) =>
    JSON.stringify(text).replace(
      /[\p{Cc}\p{Cf}\u2028\u2029]/gu,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
  const pairs = Object.entries(fields).flatMap(([key, value]) => {
    if (value === undefined || value === null) return [];
    return ` ${key}=${/^[\w.,:/#@[\]+-]+$/.test(String(value)) ? value : quoted(String(value).slice(0, 2000))}`;
  });
  return `${at.toISOString()} ${level.toUpperCase()} ${event}${pairs.join("")}\n`;
}

/** `echo` gets each line too. */
export function openLog(
  file: string,
  echo?: (line: string) => void,
  size: `${number}${"K" | "M"}` = "10M",
): Logger & { close(): Promise<void> } {
  let stream: Writable | null = null;
  const at =
    (level: string): Logger["info"] =>
    (event, fields = {}) => {
      const line = logLine(new Date(), level, event, fields);
      // A full disk ends a stream, so the next line opens another.
      stream ??= (createStream(basename(file), { path: dirname(file), size, rotate: 5, mode: 0o600 }) as Writable).on(
        "error",
        () => {
          stream = null;
        },
      );
      stream.write(line);
      echo?.(line);
    };
  return {
    info: at("info"),
    warn: at("warn"),
    error: at("error"),
    close: () => new Promise((resolve) => (stream ? stream.end(resolve) : resolve())),
  };
}
