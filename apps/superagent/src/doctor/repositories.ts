import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { checkAgent, removeFolder } from "@superagent/agents";
import { defaultPolicy, resolveProfile, SetupError } from "@superagent/engine";
import { tryCommands } from "@superagent/worker";
import { BUILDERS, type ForgeName, reposByForge } from "../router/forges.ts";
import { buildRepositories } from "../router/repositories.ts";
import type { Configuration } from "../settings/load.ts";
import type { Report } from "./report.ts";

async function tryRepository(
  configuration: Configuration,
  forge: ForgeName,
  repo: string,
  directory: string,
): Promise<string> {
  const { signal } = new AbortController();
  const { rules, agentFor } = buildRepositories(configuration);
  // A running router's mirrors are its own.
  const source = BUILDERS[forge]({
    ...configuration,
    state: { ...configuration.state, mirrors: join(directory, "mirrors") },
  });
  const policy = { ...defaultPolicy, branchPrefix: configuration.settings.BRANCH_PREFIX };
  async function read(base: string | null) {
    const { checkout, texts } = await source.inspect(repo, base, signal);
    return { checkout, profile: resolveProfile(repo, texts, rules, policy) };
  }
  const onDefault = await read(null);
  const { base } = onDefault.profile;
  const { checkout, profile } = base ? await read(base) : onDefault;
  if (profile.mistakes.length > 0) throw new SetupError(profile.mistakes.join("\n  "), "Correct that.");
  if (base && checkout.base !== base) throw new SetupError(`It has no branch ${base}.`, "Correct `base`.");

  const settings = agentFor(repo, profile);
  if (profile.agent) await checkAgent(settings);
  const notes: string[] = [];
  const tried = await tryCommands({ settings, checkout, profile, directory, signal, note: (text) => notes.push(text) });
  if (!tried.ok) {
    const problem = `On ${checkout.base}, ${tried.reason.replace(/^it/, "`verify`")}:\n${tried.log.slice(-2000)}`;
    throw new SetupError(problem, "Correct the command, or the branch. Until then, pull requests are not verified.");
  }
  const found = profile.verify
    ? `verify passes on ${checkout.base}, in ${Math.ceil(tried.ms / 1000)} s`
    : "it has no verify";
  return [profile.prepare ? `prepare works, and ${found}` : found, ...notes].join("\n! ");
}

/** Runs each repository's `prepare` and `verify` on its base, on this machine. */
export async function checkRepositories(report: Report, configuration: Configuration): Promise<void> {
  for (const { forge, repos } of reposByForge(configuration))
    for (const repo of repos) {
      const directory = mkdtempSync(join(configuration.state.directory, "doctor-"));
      await report.check(repo, () => tryRepository(configuration, forge, repo, directory));
      await removeFolder(directory);
    }
}
