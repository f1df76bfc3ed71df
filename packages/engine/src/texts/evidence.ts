/** What people and the agent are told of `verify` and the second reading. All that others wrote goes in as code. */
import type { Evidence, Verification } from "../model/evidence.ts";
import type { Profile } from "../model/profile.ts";
import type { Report } from "../model/work.ts";
import { SETTINGS_FILE } from "../profile/settings-file.ts";
import { codeBlock, paragraphs, quote, shorten, UNTRUSTED } from "./quoting.ts";

const EVIDENCE_TITLE = "Evidence from superagent";
const MOST_ITEMS = 10;
const LAST_LINES = 12;

function code(text: string, limit = 200): string {
  const line = shorten(text.trim().replace(/\s+/g, " "), limit);
  const fence = "`".repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return line.includes("`") ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

function files(paths: string[]): string {
  const more = paths.length > MOST_ITEMS ? " and more" : "";
  return `${paths
    .slice(0, MOST_ITEMS)
    .map((path) => code(path, 100))
    .join(", ")}${more}`;
}

function lastLines(log: string): string {
  const tail = log.trimEnd().split("\n").slice(-LAST_LINES).join("\n").slice(-1500);
  return tail && codeBlock(tail);
}

function duration(ms: number): string {
  return ms < 120_000 ? `${Math.max(1, Math.round(ms / 1000))} s` : `${Math.round(ms / 60_000)} minutes`;
}

function describeResult({ commit, at, verification }: Evidence, { mistakes }: Profile): string {
  const short = code(commit.slice(0, 12));
  if (!verification) {
    const why = mistakes.length > 0 ? "the settings have a mistake, and no" : "no";
    return `⚠️ ${short} is **not verified**: ${why} \`verify\` command is set.`;
  }
  const { result, reason, ms, isolated, log } = verification;
  const command = code(verification.command);
  if (result === "unverified")
    return paragraphs(`⚠️ ${short} is **not verified** with ${command}: ${reason}.`, lastLines(log));
  const when = `${duration(ms)}, ${new Date(at ?? 0).toISOString().slice(0, 16).replace("T", " ")} UTC`;
  const where = `on a clean copy of ${short} (${when})`;
  const caveat = isolated ? "" : " It was not isolated: it ran beside the agent, with no sandbox between them.";
  if (result === "passed") return `✅ ${command} **passed** ${where}.${caveat}`;
  return paragraphs(`❌ ${command} **fails** ${where}: ${reason}.${caveat}`, lastLines(log));
}

function describeWithoutChange({ result, reason, log }: NonNullable<Verification["withoutChange"]>): string {
  if (result === "passed") return "⚠️ It also **passes without the change**, so the changed tests may not notice it.";
  if (result === "unverified") return `The changed tests could not be tried without the change: ${reason}.`;
  return paragraphs(
    "On the base with only the tests' changes, it fails. That is no proof, since it may be only a missing import:",
    lastLines(log),
  );
}

function describeReading({ reading, given }: Evidence): string | null {
  if (!reading) return null;
  const { findings, error } = reading;
  const had =
    given.length > 0 ? `The agent had ${given.length} finding${given.length > 1 ? "s" : ""} of a second reading.` : "";
  const list = (items: string[]) =>
    items
      .slice(0, MOST_ITEMS)
      .map((item) => `- ${code(item, 400)}`)
      .join("\n");
  if (error) {
    const missed = `This commit had no second reading: ${code(error)}`;
    return paragraphs(missed, had && `${had} They may still be open:\n${list(given)}`);
  }
  if (findings.length > 0) return `⚠️ Still open from a second reading, by a fresh conversation:\n${list(findings)}`;
  return `${had} A fresh conversation read this commit, and found nothing to change.`.trim();
}

/** The router's own section of a description. */
export function describeEvidence(evidence: Evidence, profile: Profile): string {
  const { verification, changes, madeBy } = evidence;
  const setup = changes?.setup.filter((path) => path !== SETTINGS_FILE) ?? [];
  const points = [
    describeResult(evidence, profile),
    verification?.withoutChange && describeWithoutChange(verification.withoutChange),
    describeReading(evidence),
    changes?.deletedTests.length && `⚠️ It deletes tests: ${files(changes.deletedTests)}.`,
    setup.length > 0 && `⚠️ It changes what \`verify\` runs: ${files(setup)}.`,
    changes?.setup.includes(SETTINGS_FILE) && `⚠️ It changes \`${SETTINGS_FILE}\`, which counts only after the merge.`,
    madeBy && `Written by ${code(madeBy.agent)}, with ${madeBy.model ? code(madeBy.model) : "its default model"}.`,
  ];
  const list = points.flatMap((point) => (point ? `- ${point.replace(/\r\n?|\n/g, "\n  ")}` : []));
  return `**${EVIDENCE_TITLE}**\n\n${list.join("\n")}`;
}

/** Only the router's own section bears its title. */
export function withoutClaimToEvidence(report: Report): Report {
  const title = new RegExp(EVIDENCE_TITLE.replaceAll(" ", "[\\W_]{1,20}"), "gi");
  const own = (text: string) => text.replace(title, "The agent's own account");
  return { ...report, summary: own(report.summary), body: report.body && own(report.body) };
}

export const evidenceMessages = {
  failed: ({ command, reason, log }: Verification): string =>
    paragraphs(
      `Your report was not posted, because ${code(command, 2000)} fails on a clean copy of your commit, and passes on the base: ${reason}. The end of its output (${UNTRUSTED}):`,
      codeBlock(log),
      "The copy has only what is committed: no ignored file, and nothing that you installed or changed elsewhere. Mend the cause without weakening the tests, commit, and call ticket_report again.",
    ),

  findings: (findings: string[]): string =>
    paragraphs(
      "Your report was not posted yet, because a second reader has these findings:",
      quote(findings.map((finding) => `- ${finding}`).join("\n")),
      "Mend those that are right, and commit. The reader can be wrong, and cannot block: what you leave is listed for the reviewer, so say in the description why. Then call ticket_report again, covering everything.",
    ),
};

export const evidenceNotices = {
  /** The agent's summary is left out, since it may say that all is well. */
  failing: (evidence: Evidence, profile: Profile, whereItIs: string): string =>
    paragraphs(
      "The agent says that it is done, but its work does not pass.",
      describeEvidence(evidence, profile),
      whereItIs,
    ),

  asDraft: (url: string): string => `It is in a draft: ${url}`,

  pushed: (url: string): string => `It is pushed as it is: ${url}`,

  withheld: (why: string): string => `It is kept, and not published, because ${why}.`,
};
