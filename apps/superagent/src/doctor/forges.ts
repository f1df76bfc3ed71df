import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "@superagent/engine";
import { BUILDERS, type Forges, joinForges, reposByForge } from "../router/forges.ts";
import { readStatus } from "../router/health.ts";
import { type Configuration, SetupErrors } from "../settings/load.ts";
import type { Report } from "./report.ts";

/** Signs in to each forge, and tries each repository. Gives a source of the forges where the sign-in worked, if any. */
export async function checkForges(report: Report, configuration: Configuration): Promise<Forges | undefined> {
  const { settings, state } = configuration;
  const { signal } = new AbortController();
  // A running router owns its git mirrors, so the checks fetch into a scratch directory.
  const scratch = mkdtempSync(join(state.directory, "doctor-"));
  const mirrors = readStatus(state).status === "down" ? state.mirrors : scratch;
  const parts: Forges["parts"] = [];
  for (const { forge, repos } of reposByForge(configuration)) {
    const signIn = async () => {
      const source = BUILDERS[forge]({ ...configuration, state: { ...state, mirrors } });
      return { source, ...(await source.identity(signal)) };
    };
    const source = (await report.check(forge, signIn, ({ login }) => `signed in as ${login}`))?.source;
    if (!source) continue;
    parts.push(source);
    for (const name of repos) {
      await report.check(name, async () => {
        const findings = await source.diagnose(name, `${settings.BRANCH_PREFIX}1-example-a1b2c3`, signal);
        if (findings.length > 0)
          throw new SetupErrors(findings.map(({ problem, fix }) => new SetupError(problem, fix)));
        // Gitea shows its rules only to administrators.
        return forge === "Gitea"
          ? "fetched, and the token has each right"
          : "fetched, and no rule stands in the way of a push";
      });
    }
  }
  rmSync(scratch, { recursive: true });
  return parts.length > 0 ? joinForges(configuration, parts) : undefined;
}
