import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import * as prompts from "@clack/prompts";
import { agentPrograms, checkAgent } from "@superagent/agents";
import { messageOf, SetupError } from "@superagent/engine";
import which from "which";
import { writePrivateFile } from "../private-file.ts";
import { buildAgent } from "../router/adapters.ts";
import { BUILDERS } from "../router/forges.ts";
import { tabsFor } from "../router/hosts.ts";
import { addToConfig, checkCanAdd, hasSettings } from "../settings/add-repository.ts";
import { parseConfig } from "../settings/config-file.ts";
import { isGitea, splitAddress } from "../settings/gitea-host.ts";
import { apiUrlFor } from "../settings/github-host.ts";
import { type Configuration, loadConfiguration } from "../settings/load.ts";
import { networkLines } from "../settings/network.ts";
import { PREFIX, repoName, type Settings } from "../settings/schema.ts";
import { configTemplate } from "../settings/template.ts";
import { createState, type Env, expandHome, statePaths } from "../state.ts";
import { paint, print, stripControls, withProgress } from "../terminal.ts";
import { printProposal } from "./init-proposal.ts";

/** With this many open issues, people probably comment on them without meaning to start work. */
const LARGE_BACKLOG = 20;
const MENTION = "/agent";

export interface InitFlags {
  repo?: string;
  agent?: string;
  tokenFile?: string;
  apiUrl?: string;
  giteaUrl?: string;
  mention?: string;
  yes: boolean;
  force: boolean;
}

async function ask<T>(question: Promise<T>): Promise<Exclude<T, symbol>> {
  const value = await question;
  if (typeof value === "symbol") throw new Error("Cancelled. Nothing was written.");
  return value as Exclude<T, symbol>;
}

const GITEA_SCOPES = "the scopes write:repository, write:issue, read:user and read:organization";

function noGiteaToken(url: string): SetupError {
  return new SetupError(
    `${url} is a Gitea server, and the router needs a token for it.`,
    `Make one at ${url}/user/settings/applications with ${GITEA_SCOPES}. Put it in a file, and name that in --token-file.`,
  );
}

const printFinding = (text: string) => print(`${paint("green", "✓")} ${stripControls(text)}`);
const printWarning = (text: string) => print(`${paint("yellow", "!")} ${stripControls(text)}`);

/** The Gitea server that a repository is on, and its name there. Undefined for one on GitHub. */
async function onGitea(address: string, flags: InitFlags, env: Env, known: Partial<Settings>, mayAsk: boolean) {
  const named = splitAddress(address);
  const repo = named?.repo ?? repoName(address) ?? "";
  if (flags.giteaUrl) return { url: flags.giteaUrl, repo };
  const url = known.GITEA_URL;
  // SSH shows the host alone. A bare name is GitHub's, where that is in use.
  const isWeb = /^https?:/i.test(address);
  const part = isWeb ? "host" : "hostname";
  const isKnown = named
    ? url && new URL(named.url)[part] === new URL(url)[part]
    : address === repo && !known.GITHUB_REPO?.length;
  if (url && isKnown) return { url, repo };
  return named && mayAsk && (await withProgress(`Asking ${named.url}`, () => isGitea(named.url, env)))
    ? named
    : undefined;
}

/** Adds a repository to the settings that exist, once the router's account is seen to find it. */
async function addRepository(name: string, address: string, flags: InitFlags): Promise<void> {
  const configuration = loadConfiguration(process.env);
  const { settings, state, env } = configuration;
  const gitea = await onGitea(address, flags, env, settings, flags.tokenFile !== undefined);
  const isNewForge = gitea && !settings.GITEA_URL;
  if (
    [flags.agent, flags.apiUrl, flags.mention, isNewForge ? undefined : flags.tokenFile].some(
      (flag) => flag !== undefined,
    )
  ) {
    throw new Error(
      `${state.config} exists. Give only a repository to add it, edit the file, or pass --force to replace it.`,
    );
  }
  const [forge, list, repo] = gitea
    ? (["Gitea", "GITEA_REPO", gitea.repo] as const)
    : (["GitHub", "GITHUB_REPO", name] as const);
  checkCanAdd(configuration, repo, address, gitea?.url);
  if (isNewForge && !flags.tokenFile) throw noGiteaToken(gitea.url);
  const more: Record<string, string> = isNewForge
    ? { GITEA_URL: gitea.url, GITEA_TOKEN_FILE: resolve(expandHome(flags.tokenFile ?? "", env)) }
    : {};
  const joined = { ...configuration, settings: { ...settings, ...more } };
  const backlog = await withProgress(`Asking ${forge}`, () => BUILDERS[forge](joined).backlog(repo));
  addToConfig(configuration, list, repo, more);
  printFinding(`Added ${repo} to ${state.config}`);
  if (process.env[PREFIX + list]) printWarning(`${PREFIX}${list} in this shell overrides the file. Unset it.`);
  if (backlog >= LARGE_BACKLOG && !settings.MENTION) {
    printWarning(
      `${repo} has ${backlog} open issues, and a backlog note on one can become paid work.\n  To take only requests that say ${MENTION}, in every repository, set ${PREFIX}MENTION=${MENTION}.`,
    );
  }
  await printProposal(joined, forge, repo);
  print("", "Next:", "  superagent doctor    tries every part", "  superagent restart");
}

