/** Where the operator's own instructions and MCP servers come from. */
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { messageOf, SetupError } from "@superagent/engine";
import type { Configuration } from "./load.ts";

const LONGEST_INSTRUCTIONS = 50_000;

export function piFolder({ env }: Configuration): string {
  return env.PI_CODING_AGENT_DIR ?? join(env.HOME ?? homedir(), ".pi/agent");
}

export function mcpFile(configuration: Configuration): string {
  return configuration.settings.MCP_FILE ?? join(piFolder(configuration), "mcp.json");
}

export function readInstructions(file: string | undefined): string | undefined {
  if (!file) return undefined;
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file)).trim();
    if (text.length > LONGEST_INSTRUCTIONS) throw new Error(`it has more than ${LONGEST_INSTRUCTIONS} characters`);
    return text;
  } catch (error) {
    throw new SetupError(
      `INSTRUCTIONS_FILE cannot be used (${messageOf(error)}).`,
      "Name a text file, saved as UTF-8.",
    );
  }
}
