/** Builds a source for each forge in the settings, and joins them. */
import { type JoinedSource, joinSources } from "@superagent/forge";
import { createGiteaSource, type GiteaSource } from "@superagent/gitea-source";
import { createGitHubSource, GITHUB, type GitHubSource } from "@superagent/github-source";
import type { Configuration } from "../settings/load.ts";
import { githubAuth, readToken, workerToken } from "./adapters.ts";
import { fetchFor, gitEnvFor } from "./network.ts";

export type ForgeName = "GitHub" | "Gitea";
type Secrets = () => string[];

/** The router's source. */
export interface Forges extends JoinedSource {
  /** GitHub first. */
  parts: (GitHubSource | GiteaSource)[];
  /** For a worker on another machine, a token that reads this repository, and is its own forge's. */
  cloneToken(repoName: string, repoId?: string): Promise<string | null>;
}

function sharedOptions({ settings, state }: Configuration, secrets?: Secrets) {
  return {
    allowed: settings.ALLOWED,
    bots: settings.BOTS,
    contextBots: settings.CONTEXT_BOTS,
    mention: settings.MENTION,
    label: settings.LABEL,
    allowWorkflows: settings.ALLOW_WORKFLOWS,
    directory: state.mirrors,
    secrets,
  };
}

function buildGitHub(configuration: Configuration, secrets?: Secrets): GitHubSource {
  const {
    GITHUB_REPO: repos,
    GITHUB_API_URL: apiUrl,
    GITHUB_SELF: self,
    GITHUB_READS_PER_MINUTE: readsPerMinute,
  } = configuration.settings;
  return createGitHubSource({
    ...sharedOptions(configuration, secrets),
    repos,
    apiUrl,
    self,
    auth: githubAuth(configuration),
    pace: { ...GITHUB.pace, readsPerMinute },
    workerToken: workerToken(configuration),
    env: gitEnvFor(configuration, apiUrl.replace("//api.", "//")),
    fetch: fetchFor(configuration, apiUrl),
  });
}

function buildGitea(configuration: Configuration, secrets?: Secrets): GiteaSource {
  const {
    GITEA_REPO: repos,
    GITEA_URL: url = "",
    GITEA_SELF: self,
    GITEA_TOKEN_FILE: file = "",
  } = configuration.settings;
  return createGiteaSource({
    ...sharedOptions(configuration, secrets),
    repos,
    url,
    self,
    auth: { token: () => readToken(file, "GITEA_TOKEN_FILE"), fix: `Put a valid token in ${file}.` },
    env: gitEnvFor(configuration, url),
    fetch: fetchFor(configuration, url),
  });
}

export const BUILDERS = { GitHub: buildGitHub, Gitea: buildGitea };

/** The forges that have repositories in the settings. */
export function reposByForge({ settings }: Configuration): { forge: ForgeName; repos: string[] }[] {
  const all = [
    { forge: "GitHub", repos: settings.GITHUB_REPO },
    { forge: "Gitea", repos: settings.GITEA_REPO },
  ] as const;
  return all.filter(({ repos }) => repos.length > 0);
}

export function joinForges({ settings }: Configuration, parts: Forges["parts"]): Forges {
  const source = joinSources(parts);
  const tokenIn = (setting: "CLONE_TOKEN_FILE" | "GITEA_CLONE_TOKEN_FILE") => {
    const file = settings[setting];
    return file ? readToken(file, setting) : null;
  };
  async function cloneToken(repoName: string, repoId = ""): Promise<string | null> {
    const part = parts.find(({ origin }) => origin.repoIds.test(repoId));
    if (!part) return null;
    if (!("cloneToken" in part)) return tokenIn("GITEA_CLONE_TOKEN_FILE");
    return (await part.cloneToken(repoName)) ?? tokenIn("CLONE_TOKEN_FILE");
  }
  return { ...source, parts, cloneToken };
}

export function buildForges(configuration: Configuration, secrets: Secrets): Forges {
  return joinForges(
    configuration,
    reposByForge(configuration).map(({ forge }) => BUILDERS[forge](configuration, secrets)),
  );
}