/** Finds what it can, asks for the rest, and writes `config.env`. */
export async function init(flags: InitFlags): Promise<void> {
  const { env } = process;
  const state = statePaths(env);
  const canAsk = process.stdin.isTTY && !flags.yes;

  const origin = () => spawnSync("git", ["remote", "get-url", "origin"], { encoding: "utf8" }).stdout?.trim() ?? "";
  let address = flags.repo ?? env[`${PREFIX}GITHUB_REPO`] ?? env[`${PREFIX}GITEA_REPO`] ?? origin();
  const validate = (value = "") => (repoName(value.trim()) ? undefined : "Give it as owner/name.");
  if (!repoName(address) && canAsk)
    address = (await ask(prompts.text({ message: "Which repository?", placeholder: "owner/name", validate }))).trim();
  const name = repoName(address);
  if (!name)
    throw new SetupError(
      flags.repo
        ? `"${flags.repo}" is no repository.`
        : "This directory is no clone of a repository on GitHub or Gitea.",
      "Run `superagent init owner/name`.",
    );
  if (!flags.force && hasSettings(state)) return addRepository(name, address, flags);

  const installed = Object.keys(agentPrograms).filter((name) =>
    which.sync(agentPrograms[name] ?? "", { nothrow: true }),
  );
  const given = (name: string) => env[PREFIX + name] || undefined;
  // The old config.env is about to be replaced. Only the way to the network is kept from it.
  const kept = networkLines(state.config);
  const network = {
    ...Object.fromEntries([...parseConfig(kept).values].map(([key, { value }]) => [key, value])),
    ...env,
  };
  const apiUrl = flags.apiUrl ?? given("GITHUB_API_URL");
  const gitea = await onGitea(address, flags, network, { GITEA_URL: given("GITEA_URL") }, !apiUrl);
  const [forge, tokenSetting] = gitea
    ? (["Gitea", "GITEA_TOKEN_FILE"] as const)
    : (["GitHub", "GITHUB_TOKEN_FILE"] as const);
  const repo = gitea?.repo ?? name;
  const chosen: Record<string, string | undefined> = {
    ...(gitea
      ? { GITEA_URL: gitea.url, GITEA_REPO: repo }
      : { GITHUB_REPO: repo, GITHUB_API_URL: apiUrl ?? apiUrlFor(address) }),
    [tokenSetting]: flags.tokenFile ? resolve(expandHome(flags.tokenFile, env)) : given(tokenSetting),
    AGENT: flags.agent ?? given("AGENT"),
    MENTION: flags.mention ?? given("MENTION"),
  };
  if (installed.length > 1 && canAsk)
    chosen.AGENT ??= await ask(
      prompts.select({ message: "Which agent?", options: installed.map((value) => ({ value })) }),
    );
  chosen.AGENT ??= installed[0] ?? "pi";
  createState(state);
  const configuration = (): Configuration =>
    loadConfiguration(
      { ...env, ...Object.fromEntries(Object.entries(chosen).map(([name, value]) => [PREFIX + name, value])) },
      kept,
    );

  const signIn = () =>
    withProgress(`Asking ${forge}`, async () => {
      if (gitea && !chosen[tokenSetting]) throw noGiteaToken(gitea.url);
      const source = BUILDERS[forge](configuration());
      return { ...(await source.identity(new AbortController().signal)), backlog: await source.backlog(repo) };
    });
  const { login, backlog } = await signIn().catch(async (error: unknown) => {
    if (!canAsk || chosen[tokenSetting] || !(error instanceof SetupError)) throw error;
    printWarning(error.message);
    const file = join(state.directory, `${forge.toLowerCase()}-token`);
    const rights = gitea ? `with ${GITEA_SCOPES}` : "that can write its contents, issues and pull requests";
    writePrivateFile(file, await ask(prompts.password({ message: `A ${forge} token ${rights}:` })));
    chosen[tokenSetting] = file;
    return signIn();
  });
  printFinding(`${repo}, as ${login}`);
  if (!configuration().settings[gitea ? "GITEA_SELF" : "GITHUB_SELF"] && !login.endsWith("[bot]")) {
    const fix = gitea
      ? "set GITEA_TOKEN_FILE and GITEA_SELF"
      : "set GITHUB_TOKEN_FILE and GITHUB_SELF, or use a GitHub App";
    printWarning(
      `If ${login} is your own account, ${forge} will not notify you of the agent's comments, since they are yours.\n  To be notified, give it an account: ${fix}.`,
    );
  }
  if (backlog >= LARGE_BACKLOG && chosen.MENTION === undefined) {
    const message = `${repo} has ${backlog} open issues. Take only requests that say ${MENTION}, so that a backlog note does not become paid work?`;
    if (!canAsk || (await ask(prompts.confirm({ message })))) chosen.MENTION = MENTION;
  }
  if (chosen.MENTION)
    printFinding(
      `Only requests that say ${chosen.MENTION} are taken (MENTION), so that a backlog note does not become paid work`,
    );

  printFinding(
    `Workers run ${await tabsFor(configuration(), "auto").then(({ name }) => (name === "headless" ? "headless (install tmux or herdr to get tabs)" : `in ${name}`))}`,
  );
  try {
    const agent = buildAgent(configuration());
    await withProgress("Trying the agent", () => checkAgent(agent));
    printFinding(`${chosen.AGENT} starts${agent.sandbox ? " inside the sandbox" : ""}`);
  } catch (error) {
    printWarning(messageOf(error));
  }
  if (existsSync(state.config)) copyFileSync(state.config, `${state.config}.old`);
  writePrivateFile(state.config, kept ? `${configTemplate(chosen)}\n${kept}` : configTemplate(chosen));
  await printProposal(configuration(), forge, repo);
  print(
    "",
    `Wrote ${state.config}. Next:`,
    "  superagent login    only if the agent uses a subscription, not an API key",
    "  superagent doctor   tries every part",
    "  superagent start",
  );
}
