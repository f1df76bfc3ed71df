/** Builds the agent and the judge from the settings, and reads the credentials. */
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { type AgentSettings, agentSettings, createJudge, installFiles, watchSecrets } from "@superagent/agents";
import { type Judge, SetupError } from "@superagent/engine";
import type { Auth } from "@superagent/github-source";
import { type Configuration, readTextFile } from "../settings/load.ts";
import { mcpFile, readInstructions } from "../settings/operator-tools.ts";

export function readToken(file: string, setting: string): string {
  const token = readTextFile(file, setting)
    .trim()
    .replace(/^(["'])(.*)\1$/, "$2");
  if (/^[!-~]+$/.test(token) && !/^\w+=./.test(token.replace(/=+$/, ""))) return token;
  throw new SetupError(
    `${file} ${token ? "holds more than a token" : "is empty"}.`,
    `Put the token for ${setting} in it, and nothing else.`,
  );
}

export function githubAuth({ settings, env }: Configuration): Auth {
  const { GITHUB_APP_ID: appId, GITHUB_APP_KEY_FILE: keyFile, GITHUB_TOKEN_FILE: tokenFile } = settings;
  if (appId && keyFile) return { appId, privateKey: readTextFile(keyFile, "GITHUB_APP_KEY_FILE").replaceAll("\r", "") };
  if (tokenFile)
    return { token: () => readToken(tokenFile, "GITHUB_TOKEN_FILE"), fix: `Put a valid token in ${tokenFile}.` };
  const host = new URL(settings.GITHUB_API_URL).host.replace(/^api\./, "");
  const fix = `Run \`gh auth login --hostname ${host}\`, or put a token in a file and name that in PI_SUPERAGENT_GITHUB_TOKEN_FILE.`;
  const token = () =>
    promisify(execFile)("gh", ["auth", "token", "--hostname", host], { env, timeout: 20_000 }).then(
      ({ stdout }) => stdout.trim(),
      ({ code }: { code?: string }) =>
        Promise.reject(
          new SetupError(`There is no GitHub token: gh is not ${code === "ENOENT" ? "installed" : "logged in"}.`, fix),
        ),
    );
  return { token, fix };
}

export function workerToken({ settings: { WORKER_TOKEN_FILE: file } }: Configuration): string | undefined {
  return file && readToken(file, "WORKER_TOKEN_FILE");
}

function secretFiles({ settings }: Configuration): string[] {
  return [
    settings.GITHUB_TOKEN_FILE,
    settings.GITHUB_APP_KEY_FILE,
    settings.GITEA_TOKEN_FILE,
    settings.WEBHOOK_SECRET_FILE,
    settings.WORKER_TOKEN_FILE,
    settings.CLONE_TOKEN_FILE,
    settings.GITEA_CLONE_TOKEN_FILE,
  ].filter((file) => file !== undefined);
}

/** An agent that has a token of its own also gets the hosts on which to use it. */
function allowedHosts({ settings }: Configuration): string[] {
  const site = new URL(settings.GITHUB_API_URL).host.replace(/^api\./, "");
  const subdomains = ["codeload", "uploads"].flatMap((name) => (/[a-z]/.test(site) ? `${name}.${site}` : []));
  const forge = [
    settings.GITHUB_API_URL,
    site,
    ...subdomains,
    ...(site === "github.com" ? ["*.githubusercontent.com"] : []),
  ];
  return [
    ...(settings.NETWORK ?? []),
    ...(settings.FORWARD_PORTS ?? []).map((port) => `localhost:${port}`),
    ...(settings.WORKER_TOKEN_FILE ? forge : []),
  ];
}

/** Also copies the operator's API keys into the agents' own home. */
export function buildAgent(configuration: Configuration): AgentSettings {
  const { settings, state, env } = configuration;
  const hide = [state.directory, state.config, settings.WORKTREES, ...secretFiles(configuration)];
  const agent = agentSettings({
    agent: settings.AGENT,
    model: settings.WORKER_MODEL,
    prices: settings.MODEL_PRICES,
    home: state.agents,
    env,
    workerEnv: settings.WORKER_ENV,
    workerToken: workerToken(configuration),
    skills: settings.SKILLS,
    instructions: readInstructions(settings.INSTRUCTIONS_FILE),
    mcp: { file: mcpFile(configuration), names: settings.MCP_SERVERS ?? [] },
    blocked: settings.BLOCKED,
    allowDelegation: settings.ALLOW_DELEGATION,
    sandbox: settings.SANDBOX && {
      read: settings.SANDBOX_READ,
      write: settings.SANDBOX_WRITE,
      hide,
      network: allowedHosts(configuration),
      limits: {
        memoryBytes: settings.SANDBOX_MEMORY_GB && settings.SANDBOX_MEMORY_GB * 1e9,
        cpus: settings.SANDBOX_CPUS,
        processes: settings.SANDBOX_PROCESSES,
        cgroups: settings.SANDBOX_CGROUPS,
      },
    },
  });
  installFiles(agent);
  return agent;
}

export function buildJudge({ settings }: Configuration, agent: AgentSettings): Judge {
  return createJudge({ settings: { ...agent, model: settings.JUDGE_MODEL }, thinking: settings.JUDGE_THINKING });
}

/** The agent's keys, and every line of every file that a setting names as secret. */
export function knownSecrets(configuration: Configuration, agent: AgentSettings): () => string[] {
  const lines = secretFiles(configuration).flatMap((file) => readTextFile(file, "A file in the settings").split("\n"));
  const fixed = lines.map((line) => line.trim()).filter((line) => !line.startsWith("-----"));
  const agents = watchSecrets(agent);
  return () => [...fixed, ...agents()];
}
