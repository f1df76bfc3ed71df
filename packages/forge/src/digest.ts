import { createHash } from "node:crypto";

/** A short name for a JSON value, by which a change in it shows. */
export function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
}
