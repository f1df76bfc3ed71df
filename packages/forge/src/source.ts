import {
  type Clock,
  type Intake,
  SetupError,
  type Source,
  steadyClock,
  systemClock,
  type Thread,
} from "@superagent/engine";
import { checkoutOf } from "./checkout.ts";
import { fetchLog } from "./checks/logs.ts";
import { createMirrors } from "./git/mirrors.ts";
import type { Mirrors } from "./git/types.ts";
import { Admission, type Audience, sameLogin } from "./reading/admission.ts";
import { type Attachments, fetchAttachment } from "./reading/attachments.ts";
import { readBlockers } from "./reading/blockers.ts";
import { readContext } from "./reading/context.ts";
import { ExternalPullPoller } from "./reading/external-pulls.ts";
import { readThread } from "./reading/read-thread.ts";
import type { Forge, Pace, Repo } from "./repo.ts";
import { closeIssue } from "./writing/close-issue.ts";
import { postNotice } from "./writing/notices.ts";
import { Pacer } from "./writing/pacer.ts";
import { publish, remoteOf } from "./writing/publish.ts";
import { callReviewers } from "./writing/reviewers.ts";
import { editNotice, react } from "./writing/status.ts";
import { openStep } from "./writing/steps.ts";
import type { Writer } from "./writing/write-once.ts";

const EXTERNAL_FEED = "other repositories";

/** The options that the sources of all forges take. */
export interface ForgeSourceOptions extends Partial<Audience> {
  /** Each as `owner/name`. */
  repos: string[];
  /** Where the repositories' mirrors are kept. */
  directory: string;
  /** git gets `PATH`, proxies and certificates from it, and nothing else. */
  env: Record<string, string | undefined>;
  /** The login of an account that is the router's alone. Without it, notices say that they are the agent's. */
  self?: string;
  /** The token of the account with which workers may open pull requests themselves. */
  workerToken?: string;
  allowWorkflows?: boolean;
  /** Further secrets that no pushed commit may hold. */
  secrets?: () => Iterable<string>;
  pace?: Pace;
  clock?: Clock;
  mirrors?: Mirrors;
}

export interface Identity {
  login: string;
  id: number;
}

export interface Poller {
  poll(intake: Intake, signal: AbortSignal): Promise<void>;
}

/** A source's connection to its forge. */
export interface ForgeDriver<R extends Repo, P extends Poller> {
  forge: Forge;
  /** The router signs in as an app, whose account no person shares, and which has an identity only where it is installed. */
  isApp?: boolean;
  /** Rejects with `RepoNotFound`. */
  findRepo(name: string, signal: AbortSignal): Promise<R>;
  /** The router's account. */
  identity(repoName: string, signal: AbortSignal): Promise<Identity>;
  /** The account to which another token belongs. Needed for `workerToken`. */
  identityOf?(token: string, signal: AbortSignal): Promise<Identity>;
  /** The address on the agent's commits. */
  commitEmail(identity: Identity, repo: R): string;
  /** The password for git. `renew` is set after the forge refused the last one. */
  gitToken(repoName: string, renew: boolean): Promise<string>;
  /** The tokens used so far. */
  secrets(): Iterable<string>;
  createPoller(repo: R, admission: Admission): P;
  attachments: Attachments;
}

/** A source, and the parts of it on which a forge's own features build. */
export interface ForgeSource<R extends Repo, P extends Poller> {
  source: Source;
  /** Signs in, and gives the router's account. */
  identity(repoName?: string): Promise<Identity>;
  repoNamed(name: string): Promise<R>;
  /** The listed repositories that have been found so far, by id. */
  watched: ReadonlyMap<string, R>;
  /** By feed. */
  pollers: ReadonlyMap<string, P>;
  /** The tokens used so far. */
  secrets(): string[];
  mirrors: Mirrors;
}

