/** What a ticket's status comment says. */
import { type ApprovedPlan, describeProgress, STEP_LABELS } from "../model/plan.ts";
import { type Checklist, PLACES_SHOWN } from "../model/status-comment.ts";
import type { Ending, Ticket } from "../model/ticket.ts";
import { WAITS } from "../model/waits.ts";
import { paragraphs } from "./quoting.ts";
import { requestNotices } from "./request-notices.ts";
import { dollars } from "./spending.ts";

const ENDINGS: Record<Ending, string> = {
  completed: "Finished",
  merged: "Merged",
  closed: "Closed, not merged",
  dropped: "Dropped",
  stopped: "Stopped",
};

/** Not a task list, whose boxes people would tick, only to have the next edit undo that. */
const MARKS = { done: "✅", doing: "⏳", todo: "⬜" };

function describeStatus({ status, ended, waiting, queuePlace, heldReady, borrowsBranch, candidate }: Ticket): string {
  if (ended) return ENDINGS[ended];
  if (waiting) {
    const { waitsFor, label } = WAITS[waiting.reason];
    return `${waitsFor === "person" ? "Waiting for a person" : "Waiting"} (${label})`;
  }
  if (status === "queued") {
    return queuePlace
      ? `Queued, number ${queuePlace} in this repository`
      : `Queued, behind ${PLACES_SHOWN} or more in this repository`;
  }
  if (status === "running") return "Working";
  if (candidate?.task) return candidate.task === "verify" ? "Verifying a clean copy" : "In a second reading";
  if (status === "publishing") return "Checking and publishing the work";
  return heldReady || borrowsBranch ? "Waiting for the checks" : "Awaiting review";
}

/** A change in this is shown at once. */
export function describePhase(ticket: Ticket): string {
  const where = ticket.pull?.url ?? (ticket.base && !ticket.borrowsBranch && `on ${asText(`\`${ticket.base}\``)}`);
  return [`**Status:** ${describeStatus(ticket)}`, ticket.approvedPlan && describeProgress(ticket.approvedPlan), where]
    .filter(Boolean)
    .join(" · ");
}

/** One line that mentions nobody and opens no tag, link or image. Its code spans stay. */
function asText(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/(?<!`)`[^`]+`(?!`)|[\\`<[@]/g, (found) =>
      found === "@" ? "@&#8203;" : found.length > 1 ? found : `\\${found}`,
    );
}

function describeChecklist(checklist: Checklist, isWorking: boolean): string {
  return checklist
    .map(({ text, state }) => `- ${MARKS[state === "doing" && !isWorking ? "todo" : state]} ${asText(text)}`)
    .join("\n");
}

function describeSteps({ steps }: ApprovedPlan): string {
  return steps
    .map(({ thread, title, state }, index) => {
      const mark = MARKS[state === "done" ? "done" : state === "underWay" || state === "review" ? "doing" : "todo"];
      return `${index + 1}. ${mark} ${thread ? `#${thread.number} ` : ""}${asText(title)}: ${STEP_LABELS[state]}`;
    })
    .join("\n");
}

/** A change in this waits until the last edit is a minute old. */
export function describeDetails({ checklist, usage, status, approvedPlan: plan }: Ticket, showsCost = true): string {
  if (plan)
    return paragraphs(describeSteps(plan), showsCost && plan.spent > 0 && `The steps have cost ${dollars(plan.spent)}`);
  const minutes = Math.floor(usage.ms / 60_000);
  const time = usage.ms > 0 && `Worked for ${minutes > 0 ? `${minutes} min` : "under a minute"}`;
  const cost = showsCost && usage.cost !== null && `Cost ${dollars(usage.cost)}`;
  return paragraphs(describeChecklist(checklist, status === "running"), [time, cost].filter(Boolean).join(" · "));
}

/** It has the time of the edit, since a router that is switched off cannot say so. */
export function statusText(ticket: Ticket, now: number, showsCost: boolean): string {
  return paragraphs(
    ticket.ended ? "I took this on. My work on it has ended." : requestNotices.acknowledged,
    describePhase(ticket),
    describeDetails(ticket, showsCost),
    `<sub>As of ${new Date(now).toISOString().slice(0, 16).replace("T", " ")} UTC</sub>`,
  );
}
