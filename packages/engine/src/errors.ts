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

export function messageOf(error: unknown): string {
  if (error instanceof SetupError) return `${error.message} ${error.fix}`;
  return error instanceof Error ? error.message : String(error);
}
