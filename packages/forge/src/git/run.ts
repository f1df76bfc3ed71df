import { execFile } from "node:child_process";
import { SetupError } from "@superagent/engine";

export interface GitContext {
  directory: string;
  env: Record<string, string | undefined>;
  signal: AbortSignal;
  /** What git reads on its standard input. */
  input?: string;
}

/** The operator's own git settings stay out: they could rewrite addresses, run hooks or ask for a password. */
export function gitEnvironment(base: GitContext["env"], settings: Record<string, string> = {}): GitContext["env"] {
  const kept = Object.entries(base).filter(([name]) =>
    /^(PATH|HOME|TMPDIR|SSL_CERT_\w+|GIT_SSL_\w+|\w+_proxy)$/i.test(name),
  );
  const all = Object.entries({
    "credential.helper": "",
    "core.hooksPath": "/dev/null",
    // Workspaces borrow the mirror's objects, so none may ever be pruned.
    "gc.pruneExpire": "never",
    "gc.autoDetach": "false",
    ...settings,
  });
  return {
    ...Object.fromEntries(kept),
    ...Object.fromEntries(
      all.flatMap(([key, value], n) => [
        [`GIT_CONFIG_KEY_${n}`, key],
        [`GIT_CONFIG_VALUE_${n}`, value],
      ]),
    ),
    GIT_CONFIG_COUNT: String(all.length),
    GIT_CONFIG_GLOBAL: "/dev/null",
    GIT_TERMINAL_PROMPT: "0",
    GIT_NO_REPLACE_OBJECTS: "1",
    LC_ALL: "C",
  };
}

export class GitError extends Error {
  constructor(
    command: string,
    readonly output: string,
    readonly exitCode: unknown,
  ) {
    super(`git ${command} failed: ${output}`);
  }
}

export async function git(context: GitContext, ...args: string[]): Promise<string> {
  return (await gitBytes(context, ...args)).toString().trim();
}

export function gitBytes({ directory, env, signal, input }: GitContext, ...args: string[]): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    execFile(
      "git",
      ["--git-dir", directory, ...args],
      { env, signal, cwd: "/", maxBuffer: 256 * 2 ** 20, encoding: "buffer" },
      (error, stdout, stderr) => {
        if (!error) resolve(stdout);
        else if (error.code === "ENOENT")
          reject(new SetupError("git is not installed.", "Install git, and put it on the router's PATH."));
        else reject(new GitError(args[0] ?? "", `${stderr}${stdout}`.trim().slice(-4000) || error.message, error.code));
      },
    )
      .stdin?.on("error", () => {})
      .end(input);
  });
}

/** For commands whose exit code 1 means "no". */
export function succeeds(command: Promise<unknown>): Promise<boolean> {
  return command.then(
    () => true,
    (error: unknown) => {
      if (error instanceof GitError && error.exitCode === 1) return false;
      throw error;
    },
  );
}
