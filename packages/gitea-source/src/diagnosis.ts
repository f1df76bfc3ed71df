/** Tries each right that the router needs. A repository's own `permissions` are the account's, not the token's. */
import { type Finding, hasStatus, refusedByRight, repositoryFindings } from "@superagent/forge";
import type { Call } from "./client.ts";
import type { GiteaRepo } from "./repo.ts";
import { hiddenTeamsFix, teamsIfAnyReads } from "./writers.ts";

/** It is invalid on purpose: Gitea checks the right first, and then answers 422 and creates nothing. */
const EMPTY_POST: Call = { method: "POST", body: {} };

const PROBES = [
  { action: "read issues", right: "write:issue", path: "/issues?limit=1", call: {} },
  { action: "write to issues", right: "write:issue", path: "/issues", call: EMPTY_POST },
  { action: "read pull requests", right: "write:repository", path: "/pulls?limit=1", call: {} },
  { action: "open pull requests", right: "write:repository", path: "/pulls", call: EMPTY_POST },
];

async function missingRights(repo: GiteaRepo, signal: AbortSignal): Promise<Finding[]> {
  const { client } = repo;
  const isRefused = ({ path, call }: { path: string; call: Call }) =>
    client.call(repo.path(path), call, signal).then(
      () => false,
      (error: unknown) => (hasStatus(error, 403, 404, 422) ? error.status !== 422 : Promise.reject(error)),
    );
  const git = { right: "write:repository", token: await client.options.token(), fetch: client.options.fetch, signal };
  return (await refusedByRight(repo, PROBES, isRefused, git)).map(([scope, actions]) => ({
    problem: `In ${repo.name}, the router's token cannot ${actions}.`,
    fix: `Make one with the scope ${scope}, and check that this part of the repository is turned on.`,
  }));
}

/** What would stop a ticket. With `asksWriters`, people are heard by their right to write. */
export async function diagnose(repo: GiteaRepo, asksWriters: boolean, signal: AbortSignal): Promise<Finding[]> {
  const findings = repositoryFindings(repo);
  if (repo.info.empty) findings.push({ problem: `${repo.name} has no commits.`, fix: "Push a first one." });
  // Each of those would also show as a missing right.
  if (findings.length > 0) return findings;
  findings.push(...(await missingRights(repo, signal)));
  const teams = asksWriters ? await teamsIfAnyReads(repo, signal) : [];
  const hidden = teams.filter(({ canWrite, members }) => !canWrite && !members);
  if (hidden.length > 0) {
    const problem = `The router cannot tell the writers of ${repo.name} from the members of a team that only reads it.`;
    findings.push({ problem, fix: hiddenTeamsFix(hidden) });
  }
  return findings;
}
