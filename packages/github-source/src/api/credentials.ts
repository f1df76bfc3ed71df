import { createAppAuth } from "@octokit/auth-app";
import { Octokit } from "@octokit/core";
import { type Clock, messageOf, SetupError } from "@superagent/engine";
import { type Identity, REQUEST_TIMEOUT_MS, userShape } from "@superagent/forge";
import * as z from "zod";
import { Budget } from "./budget.ts";
import { Client } from "./client.ts";

export type Auth =
  /** Asked again whenever GitHub refuses the last answer. `fix` tells the operator where the token comes from. */
  { token(): string | Promise<string>; fix?: string } | { appId: string; privateKey: string };

/** The client and the token for one repository. */
export interface RepoAccess {
  client: Client;
  token(renew: boolean): Promise<string>;
}

export interface Credentials {
  access(repoName: string): RepoAccess;
  identity(repoName: string, signal: AbortSignal): Promise<Identity>;
  /** A token that can only read one repository. Only an App can make one. */
  cloneToken(repoName: string): Promise<string | null>;
  /** Every token so far that may still be valid. */
  secrets: Set<string>;
}

interface Connection {
  apiUrl: string;
  clock: Clock;
  readsPerMinute: number;
  fetch?: typeof fetch;
}

export function createCredentials(auth: Auth, connection: Connection): Credentials {
  return "token" in auth ? tokenCredentials(auth, connection) : appCredentials(auth, connection);
}

function newBudget({ readsPerMinute, clock }: Connection): Budget {
  return new Budget(readsPerMinute, clock);
}

function tokenCredentials(auth: Extract<Auth, { token: unknown }>, connection: Connection): Credentials {
  const secrets = new Set<string>();
  let current: string | undefined;
  const token = async (renew: boolean): Promise<string> => {
    if (renew || current === undefined) current = await auth.token();
    secrets.add(current);
    return current;
  };
  const tokenFix = auth.fix ?? "Give the router a valid token.";
  const client = new Client({ ...connection, token, tokenFix, renewals: 1, budget: newBudget(connection) });
  return {
    secrets,
    access: () => ({ client, token }),
    identity: (_, signal) => client.get("/user", userShape, signal),
    cloneToken: async () => null,
  };
}

const APP_FIX =
  "Check that GITHUB_APP_ID and GITHUB_APP_KEY_FILE belong to the same App, and that this machine's clock is right.";
const TOKEN_LIFE_MS = 3_600_000;
/** GitHub can refuse a new token for about five seconds. One that is refused this early is waited for, not replaced. */
const NEW_TOKEN_MS = 10_000;
const NEW_TOKEN_RETRY_MS = 2000;

function appCredentials({ appId, privateKey }: Extract<Auth, { appId: string }>, connection: Connection): Credentials {
  const secrets = new Set<string>();
  const mintedAt = new Map<string, number>();
  const { request } = new Octokit({
    baseUrl: connection.apiUrl,
    request: {
      fetch: (url: string, init: RequestInit) =>
        (connection.fetch ?? fetch)(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) }),
    },
  });
  const app = createAppAuth({ appId, privateKey, request });
  const jwt = async (): Promise<string> => {
    const signed = await app({ type: "app" }).catch((error: unknown) => {
      throw new SetupError(
        `The App's private key cannot be used (${messageOf(error)}).`,
        "Point GITHUB_APP_KEY_FILE at the .pem file from the App's settings.",
      );
    });
    return signed.token;
  };
  const appClient = new Client({
    ...connection,
    token: jwt,
    tokenFix: APP_FIX,
    renewals: 1,
    budget: newBudget(connection),
  });
  /** By owner: the token with the installation's full rights that was given out last. */
  const latest = new Map<string, string>();
  const installations = new Map<string, number>();
  /** By owner: GitHub's limits are each installation's. */
  const budgets = new Map<string, Budget>();
  const accesses = new Map<string, RepoAccess>();

  async function createInstallationToken(
    repoName: string,
    options: { refresh: boolean; repositoryNames?: string[]; permissions?: Record<string, string> },
  ): Promise<string> {
    const owner = ownerOf(repoName);
    let installationId = options.refresh ? undefined : installations.get(owner);
    if (installationId === undefined) {
      const path = `/repos/${repoName}/installation`;
      const { signal } = new AbortController();
      installationId = (await appClient.json(path, { follow: true }, z.object({ id: z.number() }), signal)).id;
      installations.set(owner, installationId);
    }
    const { token } = await app({ type: "installation", installationId, ...options });
    if (!mintedAt.has(token)) mintedAt.set(token, connection.clock.now());
    if (!options.permissions) latest.set(owner, token);
    secrets.add(token);
    for (const [old, at] of mintedAt) {
      if (connection.clock.now() - at > 2 * TOKEN_LIFE_MS && old !== token && mintedAt.delete(old)) secrets.delete(old);
    }
    return token;
  }

  async function installationToken(repoName: string, renew: boolean): Promise<string> {
    const { clock } = connection;
    if (!renew) return createInstallationToken(repoName, { refresh: false });
    const current = latest.get(ownerOf(repoName)) ?? "";
    if (clock.now() - (mintedAt.get(current) ?? -Infinity) >= NEW_TOKEN_MS)
      return createInstallationToken(repoName, { refresh: true });
    await clock.sleep(NEW_TOKEN_RETRY_MS, new AbortController().signal);
    return current;
  }

  function access(repoName: string): RepoAccess {
    const known = accesses.get(repoName);
    if (known) return known;
    const budget = budgets.get(ownerOf(repoName)) ?? newBudget(connection);
    budgets.set(ownerOf(repoName), budget);
    const token = (renew: boolean) => installationToken(repoName, renew);
    // Enough to replace a token that has expired, and to wait for the new one.
    const renewals = 1 + NEW_TOKEN_MS / NEW_TOKEN_RETRY_MS;
    const created = { token, client: new Client({ ...connection, token, tokenFix: APP_FIX, renewals, budget }) };
    accesses.set(repoName, created);
    return created;
  }

  return {
    secrets,
    access,
    async identity(repoName, signal) {
      const { slug } = await appClient.get("/app", z.object({ slug: z.string() }), signal);
      return access(repoName).client.get(`/users/${encodeURIComponent(`${slug}[bot]`)}`, userShape, signal);
    },
    cloneToken: (repoName) =>
      createInstallationToken(repoName, {
        refresh: true,
        repositoryNames: repoName.split("/").slice(1),
        permissions: { contents: "read" },
      }),
  };
}

function ownerOf(repoName: string): string {
  return repoName.slice(0, repoName.indexOf("/")).toLowerCase();
}
