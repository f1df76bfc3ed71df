import { SetupError, steadyClock, systemClock } from "@superagent/engine";
import {
  createForgeSource,
  type ForgeSource,
  type ForgeSourceOptions,
  hasStatus,
  userShape,
  type WatchedForge,
  watchedForge,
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

export type GiteaSource = WatchedForge;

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
  const client = new Client({ apiUrl: `${url}/api/v1`, token, tokenFix, clock, fetch: options.fetch });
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
        client.get("/user", userShape, signal).catch((error: unknown) => {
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
        fetch: options.fetch ?? fetch,
      },
    },
    options,
  );

  return watchedForge(forge, {
    origin: { forge: GITEA.name, repoIds: new RegExp(`^${ID_PREFIX}`), site: url },
    diagnose: async (repo, _, signal) => diagnose(repo, await token(), !options.allowed?.length, signal),
  });
}
