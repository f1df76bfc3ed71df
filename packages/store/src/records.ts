/** Records are stored as JSON, and checked against their schema on the way in and on the way out. */
import { describeIssues, messageOf, UnreadableRecord } from "@superagent/engine";
import { ZodError, type ZodType } from "zod";

/** A record that fails here is refused, since it could never be read again. */
export function encode<T>(schema: ZodType<T>, record: T): string {
  const { data, error } = schema.safeParse(record);
  if (error) throw new Error(`A record cannot be stored (${describeIssues(error)}).`);
  return JSON.stringify(data);
}

/** Reads records, and remembers those that fail. */
export class Decoder {
  readonly unreadable = new Map<string, UnreadableRecord>();

  /** `name` is for people: "ticket 4f2a", say. */
  decode<T>(schema: ZodType<T>, name: string, json: string): T | UnreadableRecord {
    try {
      const record = schema.parse(JSON.parse(json));
      this.unreadable.delete(name);
      return record;
    } catch (cause) {
      const error = new UnreadableRecord(name, cause instanceof ZodError ? describeIssues(cause) : messageOf(cause));
      this.unreadable.set(name, error);
      return error;
    }
  }
}
