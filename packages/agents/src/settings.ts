import { existsSync } from "node:fs";
import { homedir, userInfo } from "node:os";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import type { AgentSettings } from "./agent.ts";
import { operatorFiles } from "./operator-files.ts";
import { presetFor } from "./presets.ts";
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
  /** Another account's GitHub token, which the agent may use. */
  workerToken?: string;
  /** The operator's skills, or folders of them. Only pi takes them. */
  skills?: string[];
  blocked?: string[];
  allowDelegation?: boolean;
  /** False runs agents without the sandbox. */
  sandbox?: false | { read?: string[]; write?: string[]; hide?: string[] };
}

const PASSED_VARIABLES =
  /^(USER|LOGNAME|LANG|LANGUAGE|LC_\w+|TZ|JAVA_HOME|GOROOT|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(HTTPS?|NO|ALL)_PROXY|(https?|no|all)_proxy)$/;
const SECRET_NAME = /TOKEN|KEY|SECRET|PASS|AUTH|CREDENTIAL/i;

/** Toolchains that live in a home directory, with the variable by which each finds itself under another `HOME`. */
const TOOLCHAINS: Record<string, string> = {
  ".rustup": "RUSTUP_HOME",
  ".pyenv": "PYENV_ROOT",
  ".rbenv": "RBENV_ROOT",
  ".asdf": "ASDF_DATA_DIR",
  ".volta": "VOLTA_HOME",
  ".local/share/mise": "MISE_DATA_DIR",
  ".local/share/uv/python": "UV_PYTHON_INSTALL_DIR",
  ".nvm/versions": "",
  ".sdkman/candidates": "",
  ".bun/install/global": "",
  ".local/share/uv/tools": "",
  ".local/share/pipx/venvs": "",
};

/** Where the environment says that credentials and control sockets are, in case that is outside the home. */
function sensitivePaths(env: Env): string[] {
  const names =
    "XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_RUNTIME_DIR GH_CONFIG_DIR GNUPGHOME DOCKER_CONFIG SSH_AUTH_SOCK HERDR_SOCKET_PATH AWS_SHARED_CREDENTIALS_FILE GOOGLE_APPLICATION_CREDENTIALS PI_CODING_AGENT_DIR CODEX_HOME CLAUDE_CONFIG_DIR CREDENTIALS_DIRECTORY";
  return [
    ...names.split(" ").map((name) => env[name]),
    ...(env.KUBECONFIG ?? "").split(delimiter),
    env.DOCKER_HOST?.replace("unix://", ""),
    env.TMUX && dirname(env.TMUX.split(",")[0] ?? ""),
    env.TMUX_TMPDIR && join(env.TMUX_TMPDIR, `tmux-${process.getuid?.()}`),
  ].filter((path): path is string => isAbsolute(path ?? ""));
}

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
    home,
    env: operators,
    workerEnv = [],
    workerToken,
    blocked = [],
    allowDelegation = false,
    sandbox = {},
  } = choices;
  const preset = presetFor(agent);
  const operatorHome = operators.HOME ?? accountHome();
  const { files, secrets, variables } = operatorFiles(preset, operatorHome, operators);

  const env: Record<string, string> = {
    PATH: (operators.PATH ?? "").split(delimiter).filter(isAbsolute).join(delimiter),
  };
  for (const [name, value] of Object.entries(operators)) {
    if (
      value &&
      (PASSED_VARIABLES.test(name) || preset.passes.test(name) || variables.includes(name) || workerEnv.includes(name))
    )
      env[name] ??= value;
  }
  if (workerToken) Object.assign(env, { GH_TOKEN: workerToken, GH_ENTERPRISE_TOKEN: workerToken });
  for (const [name, value] of Object.entries(env)) {
    secrets.push(
      ...((SECRET_NAME.test(name) || variables.includes(name)) && !isAbsolute(value) ? [value] : []),
      ...(/:\/\/[^/:]*:([^/@]+)@/.exec(value)?.slice(1) ?? []),
    );
  }

  const toolchains: string[] = [];
  for (const [folder, variable] of Object.entries(TOOLCHAINS)) {
    const path = operators[variable] ?? join(operatorHome, folder);
    if (!existsSync(path)) continue;
    toolchains.push(path);
    if (variable) env[variable] = path;
  }
  const certificates = [env.SSL_CERT_FILE, env.SSL_CERT_DIR, env.NODE_EXTRA_CA_CERTS, env.JAVA_HOME, env.GOROOT].filter(
    (path) => path !== undefined,
  );
  const access = sandbox && {
    read: [...toolchains, ...certificates, ...(sandbox.read ?? [])],
    write: sandbox.write ?? [],
    hide: [operatorHome, accountHome(), home, ...sensitivePaths(operators), ...(sandbox.hide ?? [])],
  };
  const skills = findSkills(choices.skills ?? []);
  return { agent, model, home, files, env, secrets, skills, blocked, allowDelegation, sandbox: access || null };
}

/** The same settings for another machine, which has its own `PATH` and needs no sandbox. */
export function portableSettings(settings: AgentSettings, workerEnv: string[]): AgentSettings {
  const isLocal = (name: string) =>
    name === "PATH" ||
    ((PASSED_VARIABLES.test(name) || Object.values(TOOLCHAINS).includes(name)) && !workerEnv.includes(name));
  return {
    ...settings,
    home: "",
    skills: [],
    sandbox: null,
    env: Object.fromEntries(Object.entries(settings.env).filter(([name]) => !isLocal(name))),
  };
}
