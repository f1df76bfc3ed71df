import { Refusal } from "./api/route.ts";

const MINUTE_MS = 60_000;
const HOUR_MS = 3_600_000;

export function secondaryRefusal(retryAfter: number): Refusal {
  return new Refusal(403, "You have exceeded a secondary rate limit", { "retry-after": String(retryAfter) });
}

/** GitHub's limits on an account's bursts. A 304 counts too, and going over stops all its requests for a minute. */
export class SecondaryLimits {
  enforced = false;
  /** The server time that each request is taken to use. */
  serverMs = 0;
  private readonly accounts = new Map<string, { reads: number[]; writes: number[]; blockedUntil: number }>();

  count(login: string, isWrite: boolean, now: number): void {
    if (!this.enforced) return;
    const account = this.accounts.get(login) ?? { reads: [], writes: [], blockedUntil: 0 };
    this.accounts.set(login, account);
    if (now >= account.blockedUntil) {
      (isWrite ? account.writes : account.reads).push(now);
      account.reads = account.reads.filter((at) => now - at < MINUTE_MS);
      account.writes = account.writes.filter((at) => now - at < HOUR_MS);
      const reads = account.reads.length;
      const writes = account.writes.filter((at) => now - at < MINUTE_MS).length;
      const isTooBusy = reads + 5 * writes > 900 || (reads + writes) * this.serverMs > 90_000;
      const writesTooMuch = isWrite && (writes > 80 || account.writes.length > 500);
      if (isTooBusy || writesTooMuch) account.blockedUntil = now + MINUTE_MS;
    }
    if (now < account.blockedUntil) throw secondaryRefusal(Math.ceil((account.blockedUntil - now) / 1000));
  }
}
