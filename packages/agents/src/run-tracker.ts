import { type Report, reportSchema } from "@superagent/engine";
import type { AgentListener } from "./agent.ts";
import { classifyFailure } from "./failures.ts";
import { type AgentTool, defineTool } from "./tools.ts";

/** Works out how a run ended from what happened in it, alike for every agent (S-17). */
export class RunTracker {
  private report: Report | null = null;

  constructor(private readonly listener: AgentListener) {}

  had(seq: number): void {
    this.report = null;
    this.listener.had(seq);
  }

  readonly reportTool: AgentTool = defineTool(
    "ticket_report",
    "Ends your run, and tells the people on the thread the outcome. Call it last, and alone.",
    reportSchema,
    (report) => {
      this.report = report;
      return { text: "Reported.", endsRun: true };
    },
  );

  settled({ aborted, error }: { aborted: boolean; error?: string }): void {
    const { report, listener } = this;
    this.report = null;
    if (report) listener.settled({ kind: "report", report });
    else if (aborted) listener.settled({ kind: "interrupted" });
    else listener.settled(error ? classifyFailure(error) : { kind: "silent" });
  }
}
