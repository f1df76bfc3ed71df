/** Who can write to a repository. No one request says so: see "Who is heard" in docs/gitea.md. */
import { SetupError } from "@superagent/engine";
import { hasStatus, nullIfHidden, sameLogin, userShape, WRITE_PERMISSIONS } from "@superagent/forge";
import * as z from "zod";
import { listOf } from "./client.ts";
import type { GiteaRepo } from "./repo.ts";

const teamShape = z
  .object({
    id: z.number(),
    name: z.string(),
    permission: z.string(),
    units_map: z.record(z.string(), z.string()).nullish(),
  })
  .transform(({ id, name, permission, units_map }) => ({
    id,
    name,
    canWrite: WRITE_PERMISSIONS.includes(units_map?.["repo.code"] ?? permission),
    canEdit: ["repo.issues", "repo.pulls"].some((unit) => WRITE_PERMISSIONS.includes(units_map?.[unit] ?? "")),
  }));

function teamsOf(repo: GiteaRepo, signal: AbortSignal) {
  return repo.get("/teams", listOf(teamShape), signal).catch((error: unknown) => {
    // The owner is a person.
    if (hasStatus(error, 405)) return [];
    throw error;
  });
}

/** Whether people who cannot write the code can edit anyone's words. An edit may then not be its author's. */
export async function canOthersEdit(repo: GiteaRepo, signal: AbortSignal): Promise<boolean> {
  return (await teamsOf(repo, signal)).some(({ canEdit, canWrite }) => canEdit && !canWrite);
}

/** The teams that have the repository, if any of them cannot write. `members` is null where Gitea does not show them. */
export async function teamsIfAnyReads(repo: GiteaRepo, signal: AbortSignal) {
  const teams = await teamsOf(repo, signal);
  if (teams.every(({ canWrite }) => canWrite)) return [];
  const membersOf = (id: number) =>
    repo.client.list(`/teams/${id}/members`, listOf(userShape), signal).catch(nullIfHidden);
  return Promise.all(teams.map(async (team) => ({ ...team, members: await membersOf(team.id) })));
}

export function hiddenTeamsFix(teams: { name: string }[]): string {
  const names = teams.map(({ name }) => name).join(", ");
  return `Add its account to ${names}, and give its token the scope read:organization. Or list the people to be heard in ALLOWED.`;
}

export async function canWrite(repo: GiteaRepo, login: string, signal: AbortSignal): Promise<boolean> {
  const isAmong = (users: { login: string }[] | null) => users?.some((user) => sameLogin(user.login, login));
  // These are the writers, and the members of teams that can only read.
  if (!isAmong(await repo.get("/assignees", listOf(userShape), signal))) return false;
  const teams = await teamsIfAnyReads(repo, signal);
  const readers = teams.filter((team) => !team.canWrite);
  if (readers.every(({ members }) => members && !isAmong(members))) return true;
  if (teams.some((team) => team.canWrite && isAmong(team.members))) return true;

  const rightsPath = `/users/${encodeURIComponent(login)}/orgs/${repo.name.split("/")[0]}/permissions`;
  const [inOrganization, asCollaborator] = await Promise.all([
    repo.client.get(rightsPath, z.object({ is_owner: z.boolean() }), signal).catch(nullIfHidden),
    // Only an administrator of the repository may ask this, and the answer leaves out what most teams give.
    repo.hasWritePermission(login, signal).catch(nullIfHidden),
  ]);
  if (inOrganization?.is_owner || asCollaborator) return true;
  if (readers.some(({ members }) => isAmong(members))) return false;
  throw new SetupError(
    `The router cannot see whether ${login} may write to ${repo.name}, or is in a team that only reads it.`,
    hiddenTeamsFix(readers.filter(({ members }) => !members)),
  );
}
