import { SetupError, type Thread } from "@superagent/engine";
import { visibleLine } from "../text/invisible.ts";
import { type Client, checked, hasStatus } from "./client.ts";
import type { Access } from "./credentials.ts";
import { type Issue, issueShape, type Pull, pullShape, type Repository, repositoryShape } from "./shapes.ts";

/** One repository, known by its id, under whatever name it has now. */
export class Repo {
  private constructor(
    public info: Repository,
    readonly access: Access,
  ) {}

  static async find(name: string, access: Access, signal: AbortSignal): Promise<Repo> {
    return new Repo(await readRepository(name, access.client, signal), access);
  }

  get id(): string {
    return String(this.info.id);
  }

  get name(): string {
    return this.info.full_name;
  }

  get client(): Client {
    return this.access.client;
  }

  path(rest: string): string {
    return `/repos/${this.name}${rest}`;
  }

  /** Looks at the repository again. True if it has a new name. */
  async refresh(signal: AbortSignal): Promise<boolean> {
    const { name } = this;
    const info = await readRepository(name, this.client, signal);
    if (info.id !== this.info.id) {
      throw new SetupError(`${name} is now a different repository.`, "Check GITHUB_REPO, then restart.");
    }
    this.info = info;
    return this.name !== name;
  }

  /** Runs requests, and once more under the new name if the repository turns out to be renamed. */
  async following<T>(requests: () => Promise<T>, signal: AbortSignal): Promise<T> {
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

  /** Null once it is deleted or transferred. */
  async issue(number: number, signal: AbortSignal): Promise<Issue | null> {
    try {
      return await this.following(() => this.client.get(this.path(`/issues/${number}`), issueShape, signal), signal);
    } catch (error) {
      if (hasStatus(error, 301, 404, 410)) return null;
      throw error;
    }
  }

  pull(number: number, signal: AbortSignal): Promise<Pull> {
    return this.client.get(this.path(`/pulls/${number}`), pullShape, signal);
  }

  thread(of: Issue | Pull): Thread {
    return {
      id: `${this.id}#${of.number}`,
      repo: this.id,
      repoName: this.name,
      number: of.number,
      kind: "head" in of || of.pull_request ? "pull" : "issue",
      title: visibleLine(of.title),
      url: of.html_url,
      ...("head" in of && of.head.repo?.id === this.info.id && { branch: of.head.ref }),
    };
  }
}

async function readRepository(name: string, client: Client, signal: AbortSignal): Promise<Repository> {
  try {
    return checked(name, repositoryShape, (await client.call(`/repos/${name}`, { follow: true }, signal)).data);
  } catch (error) {
    if (!hasStatus(error, 403, 404)) throw error;
    throw new SetupError(
      `The repository ${name} does not exist, or the router's account cannot see it (${error.message}).`,
      "Check the name in GITHUB_REPO, and give the token or App access to it.",
    );
  }
}

export function stateOf(pull: Pull): "open" | "closed" | "merged" {
  if (pull.merged_at) return "merged";
  return pull.state === "open" ? "open" : "closed";
}
