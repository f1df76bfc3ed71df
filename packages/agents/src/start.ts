import { rmSync } from "node:fs";
import { join } from "node:path";
import type { AgentListener, AgentOptions, AgentSession } from "./agent.ts";
import { openModelAccess } from "./gateway/model-access.ts";
import { startPi } from "./pi/driver.ts";

/** In a site's directory: pi's conversation, and the id of any other agent's. */
const CONVERSATION_FILES = ["sessions", "acp-session.json"];

/**
 * Starts the agent, with a gateway to its model that lasts as long as it does. Resolves when it is ready for a prompt.
 * Rejects with a message that names the cause.
 */
export async function startAgent(options: AgentOptions): Promise<AgentSession> {
  const { settings, site, listener, refusal, signal } = options;
  signal.throwIfAborted();
  if (options.startsAfresh)
    for (const name of CONVERSATION_FILES) rmSync(join(site.directory, name), { recursive: true, force: true });
  const access = await openModelAccess(settings, (usage) => listener.spent(usage), refusal);
  const settled: AgentListener["settled"] = (outcome) => {
    // The gateway has the model's own answer, which some agents reword, or pass on as if the model had said it.
    const failure = access.takeLastCall()?.failure;
    listener.settled(outcome.kind === "report" || outcome.kind === "interrupted" ? outcome : (failure ?? outcome));
  };
  try {
    // The protocol's libraries are large, and pi needs none of them.
    const start = settings.agent === "pi" ? startPi : (await import("./acp/driver.ts")).startAcp;
    signal.throwIfAborted();
    const session = await start({
      ...options,
      settings: access.settings,
      listener: { ...listener, spent: access.agentSpent, settled },
    });
    return {
      ...session,
      exited: session.exited.finally(access.close),
      close: (graceMs) => session.close(graceMs).finally(access.close),
    };
  } catch (error) {
    await access.close();
    throw error;
  }
}
