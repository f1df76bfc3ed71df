/** Runs commands at a site: in its workspace, with the agent's environment and shims, inside the sandbox. */
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { SetupError } from "@superagent/engine";
import {
  allowing,
  type BlockedCommand,
  type Command,
  type FileAccess,
  launch,
  programFiles,
  type Refusal,
  type RunningProcess,
  type RunOptions,
  realPath,
  runSandboxed,
  sandboxed,
  writeShims,
} from "@superagent/sandbox";
import which from "which";
import type { AgentSettings, Site } from "./agent.ts";
import { cacheEnvironment, cacheFolder, seedCache } from "./caches.ts";
import { presetFor } from "./presets.ts";

const OTHER_AGENTS = "pi claude claude-agent-acp codex codex-acp gemini goose aider opencode herdr".split(" ");
/** For one command, so that a loop over host names cannot flood the timeline. */
const MOST_REFUSALS = 20;

/** What one command gets besides the site's own. */
export interface Extras {
  env?: Record<string, string>;
  read?: string[];
  write?: string[];
}

export interface ConfinedOptions extends Extras, RunOptions {
  /** Allows any public host. Only for code that no agent wrote. */
  openNetwork?: boolean;
  /** Further hosts or URLs to allow. */
  hosts?: string[];
}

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

export function homeFolder(site: Pick<Site, "directory">): string {
  return join(site.directory, "home");
}

function environment(settings: AgentSettings, site: Site): Record<string, string> {
  const home = homeFolder(site);
  const temporary = join(site.directory, "tmp");
  const isMac = process.platform === "darwin";
  // Java takes neither folder from the usual variable.
  const java = [`-Duser.home="${home}"`, ...(isMac ? [`-Djava.io.tmpdir="${temporary}"`] : [])];
  return {
    ...cacheEnvironment(site),
    GIT_TERMINAL_PROMPT: "0",
    GIT_EDITOR: "true",
    GIT_SSH_COMMAND: "ssh -o BatchMode=yes",
    TERM: "dumb",
    // The folder that `npm install -g` would use is the operator's.
    npm_config_prefix: home,
    ...settings.env,
    ...(isMac && { TMPDIR: temporary, CLAUDE_CODE_TMPDIR: temporary }),
    ...(settings.sandbox && { JAVA_TOOL_OPTIONS: [...java, settings.env.JAVA_TOOL_OPTIONS ?? ""].join(" ").trim() }),
    HOME: home,
    // What the agent installs comes last, so that it replaces no program that we run.
    PATH: [join(site.directory, "shims"), settings.env.PATH, join(home, "bin")].join(delimiter),
  };
}

function homeFilesRecord(site: Site): string {
  return join(site.directory, "home-files.json");
}

/** A new home holds no agent's links, so its files can be written without the sandbox, which is quicker. */
function createHome({ homeFiles }: AgentSettings, site: Site): void {
  // `npm ls -g` fails without this folder.
  mkdirSync(join(homeFolder(site), "lib"), { recursive: true });
  for (const [name, content] of Object.entries(homeFiles)) {
    const file = join(homeFolder(site), name);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, content, { mode: 0o600 });
  }
  writeFileSync(homeFilesRecord(site), JSON.stringify(homeFiles));
}

