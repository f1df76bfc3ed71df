import { diagnoseAccess, type Finding, nullIfHidden } from "@superagent/forge";
import * as z from "zod";
import type { GitHubRepo } from "./api/repo.ts";
import { rightsFor } from "./rights.ts";

const ruleShape = z.object({
  type: z.string(),
  parameters: z
    .object({ operator: z.string(), pattern: z.string(), negate: z.boolean().optional() })
    .partial()
    .optional(),
});
type Rule = z.infer<typeof ruleShape>;

function passes({ parameters: { operator, pattern = "", negate = false } = {} }: Rule, text: string): boolean {
  const tests: Record<string, () => boolean> = {
    starts_with: () => text.startsWith(pattern),
    ends_with: () => text.endsWith(pattern),
    contains: () => text.includes(pattern),
    regex: () => new RegExp(pattern.replace(/^\(\?i\)/, ""), pattern.startsWith("(?i)") ? "i" : "").test(text),
  };
  return (tests[operator ?? ""]?.() ?? !negate) !== negate;
}

/** Plans and servers without rulesets refuse the question. */
async function rulesFor(repo: GitHubRepo, branch: string, signal: AbortSignal): Promise<Rule[]> {
  return (
    (await repo.list(`/rules/branches/${encodeURIComponent(branch)}`, ruleShape, signal).catch(nullIfHidden)) ?? []
  );
}

/** What in the credential's rights or a repository's settings would stop a ticket, for a branch and an author like the router's. */
export async function diagnose(
  repo: GitHubRepo,
  branch: string,
  email: string,
  signal: AbortSignal,
): Promise<Finding[]> {
  const { name, info } = repo;
  const findings = await diagnoseAccess(repo, rightsFor(info.default_branch), await repo.access.token(false), signal);
  const add = (problem: string, fix: string) => findings.push({ problem, fix });

  const rules = await rulesFor(repo, branch, signal);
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

  // A rule on the base lets the push through, and then refuses the merge.
  const base = info.default_branch;
  const bypass = `In ${info.html_url}/settings/rules, let those who merge bypass the rule, or take it off ${base}.`;
  for (const rule of await rulesFor(repo, base, signal)) {
    if (rules.some(({ type }) => type === rule.type)) continue;
    if (rule.type === "required_signatures")
      add(
        `${name} requires signed commits on ${base}. Agents hold no signing key, so their pull requests cannot be merged.`,
        bypass,
      );
    else if (rule.type.endsWith("_email_pattern") && !passes(rule, email))
      add(`${name} refuses commits by ${email} on ${base}, so the agent's pull requests cannot be merged.`, bypass);
  }
  return findings;
}
