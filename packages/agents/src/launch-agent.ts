/** Starts the agent's own program. It alone gets the model's key, its addresses and a settings folder. */
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { RunningProcess } from "@superagent/sandbox";
import type { AgentSettings, Site } from "./agent.ts";
import { removeFolder } from "./caches.ts";
import { type ConfinedOptions, runConfined, runScript } from "./confine.ts";
import { copySettings, loginFolder, settingsFolder } from "./login-files.ts";
import { presetFor } from "./presets.ts";
import { shareLogin } from "./shared-login.ts";

export interface LaunchOptions extends Omit<ConfinedOptions, "onRefused"> {
  /** Takes a note for the agent when the proxy refuses a host, since most programs show only "403". */
  onNote?(text: string): void;
}

/** The variables that point the agent at its model, and at this settings folder. */
export function agentEnvironment(settings: AgentSettings, folder: string): Record<string, string> {
  const preset = presetFor(settings.agent);
  return {
    ...preset.env,
    // An agent with no preset keeps its settings in its home.
    [preset.folderVariable ?? "HOME"]: preset.name === "gemini" ? dirname(folder) : folder,
    ...(preset.modelVariable && settings.model && { [preset.modelVariable]: settings.model }),
    ...settings.modelEnv,
  };
}

/**
 * Copies whole folders from the login folder, once for each site: all of it for an agent with no preset, whose login
 * may be anywhere in it; and the conversations for a ticket that began when all tickets kept them there.
 */
async function copyFolders(settings: AgentSettings, site: Site, folder: string): Promise<void> {
  const { name, conversations } = presetFor(settings.agent);
  const done = join(site.directory, "settings-copied");
  if (existsSync(done)) return;
  const from = loginFolder(settings);
  const wanted = name === "acp" || existsSync(join(site.directory, "acp-session.json"));
  const names = conversations.filter((one) => wanted && existsSync(join(from, one)));
  if (names.length > 0)
    await runScript(settings, site, ['cd "$1"; to=$2; shift 2; cp -Rpf "$@" "$to"', from, folder, ...names], {
      read: [from],
      write: [folder],
    });
  writeFileSync(done, "");
}

export async function launchAgent(
  settings: AgentSettings,
  site: Site,
  argv: string[],
  options: LaunchOptions,
): Promise<RunningProcess> {
  const folder = settingsFolder(settings, site);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  await copyFolders(settings, site, folder);
  copySettings(settings, site);
  const login = await shareLogin(settings, site);
  const finish = async (): Promise<void> => {
    await login.stop();
    if (site.isTemporary) await removeFolder(site.directory).catch(() => {});
  };
  const running = await runConfined(settings, site, argv, {
    ...options,
    env: { ...agentEnvironment(settings, folder), ...options.env },
    write: [folder, ...(options.write ?? [])],
    hosts: settings.modelUrls,
    onRefused: ({ host, allow }) =>
      options.onNote?.(
        `[The sandbox refused a connection to ${host}. Only the operator can allow it, by adding ${allow} to the NETWORK setting. Do without it, or report blocked and say just that.]`,
      ),
  }).catch(async (error: unknown) => {
    await finish();
    throw error;
  });
  const exited = running.exited.finally(finish);
  return {
    ...running,
    exited,
    end: (graceMs) =>
      running
        .end(graceMs)
        .then(() => exited)
        .then(() => {}),
  };
}
