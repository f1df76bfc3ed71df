import { mkdirSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { SetupError } from "@superagent/engine";
import { type BlockedCommand, type Command, realPath, sandboxed, writeShims } from "@superagent/sandbox";
import which from "which";
import type { AgentSettings, Site } from "./agent.ts";
import { settingsFolder } from "./login-files.ts";
import { presetFor } from "./presets.ts";

const OTHER_AGENTS = "pi claude claude-agent-acp codex codex-acp gemini goose aider opencode herdr".split(" ");

export function blockedCommands({ blocked, allowDelegation }: AgentSettings): BlockedCommand[] {
  const others = allowDelegation ? [] : OTHER_AGENTS;
  return [
    ...blocked.map((command) => ({ command, reason: "this command is blocked here" })),
    ...others.map((command) => ({ command, reason: "you may not hand work to another agent" })),
  ];
}

/** The agent's program, with its full path. */
export function agentArgv(settings: AgentSettings, [program = "", ...args] = presetFor(settings.agent).argv): string[] {
  const path = which.sync(program, { path: settings.env.PATH, nothrow: true });
  if (path) return [join(realPath(dirname(path)), basename(path)), ...args];
  const { install } = presetFor(settings.agent);
  throw new SetupError(
    `The agent's program "${program}" is not on the PATH.`,
    install ? `Install it (${install}), or set AGENT to another.` : "Install it, or correct AGENT.",
  );
}

function environment(settings: AgentSettings, site: Site): Record<string, string> {
  const preset = presetFor(settings.agent);
  const cache = join(settings.home, "cache");
  const folder = settingsFolder(settings);
  return {
    ...preset.env,
    ...(preset.folderVariable && { [preset.folderVariable]: preset.name === "gemini" ? dirname(folder) : folder }),
    ...(preset.modelVariable && settings.model && { [preset.modelVariable]: settings.model }),
    XDG_CACHE_HOME: cache,
    npm_config_cache: join(cache, "npm"),
    GOMODCACHE: join(cache, "go"),
    NODE_COMPILE_CACHE: join(cache, "node"),
    GIT_TERMINAL_PROMPT: "0",
    GIT_EDITOR: "true",
    GIT_SSH_COMMAND: "ssh -o BatchMode=yes",
    TERM: "dumb",
    ...settings.env,
    ...(process.platform === "darwin" && { TMPDIR: join(site.directory, "tmp") }),
    // An agent with no preset keeps its login in its home, so all its tickets share one.
    HOME: preset.folderVariable ? join(site.directory, "home") : folder,
    PATH: join(site.directory, "shims") + delimiter + settings.env.PATH,
  };
}

/**
 * Creates a site's folders, and returns a function that makes a command run there as the agent does: in the workspace,
 * with the agent's environment and shims, inside the sandbox. `more` names further paths for one command.
 */
export function confine(
  settings: AgentSettings,
  site: Site,
): (argv: string[], more?: { read?: string[]; write?: string[] }) => Command {
  const {
    sandbox,
    env: { PATH = "" },
  } = settings;
  const own = ["home", "sessions", "tmp"].map((name) => join(site.directory, name));
  const writable = [site.workspace, ...own, join(settings.home, "cache"), settingsFolder(settings)];
  for (const directory of writable) mkdirSync(directory, { recursive: true });
  const shims = join(site.directory, "shims");
  // The agent's own program has a shim too, and must still start by its full path.
  const replace = writeShims(blockedCommands(settings), shims, PATH).filter(({ shim }) =>
    settings.blocked.some((command) => basename(command.trim()) === basename(shim)),
  );
  const [program = "", ...words] = presetFor(settings.agent).argv;
  const programs = [
    which.sync(program, { path: PATH, nothrow: true }) ?? "",
    ...words.filter((word) => word.startsWith("/")),
  ];
  const env = environment(settings, site);

  return ([command = "", ...args], { read = [], write = [] } = {}) => {
    const plain = { command, args, env, cwd: site.workspace };
    if (!sandbox) return plain;
    return sandboxed(plain, {
      read: [...sandbox.read, ...site.read, shims, ...read],
      write: [...sandbox.write, ...writable, ...write],
      hide: sandbox.hide,
      programs,
      replace,
    });
  };
}
