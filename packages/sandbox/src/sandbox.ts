import { delimiter } from "node:path";
import { SetupError } from "@superagent/engine";
import which from "which";
import { bubblewrapArguments } from "./bubblewrap.ts";
import type { Command } from "./process.ts";
import { type FileAccess, fileRules, realPath } from "./rules.ts";
import { seatbeltProfile } from "./seatbelt.ts";

export const SANDBOX_FIX =
  process.platform === "darwin"
    ? "Check that /usr/bin/sandbox-exec works, or set SANDBOX=off to run agents with all your own access."
    : "Install bubblewrap (apt install bubblewrap). On Ubuntu 24.04 and later, also allow it: sudo apt install apparmor-profiles && sudo ln -s /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ && sudo systemctl reload apparmor. Or set SANDBOX=off to run agents with all your own access.";

/** The same command, inside the sandbox. */
export function sandboxed({ command, args, env, cwd }: Command, access: FileAccess): Command {
  const { PATH = "" } = env;
  const isMac = process.platform === "darwin";
  const program = isMac ? "/usr/bin/sandbox-exec" : which.sync("bwrap", { path: PATH, nothrow: true });
  if (!program) throw new SetupError("The sandbox needs bubblewrap, which is not installed.", SANDBOX_FIX);
  const rules = fileRules(access, PATH);
  return {
    command: program,
    args: [...(isMac ? ["-p", seatbeltProfile(rules)] : bubblewrapArguments(rules, realPath(cwd))), command, ...args],
    env: { ...env, PATH: PATH.split(delimiter).map(realPath).join(delimiter) },
    cwd,
  };
}
