/** Refusals that tell pi why, before the sandbox or a shim would (S-30). */
import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** Where a write would land, though the file, or a link's target, may not exist yet. */
function destination(path: string, links = 0): string {
  if (existsSync(path)) return realpathSync(path);
  const parent = destination(dirname(path), links);
  const isLink = links < 40 && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? destination(resolve(parent, readlinkSync(path)), links + 1) : join(parent, basename(path));
}

export function mayWrite(given: string, cwd: string, writable: string[]): boolean {
  // pi expands these spellings after the guard has run.
  const plain = given
    .trim()
    .replace(/^@/, "")
    .replace(/^~(?=\/|$)/, homedir());
  const path = destination(resolve(cwd, plain.startsWith("file://") ? fileURLToPath(plain) : plain));
  return writable.some((root) => `${path}/`.startsWith(`${destination(root)}/`));
}

/** Finds a blocked program that is called by its full path, which passes its shim. */
export function blockedIn(script: string, blocked: string[]): string | undefined {
  const commands = script.split(/[;&|(`\n]/).map((command) => `${command.trim().replace(/\s+/g, " ")} `);
  return blocked.find((name) =>
    commands.some((command) => /^\/\S/.test(command) && command.replace(/^\S*\//, "").startsWith(`${name} `)),
  );
}
