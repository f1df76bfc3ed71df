/** Blocked commands (S-30). They guard against mistakes; what must hold against an attack is the fence's job. */
import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { quote } from "shell-quote";
import which from "which";
import type { AgentSettings } from "../agent.ts";

const OTHER_AGENTS = "pi claude claude-agent-acp codex codex-acp gemini goose aider opencode herdr".split(" ");

/** Each is a program's name, perhaps with its first arguments: `docker`, `npm publish`. */
export function blockedCommands({ blocked, allowDelegation }: AgentSettings): string[] {
  return [...blocked, ...(allowDelegation ? [] : OTHER_AGENTS)];
}

/** Fills a folder for the front of `PATH`. Returns the programs that are blocked whole, each with its shim. */
export function writeShims(settings: AgentSettings, folder: string): { program: string; shim: string }[] {
  const prefixes = new Map<string, string[]>();
  for (const command of blockedCommands(settings)) {
    const [program = "", ...words] = command.trim().split(/\s+/);
    prefixes.set(basename(program), [
      ...(prefixes.get(basename(program)) ?? []),
      words.map((word) => `${word} `).join(""),
    ]);
  }
  mkdirSync(folder, { recursive: true });
  const present = readdirSync(folder);
  for (const name of present) if (!prefixes.has(name)) rmSync(join(folder, name), { force: true });

  return [...prefixes].flatMap(([name, refused]) => {
    const shim = join(folder, name);
    const isOperators = settings.blocked.some((command) => basename(command.trim().split(/\s/)[0] ?? "") === name);
    if (!isOperators && present.includes(name)) return [];
    const program = isOperators ? which.sync(name, { path: settings.env.PATH, nothrow: true }) : null;
    const why = isOperators ? "this command is blocked here" : "you may not hand work to another agent";
    const script = [
      "#!/bin/sh",
      `case "$* " in ${refused.map((prefix) => `${quote([prefix])}*`).join("|")}) echo ${quote([`${name}: ${why}.`])} >&2; exit 126;; esac`,
      `exec ${quote([program ?? "false"])} "$@"\n`,
    ];
    writeFileSync(`${folder}.new`, script.join("\n"), { mode: 0o755 });
    renameSync(`${folder}.new`, shim);
    return program && refused.includes("") ? [{ program, shim }] : [];
  });
}
