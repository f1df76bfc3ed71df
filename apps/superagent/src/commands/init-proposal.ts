import { execFileSync } from "node:child_process";
import { messageOf, SETTINGS_FILE } from "@superagent/engine";
import { BUILDERS, type ForgeName } from "../router/forges.ts";
import type { Configuration } from "../settings/load.ts";
import { proposeSettings } from "../settings/propose.ts";
import { print, stripControls, withProgress } from "../terminal.ts";

const FETCH_MS = 60_000;

/** Null if the repository has its settings already, or none can be proposed. */
async function proposalFor(configuration: Configuration, forge: ForgeName, repo: string): Promise<string | null> {
  const { checkout, texts } = await BUILDERS[forge](configuration).inspect(repo, null, AbortSignal.timeout(FETCH_MS));
  const { mirror, baseTip } = checkout;
  if (texts.text !== null || !baseTip) return null;
  const git = (...args: string[]) =>
    execFileSync("git", ["--git-dir", mirror, ...args], { encoding: "utf8", maxBuffer: 2 ** 28 });
  const names = git("ls-tree", "-z", "--name-only", baseTip).split("\0");
  return proposeSettings({
    has: (name) => names.includes(name),
    read: (name) => git("cat-file", "blob", `${baseTip}:${name}`),
  });
}

/** It is only printed: the file is the team's, and comes by a commit of theirs. */
export async function printProposal(configuration: Configuration, forge: ForgeName, repo: string): Promise<void> {
  try {
    const proposal = await withProgress(`Reading ${repo}`, () => proposalFor(configuration, forge, repo));
    if (!proposal) return;
    print(
      "",
      `To have each pull request verified, commit this as ${SETTINGS_FILE}, or save it as ${configuration.state.repos}/${repo}.toml:`,
      "",
      proposal,
      "`superagent doctor --verify` then tries it.",
    );
  } catch (error) {
    print("", `No ${SETTINGS_FILE} is proposed, since ${repo} could not be read: ${stripControls(messageOf(error))}`);
  }
}
