import { type Clock, SetupError, type Source, systemClock, type Thread } from "@superagent/engine";
import { type Auth, createCredentials, type Identity } from "./api/credentials.ts";
import { Repo } from "./api/repo.ts";
import { diagnose, type Finding } from "./diagnosis.ts";
import { createMirrors } from "./git/mirrors.ts";
import type { Mirrors } from "./git/types.ts";
import { Admission, type Audience, sameLogin } from "./reading/admission.ts";
import { readContext } from "./reading/context.ts";
import { Elsewhere } from "./reading/elsewhere.ts";
import { fetchImage } from "./reading/images.ts";
import { RepoPoller } from "./reading/repo-poller.ts";
import { postNotice, type Writer } from "./writing/notices.ts";
import { githubPace, Pacer } from "./writing/pacer.ts";
import { publish, remoteOf } from "./writing/publish.ts";

const ELSEWHERE = "other repositories";

export interface GitHubSourceOptions extends Partial<Audience> {
  /** Each as `owner/name`. */
  repos: string[];
  auth: Auth;
  /** Where the repositories' mirrors are kept. */
  directory: string;
  /** git gets `PATH`, proxies and certificates from it, and nothing else. */
  env: Record<string, string | undefined>;
  /** For GitHub Enterprise Server, `https://HOST/api/v3`. */
  apiUrl?: string;
  /** The login of an account that is the router's alone. Without it, notices say that they are the agent's. */
  self?: string;
  /** The token of the account with which workers may open pull requests themselves. */
  workerToken?: string;
  allowWorkflows?: boolean;
  /** Further secrets that no pushed commit may hold. */
  secrets?: () => Iterable<string>;
  pace?: typeof githubPace;
  clock?: Clock;
  fetch?: typeof fetch;
  mirrors?: Mirrors;
}

export interface GitHubSource extends Source {
  /** Signs in, and gives the router's account. */
  identity(signal: AbortSignal): Promise<Identity>;
  /** The tokens used so far. */
  secrets(): string[];
  /** Makes the next poll of each repository read everything, as a webhook calls for. */
  hurry(): void;
  /** With an App, a token that can read one repository and do nothing else. */
  cloneToken(repoName: string): Promise<string | null>;
  /** How many issues and pull requests are open. */
  backlog(repoName: string): Promise<number>;
  /** Finds a repository, and what in its settings would refuse a push to this branch. */
  diagnose(repoName: string, branch: string, signal: AbortSignal): Promise<Finding[]>;
}

/** Keeps a promise's value, but not its failure. */
function remember<T>(kept: Map<string, Promise<T>>, key: string, make: () => Promise<T>): Promise<T> {
  const promise = kept.get(key) ?? make();
  if (!kept.has(key)) promise.catch(() => kept.delete(key));
  kept.set(key, promise);
  return promise;
}

