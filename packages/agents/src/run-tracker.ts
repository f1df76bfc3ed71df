import { type Report, reportSchema } from "@superagent/engine";
import * as z from "zod";
import type { AgentListener } from "./agent.ts";
import { classifyFailure } from "./failures.ts";

export const reportTool = {
  name: "ticket_report",
  description:
    "Ends your run, and tells the people on GitHub the outcome. It is all that they see of you. Call it last, and alone.",
  inputSchema: z.toJSONSchema(reportSchema, { target: "draft-7" }) as { type: "object" },
};

/** Works out how a run ended from what happened in it, alike for every agent (S-17). */
export class RunTracker {
  private report: Report | null = null;

  constructor(private readonly listener: AgentListener) {}

  had(seq: number): void {
    this.report = null;
    this.listener.had(seq);
  }

  /** Returns what is wrong with the arguments, if anything. */
  reported(input: unknown): string | null {
    const { data, error } = reportSchema.safeParse(input);
    if (data) this.report = data;
    return error ? z.prettifyError(error) : null;
  }

  settled({ aborted, error }: { aborted: boolean; error?: string }): void {
    const { report, listener } = this;
    this.report = null;
    if (report) listener.settled({ kind: "report", report });
    else if (aborted) listener.settled({ kind: "interrupted" });
    else listener.settled(error ? classifyFailure(error) : { kind: "silent" });
  }
}
