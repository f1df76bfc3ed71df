import { fileURLToPath } from "node:url";

export const scriptedAgentProgram = fileURLToPath(new URL("../dist/scripted-agent.js", import.meta.url));

/** The `AGENT` setting for an agent that does what the scripted model says, and needs nothing installed. */
export function scriptedAgent(modelUrl: string, startDelayMs = 0): string {
  const words = [process.execPath, scriptedAgentProgram, modelUrl, String(startDelayMs)];
  return `acp:${words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ")}`;
}
