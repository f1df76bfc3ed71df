import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { LONGEST_SETTINGS_FILE, SETTINGS_FILE, type SettingsTexts } from "@superagent/engine";
import { type GitContext, gitBytes } from "./run.ts";

/** The file as it is at a branch's tip. A symbolic link is followed, inside the repository. */
async function readAt(mirror: GitContext, branch: string): Promise<string | null> {
  const input = `refs/heads/${branch}:${SETTINGS_FILE}\n`;
  const output = await gitBytes({ ...mirror, input }, "cat-file", "--batch", "--follow-symlinks");
  const start = output.indexOf("\n") + 1;
  if (!/^\w+ blob /.test(output.toString("latin1", 0, start))) return null;
  // git adds a newline. No character takes more than four bytes, so this is enough to show that a file is too long.
  return legacyHookDecode(output.subarray(start, -1).subarray(0, 4 * LONGEST_SETTINGS_FILE + 4), "utf-8");
}

export async function readSettings(
  mirror: GitContext,
  defaultBranch: string,
  base: string | null,
): Promise<SettingsTexts> {
  const text = await readAt(mirror, defaultBranch);
  return base && base !== defaultBranch ? { text, base: { name: base, text: await readAt(mirror, base) } } : { text };
}
