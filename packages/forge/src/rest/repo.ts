/** The part of a `Repo` that is the same on every forge whose API is laid out as GitHub's is. */
import { SetupError } from "@superagent/engine";
import { hasStatus, RepoNotFound } from "../errors.ts";
import type { Forge } from "../repo.ts";
import type { Repository } from "../shapes.ts";
import type { RestCall } from "./requests.ts";

interface RestClient {
  now(): number;
  call(path: string, call: RestCall, signal: AbortSignal): Promise<unknown>;
}

/** One repository, known by its id, under whatever name it has now. */
export abstract class RestRepo<Info extends Repository, Client extends RestClient> {
  abstract readonly forge: Forge;

  constructor(
    public info: Info,
    readonly client: Client,
  ) {}

  /** Reads the repository's record by its present name, and follows a redirect. */
  protected abstract readInfo(signal: AbortSignal): Promise<Info>;

  get name(): string {
    return this.info.full_name;
  }

  path(rest: string): string {
    return `/repos/${this.name}${rest}`;
  }

  now(): number {
    return this.client.now();
  }

  async refresh(signal: AbortSignal): Promise<void> {
    const { name, forge } = this;
    const info = await this.readInfo(signal);
    if (info.id !== this.info.id)
      throw new SetupError(`${name} is now a different repository.`, `Check ${forge.settings.repos}, then restart.`);
    this.info = info;
  }

  /** An old name is answered with a redirect or with 404. */
  async retryIfRenamed<T>(requests: () => Promise<T>, signal: AbortSignal): Promise<T> {
    const { name } = this;
    try {
      return await requests();
    } catch (error) {
      if (!hasStatus(error, 301, 307, 404)) throw error;
      await this.refresh(signal);
      if (this.name === name) throw error;
      return requests();
    }
  }

  async requestReview(number: number, reviewer: string, signal: AbortSignal): Promise<void> {
    const [, team] = reviewer.split("/");
    const body = team ? { team_reviewers: [team] } : { reviewers: [reviewer] };
    await this.client.call(this.path(`/pulls/${number}/requested_reviewers`), { method: "POST", body }, signal);
  }
}

/** For a failed read of a repository's record. `credential` is what the operator gives access to. */
export function explainNotFound(error: unknown, name: string, forge: Forge, credential: string): unknown {
  if (!hasStatus(error, 403, 404)) return error;
  return new RepoNotFound(
    `The repository ${name} does not exist, or the router's account cannot see it (${error.message}).`,
    `Check the name in ${forge.settings.repos}, and give the ${credential} access to it.`,
  );
}
