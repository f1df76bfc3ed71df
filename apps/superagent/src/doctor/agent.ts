import { type AgentSettings, checkAgent } from "@superagent/agents";
import { buildAgent } from "../router/adapters.ts";
import type { Configuration } from "../settings/load.ts";
import type { Report } from "./report.ts";

/** Starts the agent once. Gives its settings if that worked. */
export function checkAgentStarts(report: Report, configuration: Configuration): Promise<AgentSettings | undefined> {
  const start = async () => {
    const agent = buildAgent(configuration);
    const others = report.secrets;
    report.secrets = () => [...agent.secrets, ...others()];
    await checkAgent(agent);
    return agent;
  };
  const name = configuration.settings.AGENT.replace(/:.*/s, "");
  return report.check(
    "agent",
    start,
    ({ sandbox }) => `${name} starts ${sandbox ? "inside the sandbox" : "with no sandbox (SANDBOX=off)"}`,
  );
}
