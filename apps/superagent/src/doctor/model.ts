import type { AgentSettings } from "@superagent/agents";
import { loginQuestion, SetupError } from "@superagent/engine";
import { buildJudge } from "../router/adapters.ts";
import type { Configuration } from "../settings/load.ts";
import type { Report } from "./report.ts";

const FIXES = {
  login: "Run `superagent login`, or put an API key in config.env.",
  limited: "Wait for the model's limit to lift, or raise it.",
  error: "Check that the agent works by itself, and JUDGE_MODEL if it is set.",
};

export async function checkModel(report: Report, configuration: Configuration, agent: AgentSettings): Promise<void> {
  await report.check("model", async () => {
    const answer = await buildJudge(configuration, agent).ask(loginQuestion, new AbortController().signal);
    if ("reason" in answer) return "answered a question as the judge";
    throw new SetupError(answer.error, FIXES[answer.kind]);
  });
}
