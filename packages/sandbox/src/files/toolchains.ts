/** Finds the files that the programs on a `PATH` need, wherever they were installed. */
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { isInside, linksTo, realPath } from "./rules.ts";
import { namesIn, settingsIn, systemFiles } from "./system.ts";

type Env = Record<string, string | undefined>;

/** Toolchains that live in a home directory, with the variable by which each finds itself under another `HOME`. */
const VERSION_MANAGERS: Record<string, string> = {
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

/** What programs need from beside their `bin` folder. The last four are Homebrew's. */
const BESIDE_BIN = [
  "lib",
  "lib64",
  "libexec",
  "include",
  "share",
  "pyvenv.cfg",
  "Cellar",
  "opt",
  "Library",
  "Frameworks",
];
/** A folder that holds one of these is a toolchain and nothing else: a JDK, Go, conda, Maven, Flutter, CUDA, .NET. */
const TOOLCHAIN_MARKS = ["lib/modules", "pkg/tool", "conda-meta", "bin/m2.conf", "bin/flutter", "nvvm", "host/fxr"];

function besideBin(prefix: string, hidden: string[]): string[] {
  if (TOOLCHAIN_MARKS.some((mark) => existsSync(join(prefix, mark)))) return [prefix];
  // In a home and in `~/.local`, the other folders are the person's own: `~/.local/share` holds keyrings.
  const isPersonal = hidden.includes(prefix) || basename(prefix) === ".local";
  const names = isPersonal ? BESIDE_BIN.filter((name) => /^(lib|include)/.test(name)) : BESIDE_BIN;
  return [...names.map((name) => join(prefix, name)), ...(isPersonal ? [] : settingsIn(join(prefix, "etc")))];
}

function binFolder(folder: string, hidden: string[]): string[] {
  return [folder, ...(/^s?bin$/.test(basename(folder)) ? besideBin(dirname(folder), hidden) : [])];
}

/** What a program was installed with. For a script in somebody's project, that is only the script. */
function installation(file: string, hidden: string[]): string[] {
  const packages = /^.*?\/node_modules(?=\/)/.exec(file)?.[0];
  if (packages) return [packages];
  const folder = dirname(file);
  if (/^s?bin$/.test(basename(folder))) return binFolder(folder, hidden);
  // Packages such as browsers unpack into `/opt`, with their libraries beside the program.
  return folder.startsWith("/opt/") && !namesIn(folder).some((name) => /^\.(git|env)/.test(name)) ? [folder] : [file];
}

function linksIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
      entry.isSymbolicLink() ? join(folder, entry.name) : [],
    );
  } catch {
    // A `PATH` may name folders that are missing or closed.
    return [];
  }
}

function isSystem(path: string): boolean {
  const { read, hide } = systemFiles();
  const isIn = (folder: string) => isInside(path, folder);
  return read.some(isIn) && !hide.some(isIn);
}

/** A folder that is to be hidden, such as a home, is no toolchain even if it is on the `PATH`. */
function without(hidden: string[], paths: string[]): string[] {
  return [...new Set(paths)].filter((path) => existsSync(path) && !hidden.includes(realPath(path)));
}

/** What a sandbox must read to run these programs. */
export function programFiles(programs: string[], hide: string[]): string[] {
  const hidden = hide.map(realPath);
  const paths = programs.flatMap((program) => {
    const file = realPath(program);
    if (isSystem(file) && isSystem(program)) return [];
    if (!existsSync(file) || !statSync(file).isFile()) return [];
    // The program's own path is named for the links on the way to it.
    return [program, ...(isSystem(file) ? [] : installation(file, hidden))];
  });
  return without(hidden, paths);
}

/**
 * What a sandbox must read so that the programs on `env.PATH` work in it, and the variables that version managers need
 * there. It follows every link on the `PATH`, so call it once.
 */
export function findToolchains(
  env: Env,
  home: string,
  hide: string[],
): { read: string[]; env: Record<string, string> } {
  const hidden = [home, ...hide].map(realPath);
  const bins = (env.PATH ?? "").split(delimiter).filter(existsSync);
  const realBins = [...new Set(bins.map(realPath))];
  const links = realBins.flatMap(linksIn);
  // A link that leads straight to its file is there already, with its folder.
  const direct = new Set(links.filter((link) => !isSystem(link) && linksTo(link).length === 1));
  const read = [
    ...bins,
    ...realBins.flatMap((bin) => (isSystem(bin) ? [] : binFolder(bin, hidden))),
    ...programFiles([process.execPath, ...links], hidden).filter((path) => !direct.has(path)),
  ];

  const variables: Record<string, string> = {};
  for (const [folder, variable] of Object.entries(VERSION_MANAGERS)) {
    const path = env[variable] ?? join(home, folder);
    if (!existsSync(path)) continue;
    read.push(path);
    if (variable) variables[variable] = path;
  }
  return { read: without(hidden, read), env: variables };
}
