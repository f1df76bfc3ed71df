import { messageOf, SetupError } from "@superagent/engine";

/** The forge answered, and refused. A request that got no answer rejects with any other error. */
export class ForgeError extends Error {
  constructor(
    /** The HTTP status. */
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The repository does not exist, or the router's account cannot see it. */
export class RepoNotFound extends SetupError {}

export function hasStatus(error: unknown, ...statuses: number[]): error is ForgeError {
  return error instanceof ForgeError && statuses.includes(error.status);
}

/** For `catch`: gives null in place of something that is deleted or out of sight. */
export function nullIfGone(error: unknown): null {
  if (hasStatus(error, 404, 410)) return null;
  throw error;
}

/** For `catch`: gives null in place of what the router's account or token may not see. */
export function nullIfHidden(error: unknown): null {
  if (hasStatus(error, 403, 404)) return null;
  throw error;
}

/** A 403 on a write means a permission that only the operator can grant. Other errors are returned as they are. */
export function explainForbidden(error: unknown, action: string): unknown {
  if (!hasStatus(error, 403)) return error;
  return new SetupError(
    `The router may not ${action} (${error.message}).`,
    "Give it write access to issues, pull requests and code. `superagent doctor` names each right that is missing.",
  );
}

/** `fetch` keeps the reason, such as a proxy's refusal, in the error's causes. */
export function explainUnreachable(error: unknown): string {
  let root = error;
  while (root instanceof Error && root.cause instanceof Error) root = root.cause;
  const reason = messageOf(root) || messageOf(error);
  // What OpenSSL makes of a reply in plain HTTP, by its version.
  if (/wrong version number|packet length too long/.test(reason))
    return "it does not answer in HTTPS. Should its address, or its proxy's, start with http://?";
  return /certificate/.test(reason)
    ? `${reason}. If it has a private authority, name that one's file in NODE_EXTRA_CA_CERTS.`
    : reason;
}
