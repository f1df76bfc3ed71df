/** Runs the agent outside any ticket: to check it, and to sign in. */
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { SetupError } from "@superagent/engine";
import { type Command, checkSandbox, sandboxed } from "@superagent/sandbox";
import type { AgentSettings, Site } from "./agent.ts";
import { removeFolder, trustCache } from "./caches.ts";
import { agentArgv, openSite, runConfined } from "./confine.ts";
import { agentEnvironment } from "./launch-agent.ts";
import { loginFolder } from "./login-files.ts";
import { NO_PLUGINS } from "./pi/flags.ts";
import { presetFor } from "./presets.ts";

const DAY_MS = 24 * 3600_000;

function emptySite(directory: string): Site {
  return { workspace: join(directory, "empty"), directory, read: [] };
}

/** A site for one use, so that nothing passes from one question to the next. */
export function temporarySite({ home }: AgentSettings): Site {
  return { ...emptySite(join(home, "temporary", randomUUID())), isTemporary: true };
}

/** Those of a process that was killed. */
async function removeOldSites({ home }: AgentSettings): Promise<void> {
  const folder = join(home, "temporary");
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const { mtimeMs = 0 } = statSync(join(folder, name), { throwIfNoEntry: false }) ?? {};
    if (Date.now() - mtimeMs > DAY_MS) await removeFolder(join(folder, name));
  }
}

async function tryProgram(
  settings: AgentSettings,
  program: string,
): Promise<{ code: number | null; reason: string; output: string }> {
  const site = temporarySite(settings);
  const argv = settings.agent === "pi" ? [program, "--help"] : ["sh", "-c", 'test -x "$0"', program];
  try {
    const { child, exited } = await runConfined(settings, site, argv, {
      stdio: ["ignore", "pipe", "pipe"],
      signal: AbortSignal.timeout(60_000),
    });
    const [exit, output] = await Promise.all([exited, child.stdout ? text(child.stdout) : ""]);
    // Node has now compiled pi, which spares every later start that work.
    if (exit.code === 0 && settings.agent === "pi") await trustCache(settings, site);
    return { ...exit, output };
  } finally {
    await removeFolder(site.directory);
  }
}

/** Tests the sandbox, and looks for the agent inside it. Rejects with a `SetupError`. */
export async function checkAgent(settings: AgentSettings): Promise<void> {
  const [program = ""] = agentArgv(settings);
  const { sandbox, env } = settings;
  const [tested, tried] = await Promise.allSettled([
    sandbox && checkSandbox({ ...sandbox, files: sandbox }, env.PATH ?? ""),
    tryProgram(settings, program),
    removeOldSites(settings),
  ]);
  if (tested.status === "rejected") throw tested.reason;
  if (tried.status === "rejected") throw tried.reason;
  const { install } = presetFor(settings.agent);
  if (tried.value.code === 0) {
    if (settings.agent !== "pi" || NO_PLUGINS.every((flag) => tried.value.output.includes(flag))) return;
    throw new SetupError(
      `${program} is too old: it lacks options that workers need.`,
      `Upgrade it: ${install}. On an older Node, npm installs an old pi without saying so.`,
    );
  }
  const reach = sandbox ? " If it needs files that the sandbox hides, name them in SANDBOX_READ." : "";
  throw new SetupError(
    `The agent ${program} does not start: it ${tried.value.reason.slice(0, 600)}`,
    `Check its installation${install && `: ${install}`}.${reach}`,
  );
}

/**
 * The agent's own sign-in, to be run in a terminal. It alone writes the login folder. It has the whole network, since
 * the browser calls back to it on this machine's loopback.
 */
export function loginCommand(settings: AgentSettings): Command {
  const folder = loginFolder(settings);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { http = "", https = "", noProxy = "" } = settings.sandbox?.network.upstream ?? {};
  const proxy = settings.sandbox && { HTTP_PROXY: http, HTTPS_PROXY: https, NO_PROXY: noProxy };
  const at = openSite({ ...settings, allowDelegation: true }, emptySite(join(settings.home, "login")));
  const { plain, files } = at(agentArgv(settings, presetFor(settings.agent).loginArgv), {
    env: { ...proxy, ...agentEnvironment(settings, folder) },
    write: [folder],
  });
  return settings.sandbox ? sandboxed(plain, files, "all") : plain;
}
