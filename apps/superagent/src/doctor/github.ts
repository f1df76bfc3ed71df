import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "@superagent/engine";
import type { GitHubSource } from "@superagent/github-source";
import { buildSource } from "../router/adapters.ts";
import { readStatus } from "../router/health.ts";
import { type Configuration, SetupErrors } from "../settings/load.ts";
import type { Report } from "./report.ts";

/** Signs in, and tries each repository. Gives the source if the sign-in worked. */
export async function checkGitHub(report: Report, configuration: Configuration): Promise<GitHubSource | undefined> {
  const { settings, state } = configuration;
  const { signal } = new AbortController();
  // A running router owns its git mirrors, so the checks fetch into a scratch directory.
  const scratch = mkdtempSync(join(state.directory, "doctor-"));
  const mirrors = readStatus(state).status === "down" ? state.mirrors : scratch;
  const signIn = async () => {
    const source = buildSource({ ...configuration, state: { ...state, mirrors } });
    return { source, ...(await source.identity(signal)) };
  };
  const source = (await report.check("GitHub", signIn, ({ login }) => `signed in as ${login}`))?.source;
  if (source) {
    for (const name of settings.GITHUB_REPO) {
      await report.check(name, async () => {
        const findings = await source.diagnose(name, `${settings.BRANCH_PREFIX}1-example-a1b2c3`, signal);
        if (findings.length > 0)
          throw new SetupErrors(findings.map(({ problem, fix }) => new SetupError(problem, fix)));
        return "fetched, and no rule stands in the way of a push";
      });
    }
  }
  rmSync(scratch, { recursive: true });
  return source;
}
