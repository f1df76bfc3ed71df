import { existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { SetupError } from "@superagent/engine";
import which from "which";
import type { AgentSettings, Command, Site } from "../agent.ts";
import { settingsFolder } from "../login-files.ts";
import { presetFor } from "../presets.ts";
import { bubblewrapArguments, type Rule, seatbeltProfile } from "./profiles.ts";
import { writeShims } from "./shims.ts";

const ALWAYS_HIDDEN = ["/run", "/home", "/root", "/Users", "/var/folders", "/mnt/wsl", "/mnt/c/Users"];
/** On a `PATH` entry's side; `share` is left out, since `~/.local/share` holds keyrings. */
const BESIDE_BIN = ["lib", "lib64", "libexec", "include", "pyvenv.cfg"];

export const FENCE_FIX =
  process.platform === "darwin"
    ? "Check that /usr/bin/sandbox-exec works, or set SANDBOX=off to run agents with all your own access."
    : "Install bubblewrap (apt install bubblewrap). On Ubuntu 24.04 and later, also allow it: sudo apt install apparmor-profiles && sudo ln -s /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ && sudo systemctl reload apparmor. Or set SANDBOX=off to run agents with all your own access.";

/** A path that leads through a link in a hidden place would lead nowhere inside the fence. */
function real(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}

/** The agent's program, with its full path. */
export function agentArgv(settings: AgentSettings, [program = "", ...args] = presetFor(settings.agent).argv): string[] {
  const path = which.sync(program, { path: settings.env.PATH, nothrow: true });
  if (path) return [join(real(dirname(path)), basename(path)), ...args];
  const { install } = presetFor(settings.agent);
  throw new SetupError(
    `The agent's program "${program}" is not on the PATH.`,
    install ? `Install it (${install}), or set AGENT to another.` : "Install it, or correct AGENT.",
  );
}

/** A program needs the packages that it was installed with. */
function installation(file: string): string {
  const path = realpathSync(file);
  const packages = path.indexOf("/node_modules/");
  return packages < 0 ? path : `${path.slice(0, packages)}/node_modules`;
}

function rulesFor(access: Rule["access"], paths: string[]): Rule[] {
  return paths.flatMap((given) => {
    if (!existsSync(given)) return [];
    const path = realpathSync(given);
    return path === "/" ? [] : { path, access, isDirectory: statSync(path).isDirectory() };
  });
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
 * Prepares a site, and returns the way to run a command there as the agent does: in the workspace, with the agent's
 * environment and shims, inside the fence. `more` names further paths for one command.
 */
export function confine(
  settings: AgentSettings,
  site: Site,
): (argv: string[], more?: { read?: string[]; write?: string[] }) => Command {
  const own = ["home", "sessions", "tmp"].map((name) => join(site.directory, name));
  const writable = [site.workspace, ...own, join(settings.home, "cache"), settingsFolder(settings)];
  for (const directory of writable) mkdirSync(directory, { recursive: true });
  const shims = join(site.directory, "shims");
  const blocked = writeShims(settings, shims);
  const env = environment(settings, site);
  const cwd = site.workspace;
  const { fence } = settings;
  if (!fence) return ([command = "", ...args]) => ({ command, args, env, cwd });

  const isMac = process.platform === "darwin";
  const sandbox = isMac ? "/usr/bin/sandbox-exec" : which.sync("bwrap", { path: settings.env.PATH, nothrow: true });
  if (!sandbox) throw new SetupError("The fence needs bubblewrap, which is not installed.", FENCE_FIX);
  const [program = "", ...words] = presetFor(settings.agent).argv;
  const programs = [
    which.sync(program, { path: settings.env.PATH, nothrow: true }) ?? "",
    process.execPath,
    ...words.filter((word) => word.startsWith("/")),
  ];
  const bins = [...(settings.env.PATH ?? "").split(delimiter), dirname(process.execPath)];
  const tools = [
    ...bins.flatMap((bin) => [
      bin,
      ...(basename(bin) === "bin" ? BESIDE_BIN.map((name) => join(dirname(bin), name)) : []),
    ]),
    ...programs.filter((file) => existsSync(file) && statSync(file).isFile()).map(installation),
    "/etc/resolv.conf",
  ];
  const closed = [
    ...rulesFor("hidden", [...ALWAYS_HIDDEN, ...fence.hide]),
    ...rulesFor("scratch", ["/tmp", "/var/tmp"]),
  ];
  const isClosed = ({ path }: Rule) => closed.some((rule) => path.startsWith(`${rule.path}/`));
  const rules = [
    ...rulesFor("read", tools).filter(isClosed),
    ...closed,
    ...rulesFor("read", [...fence.read, ...site.read, shims]),
    ...rulesFor("write", [...fence.write, ...writable]),
    // A program that is many under different names, as busybox is, stays.
    ...blocked.flatMap(({ program, shim }) =>
      rulesFor({ as: shim }, [program]).filter(({ path }) => basename(path).startsWith(basename(program))),
    ),
  ];
  env.PATH = (env.PATH ?? "").split(delimiter).map(real).join(delimiter);

  return (argv, { read = [], write = [] } = {}) => {
    const all = [...rules, ...rulesFor("read", read), ...rulesFor("write", write)];
    return {
      command: sandbox,
      args: [...(isMac ? ["-p", seatbeltProfile(all)] : bubblewrapArguments(all, real(cwd))), ...argv],
      env,
      cwd,
    };
  };
}
