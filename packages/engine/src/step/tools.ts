/** An agent has called a tool that the router answers (S-83, S-86). */
import type { FactOf } from "../model/facts.ts";
import type { Ticket } from "../model/ticket.ts";
import type { ToolAnswer, ToolRequest } from "../model/tools.ts";
import { toolTexts } from "../texts/tools.ts";
import type { Draft } from "./draft.ts";
import { messageAgent, sendCommand } from "./tickets.ts";

/** A pull request takes about ten requests, from the quota that polling needs too. */
const READS_AN_HOUR = 30;
const HOUR_MS = 3_600_000;

function whyRefused({ now }: Draft, ticket: Ticket, request: ToolRequest): string | null {
  if (ticket.status !== "running") return toolTexts.noRun;
  const isBaseFixed = ticket.pull !== null || ticket.borrowsBranch || ticket.upstream.tip !== null;
  if (request.tool === "set_base" && isBaseFixed) return toolTexts.baseIsFixed;
  ticket.toolCallsAt = ticket.toolCallsAt.filter((at) => now - at < HOUR_MS);
  return ticket.toolCallsAt.length < READS_AN_HOUR ? null : toolTexts.tooManyReads(READS_AN_HOUR);
}

export function onToolCalled(
  draft: Draft,
  ticket: Ticket,
  assignment: string,
  call: string,
  request: ToolRequest,
): void {
  const refusal = whyRefused(draft, ticket, request);
  if (refusal) {
    sendCommand(draft, ticket, { type: "answer", call, answer: { text: refusal, failed: true } });
    return;
  }
  ticket.toolCallsAt.push(draft.now);
  draft.plan(`tools:${ticket.id}`, {
    type: "answerTool",
    ticket: ticket.id,
    assignment,
    run: ticket.run.number,
    call,
    request,
  });
}

function setBase(draft: Draft, ticket: Ticket, branch: string): ToolAnswer {
  if (branch === ticket.upstream.base?.name) return { text: toolTexts.sameBase(branch) };
  ticket.base = branch;
  // It calls for a run, so a report that is already on its way is not published.
  messageAgent(draft, ticket, toolTexts.onNewBase(branch));
  return { text: toolTexts.baseSet(branch), endsRun: true };
}

export function onToolAnswered(draft: Draft, fact: FactOf<"toolAnswered">): void {
  const ticket = draft.ticket(fact.ticket);
  if (ticket?.assignment?.id !== fact.assignment || ticket.status !== "running" || ticket.run.number !== fact.run)
    return;
  const { call, result } = fact;
  const answer = "base" in result ? setBase(draft, ticket, result.base) : result;
  if (answer.commits?.number === ticket.thread.number) ticket.pullHead = answer.commits.head;
  sendCommand(draft, ticket, { type: "answer", call, answer });
}
