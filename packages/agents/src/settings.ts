import { homedir, userInfo } from "node:os";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import {
  DEFAULT_REGISTRIES,
  findLimits,
  findToolchains,
  type LimitsOptions,
  networkRules,
  PROXY_VARIABLE,
  registrySettings,
} from "@superagent/sandbox";
import type { AgentSettings } from "./agent.ts";
import { findMcpServers, type McpChoice, mcpValues } from "./mcp-servers.ts";
import { modelUrls } from "./model-urls.ts";
import { operatorFiles } from "./operator-files.ts";
import { isModelVariable, presetFor } from "./presets.ts";
import { isSecretName } from "./secret-names.ts";
import { findSkills } from "./skills.ts";

type Env = Record<string, string | undefined>;

export interface AgentChoices {
  agent: string;
  model?: string;
  /** A directory for the agents' own logins and caches. */
  home: string;
  /** The operator's environment. Only an allow-list of it reaches the agent. */
  env: Env;
  /** Further names to let through. */
  workerEnv?: string[];
  /** By model, in place of the price list. */
  prices?: AgentSettings["prices"];
  /** Another account's GitHub token, which the agent may use. */
  workerToken?: string;
  /** The operator's skills, or folders of them. */
  skills?: string[];
  instructions?: string;
  mcp?: McpChoice;
  blocked?: string[];
  allowDelegation?: boolean;
  /** False runs agents without the sandbox. */
  sandbox?:
    | false
    | {
        read?: string[];
        write?: string[];
        hide?: string[];
        /** Hosts or URLs besides the package registries, or `open` for any public host. `localhost:5432` forwards a port. */
        network?: string[];
        limits?: LimitsOptions;
      };
}

const PASSED_VARIABLES = /^(USER|LOGNAME|LANG|LANGUAGE|LC_\w+|TZ)$/;
/** These are passed too, and name files that the sandbox must show. */
const PATH_VARIABLES =
  /^(JAVA_HOME|GOROOT|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(REQUESTS|CURL)_CA_BUNDLE|GIT_SSL_CAINFO)$/;
const FORGE_TOKENS = ["GH_TOKEN", "GH_ENTERPRISE_TOKEN"];

/** Where the environment says that credentials and control sockets are, in case that is outside the home. */
function sensitivePaths(env: Env, home: string): string[] {
  const names =
    "XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_RUNTIME_DIR GH_CONFIG_DIR GNUPGHOME DOCKER_CONFIG SSH_AUTH_SOCK HERDR_SOCKET_PATH AWS_SHARED_CREDENTIALS_FILE GOOGLE_APPLICATION_CREDENTIALS PI_CODING_AGENT_DIR CODEX_HOME CLAUDE_CONFIG_DIR CREDENTIALS_DIRECTORY";
  return [
    ...names.split(" ").map((name) => env[name]),
    ...(env.KUBECONFIG ?? "").split(delimiter),
    // An agent that reports its session on herdr's socket is relaunched when herdr restarts, with no sandbox.
    join(env.XDG_CONFIG_HOME ?? join(home, ".config"), "herdr"),
    env.DOCKER_HOST?.replace("unix://", ""),
    env.TMUX && dirname(env.TMUX.split(",")[0] ?? ""),
    env.TMUX_TMPDIR && join(env.TMUX_TMPDIR, `tmux-${process.getuid?.()}`),
  ].filter((path): path is string => isAbsolute(path ?? ""));
}

/** An agent runs in another directory than its caller, where a relative path would name something else. */
const absolute = (paths: string[] = []): string[] => paths.map((path) => resolve(path));

function accountHome(): string {
  try {
    return userInfo().homedir;
  } catch {
    // A container's user often has no entry.
    return homedir();
  }
}

