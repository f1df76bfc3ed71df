import type { AgentOptions, AgentSession } from "./agent.ts";
import { startPi } from "./pi/driver.ts";

/** Resolves when the agent is ready for a prompt. Rejects with a message that names the cause. */
export async function startAgent(options: AgentOptions): Promise<AgentSession> {
  options.signal.throwIfAborted();
  // The protocol's libraries are large, and pi needs none of them.
  return options.settings.agent === "pi" ? startPi(options) : (await import("./acp/driver.ts")).startAcp(options);
}
