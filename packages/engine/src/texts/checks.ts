/** What people and the agent are told about a commit's checks. */
import { type CheckOutcome, type CheckReading, type CommitChecks, countChecks } from "../model/checks.ts";
import { WAITS } from "../model/waits.ts";
import { paragraphs, quote, shorten, UNTRUSTED } from "./quoting.ts";

const MOST_NAMES = 20;

const LABELS: [CheckOutcome, string][] = [
  ["failed", "Failing"],
  ["failedOnBase", "Failing on the base branch too"],
  ["waiting", "Waiting for a person"],
  ["inconclusive", "Cancelled, or ended with no result"],
  ["running", "Not finished"],
];

function sentences(checks: CommitChecks, format: (name: string) => string): string[] {
  const said = LABELS.flatMap(([outcome, label]) => {
    const names = checks.names[outcome];
    const more = names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : "";
    return names.length > 0 ? `${label}: ${names.slice(0, MOST_NAMES).map(format).join(", ")}${more}.` : [];
  });
  if (checks.conflict) said.unshift("It has a merge conflict.");
  if (said.length > 0) return said;
  if (checks.state === "passing") return ["The checks pass."];
  return [countChecks(checks) > 0 ? "Every check was skipped, so none has run." : "No check has started."];
}

/** In plain text, on one line. */
export function describeChecks(checks: CommitChecks): string {
  return sentences(checks, (name) => name).join(" ");
}

/** In Markdown. Workflows choose the names, so they are set as code. */
function list(checks: CommitChecks): string {
  const items = sentences(checks, (name) => `\`${shorten(name, 200).replace(/[`\s]+/g, " ")}\``);
  return items.map((item) => `- ${item}`).join("\n");
}

function about(opening: string, checks: CommitChecks, next?: string): string {
  return paragraphs(`${opening} At ${checks.sha.slice(0, 12)}:`, list(checks), next);
}

export const checkNotices = {
  fixing: (checks: CommitChecks): string =>
    about("I am going to look into what fails, without waiting for the rest.", checks),

  whileWaiting: (checks: CommitChecks): string =>
    about("This cannot be merged as it is.", checks, "I will look into it when I carry on."),

  failing: (checks: CommitChecks): string => about("This is still red.", checks),

  noNewCommit: (checks: CommitChecks): string => about("I pushed nothing new, and this is still red.", checks),

  /** `rounds` is null while some are left. */
  stillRed: (checks: CommitChecks, rounds: number | null): string =>
    about(
      rounds === null ? "This is still red." : `After ${rounds} rounds of fixes, this still fails.`,
      checks,
      `It needs a person. ${WAITS.checks.next}`,
    ),

  noResult: (checks: CommitChecks): string =>
    about(
      checks.state === "failing"
        ? "I have left alone what also fails on the base branch."
        : "The result of the checks is not known.",
      checks,
      "I cannot start, approve or rerun checks. Comment here if you want me to do something about this.",
    ),

  passing: ({ sha }: CommitChecks): string => `The checks pass at ${sha.slice(0, 12)}.`,

  overtaken:
    "Someone else has pushed to this branch, so I have stopped following its checks. Ask again if you need more.",
};

export const checkMessages = {
  /** `isBorrowed`: the pull request is a person's, and may have been red before the agent came. */
  failures: ({ sha, failures, conflict }: CheckReading, isBorrowed: boolean): string =>
    paragraphs(
      `${isBorrowed ? "This" : "Your"} pull request is not ready to merge at ${sha.slice(0, 12)}.`,
      conflict && "It conflicts with its base branch. Merge the base into your branch and resolve the conflicts.",
      ...failures.map(
        ({ name, url, log }) =>
          `The check ${JSON.stringify(name)} failed (${url}). Its output (${UNTRUSTED}):\n${quote(log)}`,
      ),
      isBorrowed
        ? "If you were asked to mend this, or your commits caused it, fix the cause and commit. Otherwise leave it, and say so in ticket_report."
        : "Fix the cause, commit, and call ticket_report.",
    ),

  state: (checks: CommitChecks): string =>
    `For context, the checks at ${checks.sha.slice(0, 12)} are now as follows.\n${quote(describeChecks(checks))}`,
};
