import * as z from "zod";
import type { AgentSettings } from "../agent.ts";
import { presetFor } from "../presets.ts";
import type { Connection } from "./connection.ts";

const greetingShape = z.object({
  agentCapabilities: z
    .object({
      loadSession: z.boolean().nullish(),
      sessionCapabilities: z.object({ resume: z.unknown().optional() }).nullish(),
    })
    .nullish(),
});

export const turnShape = z.object({
  stopReason: z.string(),
  usage: z.object({ totalTokens: z.number().nonnegative() }).nullish().catch(null),
});

interface SessionWish {
  role: "worker" | "judge";
  cwd: string;
  mcpServers: object[];
  /** An earlier conversation to carry on, if the agent can. */
  earlier?: string;
  filled?: Promise<unknown>;
}

export async function openSession(connection: Connection, settings: AgentSettings, wish: SessionWish): Promise<string> {
  const { role, cwd, mcpServers, earlier, filled } = wish;
  const preset = presetFor(settings.agent);
  const greeting = greetingShape.parse(
    await connection.request("initialize", { protocolVersion: 1, clientCapabilities: {} }),
  );
  await filled;
  const can = greeting.agentCapabilities;
  // Only Claude Code can be told which tools it has.
  const options =
    role === "judge"
      ? { tools: [], settingSources: [] }
      : { disallowedTools: settings.allowDelegation ? [] : ["Task", "Agent"] };
  const place = { cwd, mcpServers, ...(preset.name === "claude" && { _meta: { claudeCode: { options } } }) };

  const resume = can?.sessionCapabilities?.resume ? "session/resume" : can?.loadSession && "session/load";
  const resumed =
    earlier &&
    resume &&
    (await connection.request(resume, { ...place, sessionId: earlier }).then(
      () => earlier,
      () => null,
    ));
  const sessionId =
    resumed || z.object({ sessionId: z.string() }).parse(await connection.request("session/new", place)).sessionId;

  if (preset.modes) await connection.request("session/set_mode", { sessionId, modeId: preset.modes[role] });
  if (settings.model && !preset.modelVariable) {
    await connection.request("session/set_config_option", { sessionId, configId: "model", value: settings.model });
  }
  return sessionId;
}
