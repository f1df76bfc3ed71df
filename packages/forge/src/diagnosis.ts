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

/** Asks as git does before a fetch or a push. */
export async function isGitRefused(
  repo: Repo,
  service: "git-upload-pack" | "git-receive-pack",
  via: { token: string; fetch(url: string, init: RequestInit): Promise<Response>; signal: AbortSignal },
): Promise<boolean> {
  const response = await via.fetch(`${repo.info.clone_url}/info/refs?service=${service}`, {
    headers: { authorization: `Basic ${btoa(`x-access-token:${via.token}`)}`, "git-protocol": "version=2" },
    signal: via.signal,
  });
  await response.body?.cancel();
  return [401, 403, 404].includes(response.status);
}
