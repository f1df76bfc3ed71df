/** Who is heard (S-2, S-3). */
import { type Clock, SetupError } from "@superagent/engine";
import { hasStatus } from "../errors.ts";
import type { Repo } from "../repo.ts";
import type { User } from "../shapes.ts";
import { markerOf } from "../text/markers.ts";

export interface Audience {
  /** If not empty, only logins that fit these patterns are heard, whatever their permissions. */
  allowed: string[];
  /** Patterns in which `*` stands for anything. */
  bots: string[];
  contextBots: string[];
  mention: string | null;
  /** The label that asks for a thread with no judge. */
  label?: string | null;
}

const PERMISSION_CACHE_MS = 60_000;

export function sameLogin(a: string | null | undefined, b: string | null | undefined): boolean {
  return Boolean(a) && a?.toLowerCase() === b?.toLowerCase();
}

export function isBot(user: User | null | undefined): boolean {
  return user?.type === "Bot" || Boolean(user?.login.endsWith("[bot]"));
}

function matches(patterns: string[], login: string): boolean {
  return patterns.some((pattern) => {
    const parts = pattern.split("*").map((part) => part.replace(/[^\w]/g, "\\$&"));
    return new RegExp(`^${parts.join(".*")}(\\[bot\\])?$`, "i").test(login);
  });
}

export class Admission {
  /** Oldest first, so that expired entries are at the front. */
  private readonly permissions = new Map<string, { canWrite: boolean; at: number }>();

  constructor(
    readonly audience: Audience,
    readonly accounts: { router: string; workers: string | null },
    private readonly clock: Clock,
    /** No person shares the router's account, so assigning it is a request. */
    readonly isAssignable = false,
  ) {}

  isNotice({ user, body }: { user?: User | null; body: string }): boolean {
    return sameLogin(user?.login, this.accounts.router) && markerOf(body) !== null;
  }

  /** The router's account, or the workers'. */
  isOurs(login: string | undefined): boolean {
    return Object.values(this.accounts).some((ours) => sameLogin(ours, login));
  }

  isContextBot(user: User | null | undefined): boolean {
    return matches(this.audience.contextBots, user?.login ?? "");
  }

  /** Why someone is not heard, or null if they are. Rejects when that cannot be known just now. */
  async whyNotHeard(
    repo: Repo,
    user: User | null | undefined,
    signal: AbortSignal,
    skipCache = false,
  ): Promise<string | null> {
    if (!user) return "The author's account is deleted.";
    const { login } = user;
    const { allowed, bots } = this.audience;
    if (isBot(user)) return `${login} is a bot.`;
    if (matches(bots, login)) return `${login} matches BOTS.`;
    if (sameLogin(login, this.accounts.workers)) return `${login} is the workers' account.`;
    if (allowed.length > 0) return matches(allowed, login) ? null : `${login} is not in ALLOWED.`;
    return (await this.canWrite(repo, login, skipCache, signal)) ? null : `${login} cannot write to ${repo.name}.`;
  }

  private async canWrite(repo: Repo, login: string, skipCache: boolean, signal: AbortSignal): Promise<boolean> {
    const now = this.clock.now();
    for (const [key, { at }] of this.permissions) {
      if (now - at < PERMISSION_CACHE_MS) break;
      this.permissions.delete(key);
    }
    const key = `${repo.id}/${login}`;
    const cached = this.permissions.get(key);
    if (cached && !skipCache) return cached.canWrite;

    const canWrite = await repo.canWrite(login, signal).catch((error: unknown) => {
      if (!hasStatus(error, 403)) throw error;
      throw new SetupError(
        `The router cannot see who may write to ${repo.name} (${error.message}).`,
        "Give its account write access, or list the people to be heard in ALLOWED.",
      );
    });
    this.permissions.delete(key);
    this.permissions.set(key, { canWrite, at: now });
    return canWrite;
  }
}