/** Caches a promise's value, but not its failure. */
function memoize<T>(cache: Map<string, Promise<T>>, key: string, make: () => Promise<T>): Promise<T> {
  const promise = cache.get(key) ?? make();
  if (!cache.has(key)) promise.catch(() => cache.delete(key));
  cache.set(key, promise);
  return promise;
}

/** Makes the router's `Source` from a driver. It makes no request until used. */
export function createForgeSource<R extends Repo, P extends Poller>(
  driver: ForgeDriver<R, P>,
  options: ForgeSourceOptions,
): ForgeSource<R, P> {
  const { forge } = driver;
  const { repos, allowed = [], bots = ["pi-*", "fleet-*"], contextBots = [], mention = null, label } = options;
  const clock = steadyClock(options.clock ?? systemClock);
  const firstRepo = repos[0] ?? "";
  const pacer = new Pacer(options.pace ?? forge.pace, clock);
  const mirrors =
    options.mirrors ??
    createMirrors({
      forge,
      directory: options.directory,
      env: options.env,
      allowWorkflows: options.allowWorkflows ?? false,
      token: (remote, renew) => driver.gitToken(remote.name, renew),
      secrets: () => [...driver.secrets(), ...(options.secrets?.() ?? [])],
    });
  const found = new Map<string, Promise<R>>();
  const watched = new Map<string, R>();
  const pollers = new Map<string, P>();
  const signIns = new Map<string, Promise<{ identity: Identity; admission: Admission }>>();
  const externalPulls = new ExternalPullPoller();
  // Look-ups are shared between callers, so no one caller's abort may end them.
  const neverAborted = () => new AbortController().signal;

  const repoNamed = (name: string): Promise<R> =>
    memoize(found, name.toLowerCase(), async () => {
      const repo = await driver.findRepo(name, neverAborted());
      if (repos.includes(name)) watched.set(repo.id, repo);
      return repo;
    });
  const watchedRepos = (): Promise<R[]> => Promise.all(repos.map(repoNamed));

  async function repoOf({ repo: id, repoName }: Thread): Promise<R> {
    const repo = watched.get(id) ?? (await repoNamed(repoName));
    if (repo.id === id) return repo;
    const renamed = (await watchedRepos()).find((one) => one.id === id);
    if (renamed) return renamed;
    throw new SetupError(
      `${repoName} is now a different repository.`,
      `Put its new name in ${forge.settings.repos}, and restart.`,
    );
  }

  const signIn = (repoName = firstRepo) =>
    memoize(signIns, "", async () => {
      // An app that is not installed must fail as an unknown repository does.
      if (driver.isApp) await repoNamed(repoName);
      const identity = await driver.identity(repoName, neverAborted());
      if (options.self && !sameLogin(options.self, identity.login)) {
        throw new SetupError(
          `${forge.settings.self} is ${options.self}, but the token is ${identity.login}'s.`,
          "Correct one of the two.",
        );
      }
      const workers = options.workerToken ? await driver.identityOf?.(options.workerToken, neverAborted()) : null;
      if (sameLogin(workers?.login, identity.login)) {
        throw new SetupError(
          `The workers' token is ${identity.login}'s, as the router's is.`,
          "WORKER_TOKEN_FILE must hold another account's token.",
        );
      }
      const accounts = { router: identity.login, workers: workers?.login ?? null };
      return {
        identity,
        admission: new Admission(
          { allowed, bots, contextBots, mention, label },
          accounts,
          clock,
          Boolean(options.self),
        ),
      };
    });

  async function writerFor(thread: Thread): Promise<Writer> {
    const repo = await repoOf(thread);
    const { admission } = await signIn(repo.name);
    return { repo, admission, pacer, clock, sharedAccount: !driver.isApp && !options.self };
  }

  const source: Source = {
    feeds: options.workerToken ? [...repos, EXTERNAL_FEED] : repos,
    async feedOf({ repo: id, repoName }) {
      const listed = repos.find((name) => sameLogin(name, repoName));
      // Only a repository that is renamed or no longer listed needs a look-up.
      return listed ?? repos[(await watchedRepos()).findIndex((repo) => repo.id === id)] ?? null;
    },
    async repository(name) {
      const repo = await repoNamed(name);
      return { repo: repo.id, repoName: repo.name };
    },
    async poll(feed, intake, signal) {
      if (feed === EXTERNAL_FEED) {
        const { admission } = await signIn();
        return externalPulls.poll({ admission, clock, repoOf, watched: await watchedRepos() }, intake, signal);
      }
      const { admission } = await signIn(feed);
      const repo = await repoNamed(feed);
      const poller = pollers.get(feed) ?? driver.createPoller(repo, admission);
      pollers.set(feed, poller);
      await poller.poll(intake, signal);
    },
    holds() {
      const { heldUntil } = pacer;
      if (!heldUntil) return [];
      const problem = `The hour's writes to ${forge.name} are used up, so notices and pull requests wait.`;
      const fix = `They go on by themselves at ${heldUntil.toISOString().slice(11, 16)} UTC.`;
      return [{ cause: `writes:${forge.name}`, level: "held", problem, clearsItself: true, fix }];
    },
    async read(trigger, signal) {
      const { repo, admission } = await writerFor(trigger.thread);
      const isWatched = watched.has(repo.id) || repos.some((name) => sameLogin(name, repo.name));
      const home = isWatched ? repo : await repoNamed(firstRepo);
      return repo.retryIfRenamed(() => readContext({ repo, home, admission }, trigger, signal), signal);
    },
    async readThread(ticket, number, signal) {
      const { repo, admission } = await writerFor(ticket.thread);
      return repo.retryIfRenamed(() => readThread({ repo, admission, mirrors }, ticket, number, signal), signal);
    },
    async image(url, signal) {
      const log = await fetchLog(url, repoNamed, signal);
      return log ?? fetchAttachment(url, [...watched.values()][0] ?? (await repoNamed(firstRepo)), driver.attachments);
    },
    async checkout(ticket, signal) {
      const repo = await repoOf(ticket.thread);
      const checkout = await checkoutOf(repo, mirrors, ticket, signal);
      const { identity } = await signIn(repo.name);
      return {
        ...checkout,
        forge: ticket.thread.forge,
        author: { name: identity.login, email: driver.commitEmail(identity, repo) },
      };
    },
    settingsTexts: async (thread, at, signal) =>
      (await mirrors.settingsTexts?.(remoteOf(await repoOf(thread)), at, signal)) ?? { text: null },
    async publish(request, signal) {
      const publisher = { ...(await writerFor(request.ticket.thread)), mirrors, repoNamed };
      return publisher.repo.retryIfRenamed(() => publish(publisher, request, signal), signal);
    },
    async diff({ pull, thread, borrowsBranch }, signal) {
      const on = pull ?? (borrowsBranch ? thread : null);
      if (!on) return null;
      const repo = await repoOf(on);
      return repo.retryIfRenamed(() => repo.diff(on.number, signal), signal);
    },
    post: async (notice, attempt, signal) => postNotice(await writerFor(notice.thread), notice, attempt, signal),
    editNotice: async (edit, signal) => editNotice(await writerFor(edit.thread), edit, signal),
    callReviewers: async (pull, ...rest) => callReviewers(await writerFor(pull), pull, ...rest),
    closeIssue: async (issue, pull, signal) => closeIssue(await writerFor(issue), issue, pull, signal),
    openStep: async (request, attempt, signal) => openStep(await writerFor(request.parent), request, attempt, signal),
    async blockers(thread, signal) {
      const repo = await repoOf(thread);
      const issue = await repo.issue(thread.number, signal);
      return issue ? readBlockers(repo, issue, signal) : [];
    },
    react: async (thread, comment, signal) => react(await writerFor(thread), thread, comment, signal),
  };
  return {
    source,
    identity: async (repoName) => (await signIn(repoName)).identity,
    repoNamed,
    watched,
    pollers,
    secrets: () => [...driver.secrets()],
    mirrors,
  };
}
