/** Which files a sandboxed command can reach, in terms that suit both bubblewrap and Seatbelt (S-31). */
import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { systemFiles } from "./system.ts";

/** The operating system's own files can always be read. All else is out of reach unless it is named here. */
export interface FileAccess {
  read: string[];
  write: string[];
  /** Out of reach even inside a folder that is allowed, but for the paths that `read` and `write` name in them. */
  hide: string[];
  /** Programs to replace with their shims, so that a call by the full path is refused too. */
  replace?: { program: string; shim: string }[];
}

export interface FileRule {
  /** With the links in its parents resolved. */
  path: string;
  isDirectory: boolean;
  /** `scratch` is empty, writable and thrown away. A `link` is made again inside, and gives no access itself. */
  access: "hidden" | "scratch" | "read" | "write" | "link" | "replaced";
  /** For a link, its target; for a replaced file, what appears in its place. */
  source?: string;
}

/** Linux's own limit. */
const MOST_LINKS = 40;

export function realPath(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : path;
}

export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

/** Every link that is followed on the way to an existing path. Each must exist inside, or the path would dangle. */
export function linksTo(path: string): { path: string; target: string }[] {
  const links = [];
  const names = path.split("/");
  let folder = "/";
  for (let name = names.shift(); name !== undefined && links.length < MOST_LINKS; name = names.shift()) {
    const next = join(folder, name);
    if (!lstatSync(next, { throwIfNoEntry: false })?.isSymbolicLink()) {
      folder = next;
      continue;
    }
    const target = readlinkSync(next);
    links.push({ path: next, target });
    names.unshift(...target.split("/"));
    if (isAbsolute(target)) folder = "/";
  }
  return links;
}

function rulesFor(access: FileRule["access"], paths: string[]): FileRule[] {
  return paths.filter(existsSync).flatMap((given) => {
    const path = realPath(given);
    if (path === "/") return [];
    const links = access === "hidden" || path === given ? [] : linksTo(given);
    return [
      ...links.map(({ path, target }): FileRule => ({ path, isDirectory: false, access: "link", source: target })),
      { path, access, isDirectory: statSync(path).isDirectory() },
    ];
  });
}

/** Whether a rule changes anything, given the nearest rule above it. Each one costs a mount. */
function isNeeded(rule: FileRule, above: FileRule["access"] = "hidden"): boolean {
  if (rule.access === "link") return above === "hidden" || above === "scratch";
  if (rule.access === "replaced") return above === "read";
  return rule.access === "write" || rule.access !== above;
}

/** The rules, weakest first: a deeper one wins over one above it, and of two for one path, the later. */
export function fileRules({ read, write, hide, replace = [] }: FileAccess): FileRule[] {
  const system = systemFiles();
  const given: FileRule[] = [
    ...rulesFor("read", system.read),
    ...rulesFor("hidden", [...system.hide, ...hide]),
    ...rulesFor("scratch", ["/tmp", "/var/tmp"]),
    ...rulesFor("read", [process.execPath, ...read]),
    ...rulesFor("write", write),
    ...replace.flatMap(({ program, shim }): FileRule[] => {
      const path = realPath(program);
      // A link to a program of another name is left alone: replacing busybox would block all its commands.
      return basename(path).startsWith(basename(program))
        ? [{ path, isDirectory: false, access: "replaced", source: shim }]
        : [];
    }),
  ];
  const rules = new Map<string, FileRule>();
  const accessAbove = (path: string): FileRule["access"] | undefined =>
    path === "/" ? undefined : (rules.get(dirname(path))?.access ?? accessAbove(dirname(path)));
  for (const rule of given.sort((a, b) => a.path.length - b.path.length)) {
    const earlier = rules.get(rule.path);
    rules.delete(rule.path);
    if (isNeeded(rule, accessAbove(rule.path)) || (rule.access === "replaced" && earlier?.access === "read"))
      rules.set(rule.path, rule);
  }
  return [...rules.values()];
}
