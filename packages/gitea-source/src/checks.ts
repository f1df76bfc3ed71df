/** Commit statuses, as which Gitea's own Actions report too. */
import { type Check, checkOfStatus, commitStatusShape, ForgeError, nullIfGone } from "@superagent/forge";
import * as z from "zod";
import { listOf } from "./client.ts";
import type { GiteaRepo } from "./repo.ts";

const statusShape = commitStatusShape.extend({ url: z.string(), status: z.string() });
type Status = z.infer<typeof statusShape>;
const linked = listOf(z.object({ id: z.number(), html_url: z.string() }));

/** Actions link to a job by a path on the server. */
const JOB_PATH = /^(\/.+\/actions\/runs\/(\d+))\/jobs\/\d+$/;

/** Of each name, the newest counts. */
export async function listChecks(repo: GiteaRepo, ref: string, signal: AbortSignal): Promise<Check[]> {
  const rest = `/commits/${encodeURIComponent(ref.replace(/^heads\//, ""))}/statuses?sort=highestindex`;
  const all = (await repo.list(rest, statusShape, signal).catch(nullIfGone)) ?? [];
  const checks: Check[] = [];
  for (const one of new Map(all.sort((a, b) => a.id - b.id).map((one) => [one.context, one])).values())
    checks.push(JOB_PATH.test(one.target_url) ? await checkOfJob(repo, one, signal) : checkOfStatus(one, one.status));
  return checks;
}

/** Actions add the event to a job's name, and report a cancelled job as failed. */
async function checkOfJob(repo: GiteaRepo, status: Status, signal: AbortSignal): Promise<Check> {
  const [, name = status.context, event = ""] = /^(.+) \((\w+)\)$/.exec(status.context) ?? [];
  const state = status.description === "Has been cancelled" ? "cancelled" : status.status;
  const url = new URL(status.target_url, repo.info.html_url).href;
  const job = state === "failure" ? await jobOf(repo, status, signal) : null;
  return { ...checkOfStatus(status, state), name, event, url, job };
}

/** A job's address has its run's number, and the API wants the run's id. Only an owner may list runs, so others try the number. */
async function jobOf(repo: GiteaRepo, status: Status, signal: AbortSignal): Promise<number | null> {
  const [jobPath = "", runPath = "", number] = JOB_PATH.exec(status.target_url) ?? [];
  async function idOf(rest: string, key: string, address: string): Promise<number | undefined> {
    try {
      const reply = await repo.get(rest, z.object({ [key]: linked }), signal);
      return reply[key]?.find(({ html_url }) => html_url.endsWith(address))?.id;
    } catch (error) {
      if (!(error instanceof ForgeError)) throw error;
    }
  }
  const run = await idOf(`/actions/runs?head_sha=${status.url.split("/").at(-1)}`, "workflow_runs", runPath);
  return (await idOf(`/actions/runs/${run ?? number}/jobs`, "jobs", jobPath)) ?? null;
}
