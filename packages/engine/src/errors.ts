import type { ZodError } from "zod";

/** Something that only the operator can mend. It shows as "waiting for setup". */
export class SetupError extends Error {
  constructor(
    message: string,
    /** What to do, and where. */
    readonly fix: string,
  ) {
    super(message);
  }
}

/** A failure that will pass at a known time, by the router's clock. */
export class RetryLater extends Error {
  constructor(
    message: string,
    readonly at: number,
  ) {
    super(message);
  }
}

/** A stored record that fails its schema. It stays in the store as it is. */
export class UnreadableRecord extends Error {
  constructor(
    /** Names the record: "ticket 4f2a", say. */
    readonly record: string,
    cause: string,
  ) {
    super(`The stored ${record} cannot be read (${cause}).`);
  }
}

/** Gives what `read` gives, or else the record that it could not read. */
export function orUnreadable<T>(read: () => T): T | UnreadableRecord {
  try {
    return read();
  } catch (error) {
    if (error instanceof UnreadableRecord) return error;
    throw error;
  }
}

export function messageOf(error: unknown): string {
  if (error instanceof SetupError) return `${error.message} ${error.fix}`;
  return error instanceof Error ? error.message : String(error);
}

/** Says in one line why a value failed its schema. */
export function describeIssues({ issues }: ZodError): string {
  return issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
    .join("; ");
}
