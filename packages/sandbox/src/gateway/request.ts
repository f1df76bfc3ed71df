/**
 * Reads a model call's JSON for the gateway's checks. Nearly all of a request is text and images that no check reads,
 * and parsing those would hold up every call, so they are stepped over.
 */
import { isUtf8 } from "node:buffer";
import { asObject, type Json, UNCHECKED_TEXT } from "./calls.ts";

const BACKSLASH = 0x5c;

/** The index of the quote that closes the string whose text goes on at `from`. */
function closingQuote(json: string, from: number): number {
  for (let quote = json.indexOf('"', from); quote >= 0; quote = json.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (json.charCodeAt(quote - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return quote;
  }
  throw new SyntaxError("A string is not closed.");
}

/** The same JSON less its unchecked text, and the number of strings in it, keys included. */
function outline(bytes: Buffer): { json: string; strings: number } {
  // One character for each byte is the quickest to make, and in UTF-8 no other character holds a quote's byte.
  const whole = bytes.toString("latin1");
  let json = "";
  let copied = 0;
  let strings = 0;
  for (let open = whole.indexOf('"'), close = 0; open >= 0; open = whole.indexOf('"', close + 1)) {
    UNCHECKED_TEXT.lastIndex = open;
    if (UNCHECKED_TEXT.test(whole)) {
      json += whole.slice(copied, UNCHECKED_TEXT.lastIndex);
      close = closingQuote(whole, UNCHECKED_TEXT.lastIndex);
      copied = close;
      strings += 2;
    } else {
      close = closingQuote(whole, open + 1);
      strings += 1;
    }
  }
  return { json: Buffer.from(json + whole.slice(copied), "latin1").toString(), strings };
}

function countStrings(value: unknown): number {
  if (typeof value !== "object") return Number(typeof value === "string");
  let count = 0;
  if (Array.isArray(value)) for (const item of value) count += countStrings(item);
  else for (const key in value) count += 1 + countStrings((value as Json)[key]);
  return count;
}

/** Gives the request as the checks need it, and the bytes to pass on. Throws if it is not JSON. */
export function readRequest(bytes: Buffer): { body: Json; bytes: Buffer } {
  const { json, strings } = outline(bytes);
  const body: unknown = JSON.parse(json);
  // A string is missing only where a repeated key has replaced an earlier one.
  if (countStrings(body) === strings && isUtf8(bytes)) return { body: asObject(body), bytes };
  // Parsers differ on repeated keys and broken UTF-8. Written anew, the provider reads what was checked.
  const whole = asObject(JSON.parse(bytes.toString()));
  return { body: whole, bytes: Buffer.from(JSON.stringify(whole)) };
}
