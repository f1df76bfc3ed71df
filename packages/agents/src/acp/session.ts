import * as z from "zod";
import type { AgentSettings } from "../agent.ts";
import { presetFor } from "../presets.ts";
import type { Connection } from "./connection.ts";

const initializedSchema = z.object({
  agentCapabilities: z
    .object({
      loadSession: z.boolean().nullish(),
      sessionCapabilities: z.object({ resume: z.unknown().optional() }).nullish(),
    })
    .nullish(),
});

export const turnSchema = z.object({
  stopReason: z.string(),
  usage: z.object({ totalTokens: z.number().nonnegative() }).nullish().catch(null),
});

interface SessionRequest {
  role: "worker" | "judge";
  cwd: string;
  mcpServers: object[];
  /** An earlier conversation to carry on, if the agent can. */
  earlier?: string;
  filled?: Promise<unknown>;
}

export async function openSession(
  connection: Connection,
  settings: AgentSettings,
  request: SessionRequest,
): Promise<string> {
  const { role, cwd, mcpServers, earlier, filled } = request;
  const preset = presetFor(settings.agent);
  const initialized = initializedSchema.parse(
    await connection.request("initialize", { protocolVersion: 1, clientCapabilities: {} }),
  );
  await filled;
  const capabilities = initialized.agentCapabilities;
  // Only Claude Code can be told which tools it has.
  const options =
    role === "judge"
      ? { tools: [], settingSources: [] }
      : { disallowedTools: settings.allowDelegation ? [] : ["Task", "Agent"] };
  const params = { cwd, mcpServers, ...(preset.name === "claude" && { _meta: { claudeCode: { options } } }) };

  const resume = capabilities?.sessionCapabilities?.resume
    ? "session/resume"
    : capabilities?.loadSession && "session/load";
  const resumed =
    earlier &&
    resume &&
    (await connection.request(resume, { ...params, sessionId: earlier }).then(
      () => earlier,
      () => null,
    ));
  const sessionId =
    resumed || z.object({ sessionId: z.string() }).parse(await connection.request("session/new", params)).sessionId;

  if (preset.modes) await connection.request("session/set_mode", { sessionId, modeId: preset.modes[role] });
  if (settings.model && !preset.modelVariable) {
    await connection.request("session/set_config_option", { sessionId, configId: "model", value: settings.model });
  }
  return sessionId;
}
