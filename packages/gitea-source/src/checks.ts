/** Commit statuses, as which Gitea's own Actions report too. */
import { type Check, ForgeError, nullIfGone, textShape } from "@superagent/forge";
import * as z from "zod";
import { listOf } from "./client.ts";
import type { GiteaRepo } from "./repo.ts";

const statusShape = z.object({
  id: z.number(),
  url: z.string(),
  context: z.string(),
  status: z.string(),
  description: textShape,
  target_url: textShape,
});
const linked = listOf(z.object({ id: z.number(), html_url: z.string() }));

/** Actions link to a job by a path on the server. */
const JOB_PATH = /^(\/.+\/actions\/runs\/(\d+))\/jobs\/\d+$/;

/** Of each name, the newest counts. */
export async function listChecks(repo: GiteaRepo, ref: string, signal: AbortSignal): Promise<Check[]> {
  const path = repo.path(`/commits/${encodeURIComponent(ref.replace(/^heads\//, ""))}/statuses?sort=highestindex`);
  const all = (await repo.client.list(path, statusShape, signal).catch(nullIfGone)) ?? [];
  const checks: Check[] = [];
  for (const one of new Map(all.sort((a, b) => a.id - b.id).map((one) => [one.context, one])).values()) {
    const { context, status, description, target_url } = one;
    const isJob = JOB_PATH.test(target_url);
    // Actions add the event to a job's name, and report a cancelled job as failed.
    const [, name = context, event = ""] = (isJob && /^(.+) \((\w+)\)$/.exec(context)) || [];
    const conclusion = isJob && description === "Has been cancelled" ? "cancelled" : status;
    checks.push({
      id: String(one.id),
      name,
      url: isJob ? new URL(target_url, repo.info.html_url).href : target_url,
      status: "completed",
      conclusion,
      summary: description,
      workflow: "",
      event,
      suite: 0,
      job: isJob && conclusion === "failure" ? await jobOf(repo, one, signal) : null,
    });
  }
  return checks;
}

/** A job's address has its run's number, and the API wants the run's id. Only an owner may list runs, so others try the number. */
async function jobOf(
  repo: GiteaRepo,
  status: z.infer<typeof statusShape>,
  signal: AbortSignal,
): Promise<number | null> {
  const [jobPath = "", runPath = "", number] = JOB_PATH.exec(status.target_url) ?? [];
  async function idOf(rest: string, key: string, address: string): Promise<number | undefined> {
    try {
      const reply = await repo.client.json(repo.path(rest), z.object({ [key]: linked }), signal);
      return reply[key]?.find(({ html_url }) => html_url.endsWith(address))?.id;
    } catch (error) {
      if (!(error instanceof ForgeError)) throw error;
    }
  }
  const run = await idOf(`/actions/runs?head_sha=${status.url.split("/").at(-1)}`, "workflow_runs", runPath);
  return (await idOf(`/actions/runs/${run ?? number}/jobs`, "jobs", jobPath)) ?? null;
}