/** Works out everything that an agent is given. It reads the operator's agent settings, and writes nothing. */
export function agentSettings(choices: AgentChoices): AgentSettings {
  const {
    agent,
    model,
    env: operators,
    workerEnv = [],
    workerToken,
    blocked = [],
    allowDelegation = false,
    sandbox = {},
  } = choices;
  const home = resolve(choices.home);
  const preset = presetFor(agent);
  const operatorHome = operators.HOME ?? accountHome();
  const { files, secrets, variables } = operatorFiles(preset, operatorHome, operators);

  const PATH = (operators.PATH ?? "").split(delimiter).filter(isAbsolute).join(delimiter);
  const pick = (isWanted: (name: string) => boolean): Record<string, string> =>
    Object.fromEntries(
      Object.entries(operators).flatMap(([name, value]) => (value && isWanted(name) ? [[name, value]] : [])),
    );
  const isForModel = (name: string) =>
    preset.passes.test(name) || variables.includes(name) || (workerEnv.includes(name) && isModelVariable(name));
  const modelEnv = pick(isForModel);
  const proxies = pick((name) => PROXY_VARIABLE.test(name));
  const paths = pick((name) => PATH_VARIABLES.test(name));
  const named = {
    ...pick((name) => workerEnv.includes(name) && !isForModel(name)),
    ...(workerToken && Object.fromEntries(FORGE_TOKENS.map((name) => [name, workerToken]))),
  };
  const mcpServers = choices.mcp ? findMcpServers(choices.mcp, operators) : {};
  const servers = Object.values(mcpServers);
  const mcpUrls = servers.flatMap((server) => ("url" in server ? server.url : []));
  for (const [name, value] of [
    ...Object.entries({ ...proxies, ...modelEnv, ...named }),
    ...servers.flatMap(mcpValues),
  ]) {
    secrets.push(
      ...((isSecretName(name) || variables.includes(name)) && !isAbsolute(value) ? [value] : []),
      ...(/:\/\/[^/:]*:([^/@]+)@/.exec(value)?.slice(1) ?? []),
    );
  }

  const hide = [
    operatorHome,
    accountHome(),
    home,
    ...sensitivePaths(operators, operatorHome),
    ...(sandbox ? absolute(sandbox.hide) : []),
  ];
  // With no sandbox, there is no need to follow the links on the PATH.
  const toolchains = findToolchains({ ...operators, PATH: sandbox ? PATH : "" }, operatorHome, hide);
  const registries = registrySettings(operators, operatorHome, workerEnv);
  const env = {
    ...pick((name) => PASSED_VARIABLES.test(name)),
    // In the sandbox, only the worker's proxy uses the operator's.
    ...(!sandbox && proxies),
    ...paths,
    ...toolchains.env,
    ...registries.env,
    ...named,
    PATH,
  };
  return {
    agent,
    model,
    home,
    files,
    homeFiles: registries.files,
    env,
    modelEnv,
    modelUrls: modelUrls(preset, modelEnv, files),
    prices: choices.prices,
    secrets,
    skills: findSkills(absolute(choices.skills)),
    instructions: choices.instructions,
    mcpServers,
    blocked,
    allowDelegation,
    sandbox: sandbox
      ? {
          read: [...toolchains.read, ...Object.values(paths), ...registries.read, ...absolute(sandbox.read)],
          write: absolute(sandbox.write),
          hide: [...hide, ...registries.hide],
          network: networkRules(
            [...DEFAULT_REGISTRIES, ...registries.urls, ...mcpUrls, ...(sandbox.network ?? [])],
            operators,
          ),
          limits: findLimits(sandbox.limits ?? {}, operators),
        }
      : null,
  };
}

/** The same settings for another machine, which has its own `PATH`, toolchains and registries, and needs no sandbox. */
export function portableSettings(settings: AgentSettings, workerEnv: string[]): AgentSettings {
  const travels = (name: string) => name !== "PATH" && [...workerEnv, ...FORGE_TOKENS].includes(name);
  return {
    ...settings,
    home: "",
    homeFiles: {},
    skills: [],
    sandbox: null,
    env: Object.fromEntries(Object.entries(settings.env).filter(([name]) => travels(name))),
  };
}
