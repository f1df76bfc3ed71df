import { SetupError, steadyClock, systemClock } from "@superagent/engine";
import {
  createForgeSource,
  type Finding,
  type ForgeSource,
  type ForgeSourceOptions,
  hasStatus,
  type Identity,
  type Inspect,
  inspector,
  remoteOf,
  type SourcePart,
  userShape,
  wakePollers,
} from "@superagent/forge";
import { Client } from "./client.ts";
import { diagnose } from "./diagnosis.ts";
import { RepoPoller } from "./poller.ts";
import { GITEA, GiteaRepo, ID_PREFIX } from "./repo.ts";

export interface GiteaSourceOptions extends Omit<ForgeSourceOptions, "workerToken"> {
  /** The server's address, as in a browser: `https://git.example.com`. */
  url: string;
  /** `token` is asked before each request. `fix` says how to mend one that is refused. */
  auth: { token(): string | Promise<string>; fix?: string };
  fetch?: typeof fetch;
}

export interface GiteaSource extends SourcePart {
  /** Signs in, and gives the router's account. */
  identity(signal: AbortSignal): Promise<Identity>;
  /** The tokens used so far. */
  secrets(): string[];
  /** How many issues are open. */
  backlog(repoName: string): Promise<number>;
  inspect: Inspect;
  /** Finds a repository, and what in the token's rights or its settings would stop a ticket. */
  diagnose(repoName: string, branch: string, signal: AbortSignal): Promise<Finding[]>;
}

/** Reads requests from Gitea, and writes notices, branches and pull requests to it. It makes no request until used. */
export function createGiteaSource(options: GiteaSourceOptions): GiteaSource {
  const url = new URL(options.url).href.replace(/\/+$/, "");
  const tokenFix = options.auth.fix ?? "Give it a valid token.";
  const secrets = new Set<string>();
  async function token(): Promise<string> {
    const value = await options.auth.token();
    secrets.add(value);
    return value;
  }
  const clock = steadyClock(options.clock ?? systemClock);
  const client = new Client({ url, token, tokenFix, clock, fetch: options.fetch ?? fetch });
  const isHere = (address: string) => URL.canParse(address) && new URL(address).href.startsWith(`${url}/`);

  async function findRepo(name: string, signal: AbortSignal): Promise<GiteaRepo> {
    const repo = await GiteaRepo.find(name, client, forge.mirrors, signal);
    // git is given the token for the address that Gitea names, so that must be the one which the operator named.
    if (isHere(repo.info.clone_url)) return repo;
    throw new SetupError(
      `Gitea at ${url} gives the address of ${name} as ${repo.info.clone_url}.`,
      "Make GITEA_URL and the server's own ROOT_URL the same.",
    );
  }

  const forge: ForgeSource<GiteaRepo, RepoPoller> = createForgeSource(
    {
      forge: GITEA,
      findRepo,
      identity: (_, signal) =>
        client.json("/user", userShape, signal).catch((error: unknown) => {
          if (hasStatus(error, 403))
            throw new SetupError(`${error.message}.`, "Make a token with the scope read:user.");
          throw error;
        }),
      // Gitea's default for an account that keeps its address private.
      commitEmail: ({ login }) => `${login.toLowerCase()}@noreply.${new URL(url).hostname}`,
      gitToken: token,
      secrets: () => secrets,
      createPoller: (repo, admission) => new RepoPoller(repo, admission),
      attachments: {
        async headersFor({ href }) {
          const isAttachment =
            isHere(href) && /^(\/[^/]+\/[^/]+)?\/attachments\/[\da-f-]{36}$/.test(href.slice(url.length));
          return isAttachment ? { authorization: `token ${await token()}` } : null;
        },
        fetch: client.options.fetch,
      },
    },
    options,
  );

  return {
    ...forge.source,
    identity: () => forge.identity(),
    secrets: () => [...secrets],
    origin: { forge: GITEA.name, repoIds: new RegExp(`^${ID_PREFIX}`), site: url },
    receive: (delivery) => wakePollers(forge.pollers, delivery),
    inspect: inspector(forge.repoNamed, forge.mirrors),
    backlog: async (repoName) => (await forge.repoNamed(repoName)).info.open_issues_count,
    async diagnose(repoName, branch, signal) {
      const repo = await forge.repoNamed(repoName);
      const findings = await diagnose(repo, !options.allowed?.length, signal);
      if (findings.length === 0) await forge.mirrors.fetch(remoteOf(repo), { base: null, branch }, signal);
      return findings;
    },
  };
}
