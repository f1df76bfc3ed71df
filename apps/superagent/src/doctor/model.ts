import { type AgentSettings, directLogins, probePrice } from "@superagent/agents";
import { loginQuestion, SetupError } from "@superagent/engine";
import { buildJudge } from "../router/adapters.ts";
import type { Configuration } from "../settings/load.ts";
import type { Report } from "./report.ts";

const FIXES = {
  login: "Run `superagent login`, or put an API key in config.env.",
  limited: "Wait for the model's limit to lift, or raise it.",
  error: "Check that the agent works by itself, and JUDGE_MODEL if it is set.",
};

const PROBE_TIMEOUT_MS = 300_000;

function describeKey(agent: AgentSettings, isRemote: boolean): string {
  const direct = directLogins(agent);
  if (direct.length > 0)
    return `the gateway cannot carry ${direct.join(" or ")}\n! The agent can read that login, use its provider's web tools, and make calls that are not counted.`;
  if (agent.sandbox && !isRemote) return "stays with the gateway, and agents get a stand-in";
  return `agents get a stand-in\n! ${isRemote ? "On a remote worker" : "With SANDBOX=off"}, an agent that looks for the real key can find it, and make calls that are not counted.`;
}

async function describeCost(agent: AgentSettings): Promise<string> {
  const { model, isPriced } = await probePrice(agent, AbortSignal.timeout(PROBE_TIMEOUT_MS));
  if (isPriced) return model === null ? "counted when the agent tells of it" : `counted at each call of ${model}`;
  const remedy =
    model === null ? "" : ` Give its price as MODEL_PRICES=${model}=3/15, in dollars for a million tokens in and out.`;
  return `unknown for ${model ?? "this login"}\n! MAX_COST and MAX_DAILY_COST cannot act, so only MAX_MINUTES limits a ticket.${remedy}`;
}

export async function checkModel(report: Report, configuration: Configuration, agent: AgentSettings): Promise<void> {
  const answered = await report.check("model", async () => {
    const answer = await buildJudge(configuration, agent).ask(loginQuestion, new AbortController().signal);
    if ("reason" in answer) return "answered a question as the judge";
    throw new SetupError(answer.error, FIXES[answer.kind]);
  });
  if (!answered) return;
  await report.check("key", () => describeKey(agent, configuration.settings.WORKERS.startsWith("provider:")));
  await report.check("cost", () => describeCost(agent));
}
