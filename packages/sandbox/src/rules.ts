/** Which files a sandboxed command can reach, in terms that suit both bubblewrap and Seatbelt (S-31). */
import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";

export interface FileAccess {
  read: string[];
  write: string[];
  /** Out of reach, but for the paths below them that `read` and `write` name. */
  hide: string[];
  /** Programs that must start even if they are installed in a hidden folder. */
  programs?: string[];
  /** Programs to replace with their shims, so that a call by the full path is refused too. */
  replace?: { program: string; shim: string }[];
}

export interface FileRule {
  /** With its links resolved. */
  path: string;
  isDirectory: boolean;
  /** `scratch` is empty, writable and thrown away; `{ as }` puts another file in its place. */
  access: "hidden" | "scratch" | "read" | "write" | { as: string };
}

const ALWAYS_HIDDEN = ["/run", "/home", "/root", "/Users", "/var/folders", "/mnt/wsl", "/mnt/c/Users"];
/** What programs need from beside their `bin` folder. `share` is left out, since `~/.local/share` holds keyrings. */
const BESIDE_BIN = ["lib", "lib64", "libexec", "include", "pyvenv.cfg"];

/** Resolves links, since one that lies in a hidden folder would dangle inside the sandbox. */
export function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}

/** A Node program needs the `node_modules` that it was installed in. */
function installation(file: string): string {
  const path = realpathSync(file);
  const packages = path.indexOf("/node_modules/");
  return packages < 0 ? path : `${path.slice(0, packages)}/node_modules`;
}

function rulesFor(access: FileRule["access"], paths: string[]): FileRule[] {
  return paths.flatMap((given) => {
    if (!existsSync(given)) return [];
    const path = realpathSync(given);
    return path === "/" ? [] : { path, access, isDirectory: statSync(path).isDirectory() };
  });
}

/** The rules, weakest first: a deeper one wins over one above it, and of two for one path, the later. */
export function fileRules({ read, write, hide, programs = [], replace = [] }: FileAccess, PATH: string): FileRule[] {
  const bins = [...PATH.split(delimiter), dirname(process.execPath)];
  const tools = [
    ...bins.flatMap((bin) => [
      bin,
      ...(basename(bin) === "bin" ? BESIDE_BIN.map((name) => join(dirname(bin), name)) : []),
    ]),
    ...[process.execPath, ...programs].filter((file) => existsSync(file) && statSync(file).isFile()).map(installation),
    "/etc/resolv.conf",
  ];
  const closed = [...rulesFor("hidden", [...ALWAYS_HIDDEN, ...hide]), ...rulesFor("scratch", ["/tmp", "/var/tmp"])];
  const isClosed = ({ path }: FileRule) => closed.some((rule) => path.startsWith(`${rule.path}/`));
  const rules = [
    ...rulesFor("read", tools).filter(isClosed),
    ...closed,
    ...rulesFor("read", read),
    ...rulesFor("write", write),
    // A link to a program of another name is left alone: replacing busybox would block all its commands.
    ...replace.flatMap(({ program, shim }) =>
      rulesFor({ as: shim }, [program]).filter(({ path }) => basename(path).startsWith(basename(program))),
    ),
  ];
  return [...new Map(rules.map((rule) => [rule.path, rule])).values()].sort((a, b) => a.path.length - b.path.length);
}
