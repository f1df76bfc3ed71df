import { hasStatus } from "@superagent/forge";
import * as z from "zod";
import type { GitHubRepo } from "./api/repo.ts";

export interface Finding {
  problem: string;
  fix: string;
}

const rulesShape = z.array(
  z.object({
    type: z.string(),
    parameters: z
      .object({ operator: z.string(), pattern: z.string(), negate: z.boolean().optional() })
      .partial()
      .optional(),
  }),
);
type Rule = z.infer<typeof rulesShape>[number];

function passes({ parameters: { operator, pattern = "", negate = false } = {} }: Rule, text: string): boolean {
  const tests: Record<string, () => boolean> = {
    starts_with: () => text.startsWith(pattern),
    ends_with: () => text.endsWith(pattern),
    contains: () => text.includes(pattern),
    regex: () => new RegExp(pattern.replace(/^\(\?i\)/, ""), pattern.startsWith("(?i)") ? "i" : "").test(text),
  };
  return (tests[operator ?? ""]?.() ?? !negate) !== negate;
}

/** What in a repository's settings would stop a ticket, for a branch and an author like the router's. */
export async function diagnose(
  repo: GitHubRepo,
  branch: string,
  email: string,
  signal: AbortSignal,
): Promise<Finding[]> {
  const { name, info } = repo;
  const findings: Finding[] = [];
  const add = (problem: string, fix: string) => findings.push({ problem, fix });
  if (info.archived) add(`${name} is archived.`, "Unarchive it.");
  if (info.has_issues === false) add(`${name} has issues turned off.`, "Turn them on in its settings.");
  if (info.permissions?.push === false) add(`The router's account cannot push to ${name}.`, "Give it write access.");

  const rules = await repo.client
    .list(repo.path(`/rules/branches/${encodeURIComponent(branch)}`), rulesShape, signal)
    .catch((error: unknown) => {
      // Plans and servers without rulesets refuse the question.
      if (hasStatus(error, 403, 404)) return [];
      throw error;
    });
  const exempt = `In ${info.html_url}/settings/rules, exclude the router's branches or let its account bypass the rule.`;
  for (const rule of rules) {
    if (rule.type === "required_signatures")
      add(`${name} requires signed commits on ${branch}, and agents hold no signing key.`, exempt);
    else if (["creation", "update", "pull_request", "required_status_checks"].includes(rule.type)) {
      add(`${name} has a "${rule.type}" rule that refuses pushes to ${branch}.`, exempt);
    } else if (rule.type === "branch_name_pattern" && !passes(rule, branch)) {
      add(
        `${name} refuses branch names like ${branch} (${rule.parameters?.operator} ${rule.parameters?.pattern}).`,
        "Set BRANCH_PREFIX to fit.",
      );
    } else if (rule.type.endsWith("_email_pattern") && !passes(rule, email))
      add(`${name} refuses commits by ${email}.`, exempt);
  }
  return findings;
}
