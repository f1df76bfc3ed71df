import { messageOf } from "../../errors.ts";
import type { FactOf } from "../../model/facts.ts";
import type { Ticket } from "../../model/ticket.ts";
import type { ToolRequest } from "../../model/tools.ts";
import type { Source } from "../../ports/source.ts";
import { toolTexts } from "../../texts/tools.ts";
import type { Handler } from "./handler.ts";

type Result = FactOf<"toolAnswered">["result"];

async function lookUp(source: Source, ticket: Ticket, request: ToolRequest, signal: AbortSignal): Promise<Result> {
  if (request.tool === "set_base") {
    const { branch } = request;
    const { base, baseTip } = await source.checkout({ ...ticket, base: branch }, signal);
    return base === branch && baseTip ? { base } : { text: toolTexts.noBranch(branch), failed: true };
  }
  if (!source.readThread) throw new Error("This source has no threads to read.");
  const thread = await source.readThread(ticket, request.number, signal);
  if (!thread) return { text: toolTexts.noThread(request.number), failed: true };
  return { text: toolTexts.thread(thread), commits: thread.pull?.commits };
}

export const answerTool: Handler<"answerTool"> = {
  part: "source",
  async run({ ticket: id, assignment, run, call, request }, { store, source }, { signal }) {
    const ticket = store.ticket(id);
    if (ticket?.assignment?.id !== assignment) return null;
    // The agent is waiting, and can call again, so a failure is its answer.
    const result = await lookUp(source, ticket, request, signal).catch((error: unknown) => ({
      text: toolTexts.unavailable(messageOf(error)),
      failed: true,
    }));
    return { type: "toolAnswered", ticket: id, assignment, run, call, result };
  },
};
