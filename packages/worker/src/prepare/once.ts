import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { trustCache } from "@superagent/agents";
import { codeBlock, paragraphs, UNTRUSTED } from "@superagent/engine";
import { hasConversation } from "../conversation.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Preparation, prepare } from "./prepare.ts";

export interface Prepared {
  /** For the agent. */
  news: string;
  error: string | null;
}

/**
 * Prepares a ticket's own workspace, once for each base and command. Null if that was done before. A first failure rejects, so
 * that the launch is tried again; after a second, the agent starts and is told (S-72).
 */
export async function prepareOnce(
  workspace: Workspace,
  preparation: Preparation,
  isRetry: boolean,
): Promise<Prepared | null> {
  const { directory, checkout, settings, site } = workspace;
  const command = preparation.profile.prepare;
  const record = join(directory, "prepared");
  const what = `${checkout.base}\n${command}`;
  const done = await readFile(record, "utf8").catch(() => null);
  // An empty record does not say for which command it is.
  if (!command || done === "" || done === what) return null;
  const tip = checkout.branchTip ?? checkout.baseTip;
  // Somebody may have mended the install since the last attempt.
  if (isRetry && tip && !hasConversation(directory)) await workspace.moveTo(tip);

  const { isByPeople } = workspace;
  let error: string | null = null;
  const news = await workspace.ownChanges.whileSettingUp(async () => {
    const { ok, how, log, isWarm } = await prepare(workspace, preparation, isByPeople);
    if (!ok) error = `PREPARE ${how}. ${log.slice(-3000)}`.trim();
    else if (!isWarm && isByPeople && checkout.branchTip === null) await trustCache(settings, site);
  });
  // Once an agent has worked here, its own changes may be the cause, and another launch would not help.
  if (error && !isRetry && !hasConversation(directory)) throw new Error(error);
  await writeFile(record, what);
  if (!error) return { news, error };
  const failure = paragraphs(
    "The workspace's set-up command fails, so dependencies may be missing. Get them installed if your work needs them, and say in your report what was wrong. The command:",
    codeBlock(command),
    `How it ended (${UNTRUSTED}):`,
    codeBlock(error),
  );
  return { news: paragraphs(news, failure), error };
}