/** Creates the site's folders. Gives a command as it would run with no sandbox, and the files that it may reach in one. */
export function openSite(
  settings: AgentSettings,
  site: Site,
): (argv: string[], extras?: Extras) => { plain: Command; files: FileAccess } {
  const { PATH = "" } = settings.env;
  const { read = [], write = [], hide = [] } = settings.sandbox ?? {};
  const own = [homeFolder(site), join(site.directory, "tmp")];
  if (!existsSync(homeFolder(site))) createHome(settings, site);
  for (const directory of [site.workspace, ...own]) mkdirSync(directory, { recursive: true });
  const shims = join(site.directory, "shims");
  // The agent's own program has a shim too, and must still start by its full path.
  const replace = writeShims(blockedCommands(settings), shims, PATH).filter(({ shim }) =>
    settings.blocked.some((command) => basename(command.trim()) === basename(shim)),
  );
  const [program = "", ...words] = presetFor(settings.agent).argv;
  // A folder among a server's arguments is its data, which only SANDBOX_READ may show.
  const serverPrograms = Object.values(settings.mcpServers ?? {})
    .flatMap((server) => ("command" in server ? [server.command, ...server.args.slice(0, 1)] : []))
    .filter((word) => word.startsWith("/") && statSync(word, { throwIfNoEntry: false })?.isFile());
  // Looked up now, since the agent may have been upgraded after the settings were made.
  const programs = [
    which.sync(program, { path: PATH, nothrow: true }) ?? "",
    ...[...words, ...serverPrograms].filter((word) => word.startsWith("/")),
  ];
  const readable = [...read, ...programFiles(programs, hide), ...site.read, shims];
  const writable = [...write, ...own, cacheFolder(site), site.workspace];
  const env = environment(settings, site);

  return ([command = "", ...args], extras = {}) => ({
    plain: { command, args, env: { ...env, ...extras.env }, cwd: site.workspace },
    files: {
      read: [...readable, ...(extras.read ?? [])],
      write: [...writable, ...(extras.write ?? [])],
      hide,
      replace,
    },
  });
}

/** Returns a function that gives commands for anyone to spawn. They have no network, and no model key. */
export function confine(settings: AgentSettings, site: Site): (argv: string[], extras?: Extras) => Command {
  const at = openSite(settings, site);
  return (argv, extras) => {
    const { plain, files } = at(argv, extras);
    return settings.sandbox ? sandboxed(plain, files) : plain;
  };
}

/**
 * Runs a shell script with no network, and gives its output. This is how to touch files that an agent can replace with
 * links: inside the sandbox, a link leads nowhere that the agent cannot go itself.
 */
export async function runScript(
  settings: AgentSettings,
  site: Site,
  script: string[],
  extras: Extras & { input?: string } = {},
): Promise<string> {
  const [source = "", ...args] = script;
  const command = confine(settings, site)(["sh", "-ec", source, "sh", ...args], extras);
  const { child, exited } = launch(command, "pipe", AbortSignal.timeout(5 * 60_000));
  child.stdin?.end(extras.input);
  const output = await text(child.stdout as Readable);
  const { code, reason } = await exited;
  if (code !== 0) throw new Error(`Setting up the agent's files ${reason}`);
  return output;
}

export const WRITE_FILE = 'umask 077; mkdir -p "$(dirname "$1")"; cat > "$1.$$"; mv -f "$1.$$" "$1"';

/** Brings the registry settings in the site's home up to date. */
async function writeHomeFiles(settings: AgentSettings, site: Site): Promise<void> {
  const record = homeFilesRecord(site);
  const before: Record<string, string> = existsSync(record) ? JSON.parse(readFileSync(record, "utf8") || "{}") : {};
  const changed = Object.keys({ ...before, ...settings.homeFiles }).filter(
    (name) => before[name] !== settings.homeFiles[name],
  );
  if (changed.length === 0) return;
  await Promise.all(
    changed.map((name) => {
      const input = settings.homeFiles[name];
      return runScript(settings, site, [input ? WRITE_FILE : 'rm -f "$1"', join(homeFolder(site), name)], { input });
    }),
  );
  writeFileSync(record, JSON.stringify(settings.homeFiles));
}

/** Starts a command with the agent's network rules and limits, the site's caches, and no model key. */
export async function runConfined(
  settings: AgentSettings,
  site: Site,
  argv: string[],
  options: ConfinedOptions,
): Promise<RunningProcess> {
  const { stdio, signal, openNetwork = false, hosts = [] } = options;
  const { plain, files } = openSite(settings, site)(argv, options);
  await Promise.all([seedCache(settings, site), writeHomeFiles(settings, site)]);
  signal?.throwIfAborted();
  if (!settings.sandbox) return launch(plain, stdio, signal);

  const { network, limits } = settings.sandbox;
  const refused = new Set<string>();
  const onRefused = (refusal: Refusal): void => {
    if (refused.has(refusal.host) || refused.size >= MOST_REFUSALS) return;
    refused.add(refusal.host);
    site.onRefused?.(refusal);
    options.onRefused?.(refusal);
  };
  const rules = { files, limits, network: allowing({ ...network, open: network.open || openNetwork }, hosts) };
  return runSandboxed(plain, rules, { stdio, signal, onRefused });
}
