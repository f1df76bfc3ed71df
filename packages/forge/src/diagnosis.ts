/** What `doctor` asks of a repository on any forge. */
import type { Repo } from "./repo.ts";

export interface Finding {
  problem: string;
  fix: string;
}

/** What the repository's own record shows would stop every ticket. */
export function repositoryFindings({ name, info }: Repo): Finding[] {
  const findings: Finding[] = [];
  const add = (problem: string, fix: string) => findings.push({ problem, fix });
  if (info.archived) add(`${name} is archived.`, "Unarchive it.");
  if (info.has_issues === false) add(`${name} has issues turned off.`, "Turn them on in its settings.");
  if (info.permissions?.push === false) add(`The router's account cannot push to ${name}.`, "Give it write access.");
  return findings;
}

interface GitAccess {
  /** The right that cloning and pushing need. */
  right: string;
  token: string;
  fetch(url: string, init: RequestInit): Promise<Response>;
  signal: AbortSignal;
}

/** Tries each probe, a clone and a push. Gives each right that is missing, with what cannot be done: "clone or push". */
export async function refusedByRight<Probe extends { action: string; right: string }>(
  repo: Repo,
  probes: Probe[],
  isRefused: (probe: Probe) => Promise<boolean>,
  git: GitAccess,
): Promise<[right: string, actions: string][]> {
  const refused = new Map<string, string[]>();
  const add = (right: string, action: string) => refused.set(right, [...(refused.get(right) ?? []), action]);
  for (const probe of probes) if (await isRefused(probe)) add(probe.right, probe.action);
  if (await isGitRefused(repo, "git-upload-pack", git)) add(git.right, "clone");
  if (await isGitRefused(repo, "git-receive-pack", git)) add(git.right, "push");
  return [...refused].map(([right, actions]) => [right, actions.join(" or ")]);
}

/** Asks as git does before a fetch or a push. */
async function isGitRefused(
  repo: Repo,
  service: "git-upload-pack" | "git-receive-pack",
  via: GitAccess,
): Promise<boolean> {
  const response = await via.fetch(`${repo.info.clone_url}/info/refs?service=${service}`, {
    headers: { authorization: `Basic ${btoa(`x-access-token:${via.token}`)}`, "git-protocol": "version=2" },
    signal: via.signal,
  });
  await response.body?.cancel();
  return [401, 403, 404].includes(response.status);
}
