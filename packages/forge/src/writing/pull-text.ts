/** A pull request's title and description. What a person has edited is theirs, and stays (S-25). */
import { createHash } from "node:crypto";
import type { Report, Thread, Ticket, Upstream } from "@superagent/engine";
import { isThreadOf, type PullText, type Repo } from "../repo.ts";
import type { Pull } from "../shapes.ts";
import { visibleLine } from "../text/invisible.ts";
import { fitBody } from "../text/markers.ts";
import { refersTo, saysCloses, withoutClosing } from "../text/references.ts";
import { EVIDENCE_ROOM, withoutEvidence } from "./evidence-section.ts";

const MAX_TITLE_LENGTH = 250;
const FIELDS = ["title", "body"] as const;
type Field = (typeof FIELDS)[number];

/** A forge's web form changes the line endings of what it saves. */
function digestOf(field: Field, text: string): string {
  const normal = withoutEvidence(text).replaceAll("\r\n", "\n").trim();
  return createHash("sha256").update(`${field}:${normal}`).digest("hex").slice(0, 16);
}

export function digestsOf(text: PullText, except: Field[] = []): string[] {
  return FIELDS.flatMap((field) => (except.includes(field) ? [] : digestOf(field, text[field])));
}

/** The fields that are not as the router wrote them. */
export async function editedFields(repo: Repo, pull: Pull, { texts }: Upstream, signal: AbortSignal): Promise<Field[]> {
  if (texts.length > 0) return FIELDS.filter((field) => !texts.includes(digestOf(field, pull[field])));
  // With no record of what was written, only a text that nobody has ever edited is known to be the router's.
  const issue = await repo.issue(pull.number, signal).catch(() => null);
  const edits = issue && (await repo.lastEdits(issue, signal).catch(() => null));
  return FIELDS.filter((field) => edits?.[field] !== null);
}

/** Only the router decides whether its pull request is a draft, so a title may not. */
function titleOf({ forge }: Repo, text: string | undefined): string {
  const title = visibleLine(text ?? "").replace(forge.draftPrefix ?? "", "");
  return [...title].slice(0, MAX_TITLE_LENGTH).join("");
}

function reference(repo: Repo, thread: Thread, keepOpen: boolean): string {
  const { kind, number, url } = thread;
  if (!isThreadOf(repo, thread))
    return /^https?:/.test(url) ? `Asked for in <${encodeURI(url).replaceAll("%25", "%")}>` : "";
  if (kind === "pull") return `Asked for in #${number}`;
  return `${keepOpen ? "Part of" : "Closes"} #${number}`;
}

/** It ends in a reference to the thread, unless the agent has made its own. */
function description(repo: Repo, thread: Thread, body: string, keepOpen: boolean): string {
  const limit = { ...repo.forge, maxBodyLength: repo.forge.maxBodyLength - EVIDENCE_ROOM };
  return fitBody(
    body,
    isThreadOf(repo, thread) && refersTo(body, thread) ? "" : reference(repo, thread, keepOpen),
    limit,
  ).trimEnd();
}

/** The report, with no claim to close the plan's thread. A title counts too, since a squash puts it into a commit. */
export function leavingOpen(report: Report, parent: Thread | undefined): Report {
  if (!parent) return report;
  const mend = (text: string) => withoutClosing(text, parent);
  const { title, body, summary } = report;
  return { ...report, title: title && mend(title), body: body && mend(body), summary: mend(summary) };
}

export function firstText(repo: Repo, { thread, branch }: Ticket, report: Report): PullText {
  return {
    title: titleOf(repo, report.title) || titleOf(repo, thread.title) || branch,
    body: description(repo, thread, report.body ?? report.summary, report.keepOpen ?? false),
  };
}

/** What a later report would make of the text. What it leaves out stays, and so does whether the issue will close. */
export function laterText(repo: Repo, { thread }: Ticket, report: Report, current: PullText): PullText {
  const keptOpen = !saysCloses(current.body, thread);
  const keepOpen = report.keepOpen ?? keptOpen;
  const title = titleOf(repo, report.title) || current.title;
  if (report.body) return { title, body: description(repo, thread, report.body, keepOpen) };
  const ending = reference(repo, thread, keptOpen);
  if (!ending || !current.body.endsWith(ending)) return { title, body: current.body };
  return { title, body: current.body.slice(0, -ending.length) + reference(repo, thread, keepOpen) };
}
