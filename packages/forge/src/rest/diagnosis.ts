/** What `doctor` asks of a repository on any forge. */
import { type ForgeError, hasStatus } from "../errors.ts";
import { reach } from "./client.ts";
import type { RestRepo } from "./repo.ts";

export interface Finding {
  problem: string;
  fix: string;
}

interface Probe {
  action: string;
  right: string;
  path: string;
  /** With a body it is a POST. */
  body?: object;
}

export interface Rights {
  /** As the forge's settings for a token name them. */
  names: { issues: string; pulls: string; git: string };
  /** The query that keeps a listing to one item. */
  oneItem: string;
  /** Beyond those for issues and pull requests. */
  probes?: Probe[];
  /** Whether a 403 or a 404 means that the right is missing. Without it, each does. */
  isRefusal?(error: ForgeError, probe: Probe): boolean;
  fix(right: string): string;
}

/** The writes are invalid on purpose: a forge checks the right first, and then answers 422 and creates nothing. */
function probesFor({ info }: RestRepo, { names: { issues, pulls }, oneItem, probes = [] }: Rights): Probe[] {
  const base = info.default_branch;
  return [
    { action: "read issues", right: issues, path: `/issues?${oneItem}` },
    { action: "write to issues", right: issues, path: "/issues", body: { title: "" } },
    { action: "read pull requests", right: pulls, path: `/pulls?${oneItem}` },
    { action: "open pull requests", right: pulls, path: "/pulls", body: { title: "", head: base, base } },
    ...probes,
  ];
}

async function isRefused(repo: RestRepo, probe: Probe, rights: Rights, signal: AbortSignal): Promise<boolean> {
  const { path, body } = probe;
  try {
    await repo.client.call(repo.path(path), { method: body ? "POST" : "GET", body }, signal);
    return false;
  } catch (error) {
    if (hasStatus(error, 403, 404)) return rights.isRefusal?.(error, probe) ?? true;
    if (hasStatus(error, 409, 410, 422)) return false;
    throw error;
  }
}

/** Asks as git does before a fetch or a push. */
async function isGitRefused(repo: RestRepo, service: string, token: string, signal: AbortSignal): Promise<boolean> {
  const url = `${repo.info.clone_url}/info/refs?service=${service}`;
  const headers = { authorization: `Basic ${btoa(`x-access-token:${token}`)}`, "git-protocol": "version=2" };
  const response = await reach(repo.info.clone_url, signal, (limited) =>
    repo.client.fetch(url, { headers, signal: limited }),
  );
  await response.body?.cancel();
  return [401, 403, 404].includes(response.status);
}

/** Tries each, since a repository's own `permissions` are the account's, not the token's. */
async function missingRights(repo: RestRepo, rights: Rights, token: string, signal: AbortSignal): Promise<Finding[]> {
  const refused = new Map<string, string[]>();
  const add = (right: string, action: string) => refused.set(right, [...(refused.get(right) ?? []), action]);
  for (const probe of probesFor(repo, rights))
    if (await isRefused(repo, probe, rights, signal)) add(probe.right, probe.action);
  if (await isGitRefused(repo, "git-upload-pack", token, signal)) add(rights.names.git, "clone");
  if (await isGitRefused(repo, "git-receive-pack", token, signal)) add(rights.names.git, "push");
  return [...refused].map(([right, actions]) => ({
    problem: `In ${repo.name}, the router's credential cannot ${actions.join(" or ")}.`,
    fix: rights.fix(right),
  }));
}

/** What in the repository's record or in the token's rights would stop every ticket. `token` is git's. */
export async function diagnoseAccess(
  repo: RestRepo,
  rights: Rights,
  token: string,
  signal: AbortSignal,
): Promise<Finding[]> {
  const { name, info } = repo;
  const findings: Finding[] = [];
  const add = (problem: string, fix: string) => findings.push({ problem, fix });
  if (info.archived) add(`${name} is archived.`, "Unarchive it.");
  if (info.has_issues === false) add(`${name} has issues turned off.`, "Turn them on in its settings.");
  if (info.permissions?.push === false) add(`The router's account cannot push to ${name}.`, "Give it write access.");
  // Each of those would also show as a missing right.
  return findings.length > 0 ? findings : missingRights(repo, rights, token, signal);
}