/** Reads requests from GitHub, and writes notices, branches and pull requests to it. It makes no request until used. */
export function createGitHubSource(options: GitHubSourceOptions): GitHubSource {
  const {
    repos,
    auth,
    clock = systemClock,
    allowed = [],
    bots = ["pi-*", "fleet-*"],
    contextBots = [],
    mention = null,
  } = options;
  const apiUrl = (options.apiUrl ?? "https://api.github.com").replace(/\/+$/, "");
  const connection = { apiUrl, clock, fetch: options.fetch };
  const credentials = createCredentials(auth, connection);
  const pacer = new Pacer(options.pace ?? githubPace, clock);
  const mirrors =
    options.mirrors ??
    createMirrors({
      directory: options.directory,
      env: options.env,
      allowWorkflows: options.allowWorkflows ?? false,
      token: (remote, renew) => credentials.access(remote.name).token(renew),
      secrets: () => [...credentials.secrets, ...(options.secrets?.() ?? [])],
    });
  const found = new Map<string, Promise<Repo>>();
  const watched = new Map<string, Repo>();
  const pollers = new Map<string, RepoPoller>();
  const signIns = new Map<string, Promise<{ identity: Identity; admission: Admission }>>();
  const elsewhere = new Elsewhere();
  // Look-ups are shared between callers, so no one caller's abort may end them.
  const shared = () => new AbortController().signal;

  const repoNamed = (name: string): Promise<Repo> =>
    remember(found, name.toLowerCase(), async () => {
      const repo = await Repo.find(name, credentials.access(name), shared());
      if (repos.includes(name)) watched.set(repo.id, repo);
      return repo;
    });
  const watchedRepos = (): Promise<Repo[]> => Promise.all(repos.map(repoNamed));

  async function repoOf({ repo: id, repoName }: Thread): Promise<Repo> {
    const repo = watched.get(id) ?? (await repoNamed(repoName));
    if (repo.id === id) return repo;
    const renamed = (await watchedRepos()).find((one) => one.id === id);
    if (!renamed)
      throw new SetupError(
        `${repoName} is now a different repository.`,
        "Put its new name in GITHUB_REPO, and restart.",
      );
    return renamed;
  }

  const signIn = (repoName = repos[0] ?? "") =>
    remember(signIns, "", async () => {
      // An App that is not installed must fail as an unknown repository does.
      if ("appId" in auth) await repoNamed(repoName);
      const identity = await credentials.identity(repoName, shared());
      if (options.self && !sameLogin(options.self, identity.login)) {
        throw new SetupError(
          `GITHUB_SELF is ${options.self}, but the token is ${identity.login}'s.`,
          "Correct one of the two.",
        );
      }
      const { workerToken } = options;
      const fix = "Put a valid token in WORKER_TOKEN_FILE.";
      const workers = workerToken
        ? await createCredentials({ token: () => workerToken, fix }, connection).identity("", shared())
        : null;
      if (sameLogin(workers?.login, identity.login)) {
        throw new SetupError(
          `The workers' token is ${identity.login}'s, as the router's is.`,
          "WORKER_TOKEN_FILE must hold another account's token.",
        );
      }
      const accounts = { router: identity.login, workers: workers?.login ?? null };
      return { identity, admission: new Admission({ allowed, bots, contextBots, mention }, accounts, clock) };
    });

  async function writer(thread: Thread): Promise<Writer> {
    const repo = await repoOf(thread);
    const { admission } = await signIn(repo.name);
    return { repo, admission, pacer, clock, sharedAccount: "token" in auth && !options.self };
  }

  async function author(repo: Repo): Promise<{ name: string; email: string }> {
    const { login, id } = (await signIn(repo.name)).identity;
    return { name: login, email: `${id}+${login}@users.noreply.${new URL(repo.info.html_url).hostname}` };
  }

  return {
    feeds: options.workerToken ? [...repos, ELSEWHERE] : repos,
    async poll(feed, intake, signal) {
      if (feed === ELSEWHERE) {
        const { admission } = await signIn();
        return elsewhere.poll({ admission, clock, repoOf, watched: await watchedRepos() }, intake, signal);
      }
      const [{ admission }, repo] = [await signIn(feed), await repoNamed(feed)];
      const poller = pollers.get(feed) ?? new RepoPoller(repo, admission);
      pollers.set(feed, poller);
      await poller.poll(intake, signal);
    },
    async read(trigger, signal) {
      const { repo, admission } = await writer(trigger.thread);
      const isWatched = watched.has(repo.id) || repos.some((name) => sameLogin(name, repo.name));
      const home = isWatched ? repo : await repoNamed(repos[0] ?? "");
      const graphqlUrl = `${apiUrl.replace(/\/v3$/, "")}/graphql`;
      return repo.following(() => readContext({ repo, home, admission, graphqlUrl }, trigger, signal), signal);
    },
    async image(url) {
      const repo = [...watched.values()][0] ?? (await repoNamed(repos[0] ?? ""));
      return fetchImage(
        url,
        new URL(repo.info.html_url).origin,
        () => repo.access.token(false),
        options.fetch ?? fetch,
      );
    },
    async checkout({ thread, base, branch }, signal) {
      const repo = await repoOf(thread);
      const checkout = await mirrors.fetch(remoteOf(repo), { base, branch }, signal);
      return {
        ...checkout,
        base: checkout.baseTip ? checkout.base : repo.info.default_branch,
        author: await author(repo),
      };
    },
    async publish(request, signal) {
      const publisher = { ...(await writer(request.ticket.thread)), mirrors, repoNamed };
      return publisher.repo.following(() => publish(publisher, request, signal), signal);
    },
    post: async (notice, attempt, signal) => postNotice(await writer(notice.thread), notice, attempt, signal),
    quota: () =>
      [...watched.values()].flatMap(({ client }) => client.quota ?? []).sort((a, b) => a.remaining - b.remaining)[0] ??
      null,

    identity: async () => (await signIn()).identity,
    secrets: () => [...credentials.secrets],
    hurry() {
      for (const poller of pollers.values()) poller.hurry();
    },
    cloneToken: (repoName) => credentials.cloneToken(repoName),
    backlog: async (repoName) => (await repoNamed(repoName)).info.open_issues_count,
    async diagnose(repoName, branch, signal) {
      const repo = await repoNamed(repoName);
      // GitHub shows an App no permissions of its own here.
      if ("appId" in auth) repo.info.permissions = undefined;
      const findings = await diagnose(repo, branch, (await author(repo)).email, signal);
      await mirrors.fetch(remoteOf(repo), { base: null, branch }, signal);
      return findings;
    },
  };
}
