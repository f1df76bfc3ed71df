import { diagnoseAccess, type Finding, type Rights } from "@superagent/forge";
import type { GiteaRepo } from "./repo.ts";
import { hiddenTeamsFix, teamsIfAnyReads } from "./writers.ts";

const RIGHTS: Rights = {
  names: { issues: "write:issue", pulls: "write:repository", git: "write:repository" },
  oneItem: "limit=1",
  fix: (scope) => `Make a token with the scope ${scope}, and check that this part of the repository is turned on.`,
};

/** What would stop a ticket. With `asksWriters`, people are heard by their right to write. */
export async function diagnose(
  repo: GiteaRepo,
  token: string,
  asksWriters: boolean,
  signal: AbortSignal,
): Promise<Finding[]> {
  // That would also show as a missing right.
  if (repo.info.empty) return [{ problem: `${repo.name} has no commits.`, fix: "Push a first one." }];
  const findings = await diagnoseAccess(repo, RIGHTS, token, signal);
  if (findings.length > 0 || !asksWriters) return findings;
  const teams = await teamsIfAnyReads(repo, signal);
  const hidden = teams.filter(({ canWrite, members }) => !canWrite && !members);
  const problem = `The router cannot tell the writers of ${repo.name} from the members of a team that only reads it.`;
  return hidden.length > 0 ? [{ problem, fix: hiddenTeamsFix(hidden) }] : [];
}
