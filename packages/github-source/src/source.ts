import { steadyClock, systemClock } from "@superagent/engine";
import {
  createForgeSource,
  type ForgeSourceOptions,
  type Identity,
  type WatchedForge,
  watchedForge,
} from "@superagent/forge";
import { attachmentHeaders, fetchSigning } from "./api/attachments.ts";
import { type Auth, createCredentials } from "./api/credentials.ts";
import { GITHUB, GitHubRepo } from "./api/repo.ts";
import { diagnose } from "./diagnosis.ts";
import { RepoPoller } from "./reading/repo-poller.ts";

export interface GitHubSourceOptions extends ForgeSourceOptions {
  auth: Auth;
  /** For GitHub Enterprise Server, `https://HOST/api/v3`. */
  apiUrl?: string;
  fetch?: typeof fetch;
}

export interface GitHubSource extends WatchedForge {
  /** With an App, a token that can read one repository and do nothing else. */
  cloneToken(repoName: string): Promise<string | null>;
}

function commitEmail({ id, login }: Identity, repo: GitHubRepo): string {
  return `${id}+${login}@users.noreply.${new URL(repo.info.html_url).hostname}`;
}

/** Reads requests from GitHub, and writes notices, branches and pull requests to it. It makes no request until used. */
export function createGitHubSource(options: GitHubSourceOptions): GitHubSource {
  const apiUrl = (options.apiUrl ?? "https://api.github.com").replace(/\/+$/, "");
  const clock = steadyClock(options.clock ?? systemClock);
  const { readsPerMinute = Infinity } = options.pace ?? GITHUB.pace;
  const connection = { apiUrl, clock, readsPerMinute, fetch: options.fetch };
  const credentials = createCredentials(options.auth, connection);
  const isApp = "appId" in options.auth;
  const gitToken = (repoName: string, renew: boolean) => credentials.access(repoName).token(renew);
  const forge = createForgeSource<GitHubRepo, RepoPoller>(
    {
      forge: GITHUB,
      isApp,
      findRepo: (name, signal) => GitHubRepo.find(name, credentials.access(name), signal),
      identity: credentials.identity,
      identityOf(token, signal) {
        const fix = "Put a valid token in WORKER_TOKEN_FILE.";
        return createCredentials({ token: () => token, fix }, connection).identity("", signal);
      },
      commitEmail,
      gitToken,
      secrets: () => credentials.secrets,
      createPoller: (repo, admission) => new RepoPoller(repo, admission),
      attachments: {
        headersFor: (url, repo) =>
          attachmentHeaders(url, new URL(repo.info.html_url).origin, () => gitToken(repo.name, false)),
        fetch: (url, init = {}) => fetchSigning(new URL(String(url)), init, options.fetch ?? fetch, findableRepos),
      },
    },
    options,
  );
  const { source, identity, repoNamed, watched } = forge;

  async function findableRepos(): Promise<GitHubRepo[]> {
    return (await Promise.all(options.repos.map((name) => repoNamed(name).catch(() => [])))).flat();
  }

  return {
    ...watchedForge(forge, {
      origin: { forge: GITHUB.name, repoIds: /^\d+$/ },
      async diagnose(repo, branch, signal) {
        // GitHub shows an App no permissions of its own here.
        if (isApp) repo.info.permissions = undefined;
        return diagnose(repo, branch, commitEmail(await identity(repo.name), repo), signal);
      },
    }),
    async read(trigger, signal) {
      const budget = watched.get(trigger.thread.repo)?.client.budget;
      budget?.deferIfQuotaIsLow();
      // A backlog of requests takes turns with the polls, which it would otherwise shut out.
      await budget?.waitForTurn(() => "urgent", signal);
      return source.read(trigger, signal);
    },
    quota: () =>
      [...watched.values()]
        .flatMap(({ client }) => client.budget.quota ?? [])
        .sort((a, b) => a.remaining - b.remaining)[0] ?? null,
    cloneToken: (repoName) => credentials.cloneToken(repoName),
  };
}
