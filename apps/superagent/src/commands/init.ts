import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import * as prompts from "@clack/prompts";
import { agentPrograms, checkAgent } from "@superagent/agents";
import { messageOf, SetupError } from "@superagent/engine";
import which from "which";
import { writePrivateFile } from "../private-file.ts";
import { buildAgent, buildSource } from "../router/adapters.ts";
import { tabsFor } from "../router/hosts.ts";
import { addToConfig, checkCanAdd, hasSettings } from "../settings/add-repository.ts";
import { apiUrlFor } from "../settings/github-host.ts";
import { type Configuration, loadConfiguration } from "../settings/load.ts";
import { networkLines } from "../settings/network.ts";
import { PREFIX, repoName } from "../settings/schema.ts";
import { configTemplate } from "../settings/template.ts";
import { createState, expandHome, statePaths } from "../state.ts";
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
  mention?: string;
  yes: boolean;
  force: boolean;
}

async function ask<T>(question: Promise<T>): Promise<Exclude<T, symbol>> {
  const value = await question;
  if (typeof value === "symbol") throw new Error("Cancelled. Nothing was written.");
  return value as Exclude<T, symbol>;
}

const printFinding = (text: string) => print(`${paint("green", "✓")} ${stripControls(text)}`);
const printWarning = (text: string) => print(`${paint("yellow", "!")} ${stripControls(text)}`);

/** Adds a repository to the settings that exist, once the router's account is seen to find it. */
async function addRepository(repo: string, address: string): Promise<void> {
  const configuration = loadConfiguration(process.env);
  const { settings, state } = configuration;
  checkCanAdd(configuration, repo, address);
  const backlog = await withProgress("Asking GitHub", () => buildSource(configuration).backlog(repo));
  addToConfig(configuration, repo);
  printFinding(`Added ${repo} to ${state.config}`);
  if (process.env[`${PREFIX}GITHUB_REPO`])
    printWarning(`${PREFIX}GITHUB_REPO in this shell overrides the file. Unset it.`);
  if (backlog >= LARGE_BACKLOG && !settings.MENTION) {
    printWarning(
      `${repo} has ${backlog} open issues, and a backlog note on one can become paid work.\n  To take only requests that say ${MENTION}, in every repository, set ${PREFIX}MENTION=${MENTION}.`,
    );
  }
  await printProposal(configuration, repo);
  print("", "Next:", "  superagent doctor    tries every part", "  superagent restart");
}

/** Finds what it can, asks for the rest, and writes `config.env`. */
export async function init(flags: InitFlags): Promise<void> {
  const { env } = process;
  const state = statePaths(env);
  const canAsk = process.stdin.isTTY && !flags.yes;
  const isAdding = !flags.force && hasSettings(state);
  if (isAdding && [flags.agent, flags.tokenFile, flags.apiUrl, flags.mention].some((flag) => flag !== undefined)) {
    throw new Error(
      `${state.config} exists. Give only a repository to add it, edit the file, or pass --force to replace it.`,
    );
  }

  const origin = () => spawnSync("git", ["remote", "get-url", "origin"], { encoding: "utf8" }).stdout?.trim() ?? "";
  let address = flags.repo ?? env[`${PREFIX}GITHUB_REPO`] ?? origin();
  const validate = (value = "") => (repoName(value.trim()) ? undefined : "Give it as owner/name.");
  if (!repoName(address) && canAsk)
    address = (await ask(prompts.text({ message: "Which repository?", placeholder: "owner/name", validate }))).trim();
  const repo = repoName(address);
  if (!repo)
    throw new SetupError(
      flags.repo ? `"${flags.repo}" is no repository.` : "This directory is no clone of a GitHub repository.",
      "Run `superagent init owner/name`.",
    );
  if (isAdding) return addRepository(repo, address);

  const installed = Object.keys(agentPrograms).filter((name) =>
    which.sync(agentPrograms[name] ?? "", { nothrow: true }),
  );
  const given = (name: string) => env[PREFIX + name] || undefined;
  const chosen: Record<string, string | undefined> = {
    GITHUB_REPO: repo,
    GITHUB_API_URL: flags.apiUrl ?? given("GITHUB_API_URL") ?? apiUrlFor(address),
    GITHUB_TOKEN_FILE: flags.tokenFile ? resolve(expandHome(flags.tokenFile, env)) : given("GITHUB_TOKEN_FILE"),
    AGENT: flags.agent ?? given("AGENT"),
    MENTION: flags.mention ?? given("MENTION"),
  };
  if (installed.length > 1 && canAsk)
    chosen.AGENT ??= await ask(
      prompts.select({ message: "Which agent?", options: installed.map((value) => ({ value })) }),
    );
  chosen.AGENT ??= installed[0] ?? "pi";
  createState(state);
  // The old config.env is about to be replaced. Only the way to the network is kept from it.
  const kept = networkLines(state.config);
  const configuration = (): Configuration =>
    loadConfiguration(
      { ...env, ...Object.fromEntries(Object.entries(chosen).map(([name, value]) => [PREFIX + name, value])) },
      kept,
    );

  const signIn = () =>
    withProgress("Asking GitHub", async () => {
      const source = buildSource(configuration());
      return { ...(await source.identity(new AbortController().signal)), backlog: await source.backlog(repo) };
    });
  const { login, backlog } = await signIn().catch(async (error: unknown) => {
    if (!canAsk || chosen.GITHUB_TOKEN_FILE || !(error instanceof SetupError)) throw error;
    printWarning(error.message);
    chosen.GITHUB_TOKEN_FILE = join(state.directory, "github-token");
    writePrivateFile(
      chosen.GITHUB_TOKEN_FILE,
      await ask(prompts.password({ message: "A GitHub token that can write its contents, issues and pull requests:" })),
    );
    return signIn();
  });
  printFinding(`${repo}, as ${login}`);
  if (!configuration().settings.GITHUB_SELF && !login.endsWith("[bot]")) {
    printWarning(
      `If ${login} is your own account, GitHub will not notify you of the agent's comments, since they are yours.\n  To be notified, give it an account: set GITHUB_TOKEN_FILE and GITHUB_SELF, or use a GitHub App.`,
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
  await printProposal(configuration(), repo);
  print(
    "",
    `Wrote ${state.config}. Next:`,
    "  superagent login    only if the agent uses a subscription, not an API key",
    "  superagent doctor   tries every part",
    "  superagent start",
  );
}
