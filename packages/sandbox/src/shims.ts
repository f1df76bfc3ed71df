/** Blocked commands (S-30). Shims guard against mistakes; stopping an attack is the sandbox's job. */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { quote } from "shell-quote";
import which from "which";
import writeFileAtomic from "write-file-atomic";

export interface BlockedCommand {
  /** A program's name, perhaps with its first arguments: `docker`, `npm publish`. */
  command: string;
  /** What its caller is told. */
  reason: string;
}

/**
 * Fills a folder for the front of `PATH` with scripts that refuse the blocked commands and pass all others on.
 * Returns the installed programs that are blocked whatever their arguments, each with its shim.
 */
export function writeShims(
  blocked: BlockedCommand[],
  folder: string,
  PATH: string,
): { program: string; shim: string }[] {
  const refusals = new Map<string, { prefix: string; reason: string }[]>();
  for (const { command, reason } of blocked) {
    const [program = "", ...words] = command.trim().split(/\s+/);
    const name = basename(program);
    refusals.set(name, [...(refusals.get(name) ?? []), { prefix: words.map((word) => `${word} `).join(""), reason }]);
  }
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) if (!refusals.has(name)) rmSync(join(folder, name), { force: true });

  return [...refusals].flatMap(([name, refused]) => {
    const shim = join(folder, name);
    const program = which.sync(name, { path: PATH, nothrow: true });
    const cases = refused.map(
      ({ prefix, reason }) => `${quote([prefix])}*) echo ${quote([`${name}: ${reason}.`])} >&2; exit 126;;`,
    );
    const script = `#!/bin/sh\ncase "$* " in ${cases.join(" ")} esac\nexec ${quote([program ?? "false"])} "$@"\n`;
    if (!existsSync(shim) || readFileSync(shim, "utf8") !== script)
      writeFileAtomic.sync(shim, script, { mode: 0o755, fsync: false });
    return program && refused.some(({ prefix }) => prefix === "") ? [{ program, shim }] : [];
  });
}
