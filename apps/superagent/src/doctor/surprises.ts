/** Settings that work, but not as their writer may expect. Most meant something else in pi-superagent. */
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Configuration } from "../settings/load.ts";

const CHECKS_OUT = /\b(git( -\S+ \S+)* (clone|init|worktree add)|gh repo clone)\b/;

export function surprisesIn({ settings, env }: Configuration): string[] {
  const { PREPARE = "", BLOCKED = [], ALLOWED = [], AGENT } = settings;
  const piFolder = env.PI_CODING_AGENT_DIR ?? join(env.HOME ?? homedir(), ".pi/agent");
  const patterns = ALLOWED.filter((login) => login.includes("*"));
  const mcpFile = join(piFolder, "mcp.json");
  return [
    CHECKS_OUT.test(PREPARE) &&
      "PREPARE makes a checkout, but it runs in a clone that is already on the ticket's branch. If that command was to fetch this repository, remove it.",
    BLOCKED.some((command) => /^(gh( pr( create)?)?|git push)$/.test(command)) &&
      "BLOCKED does not turn pushes or pull requests off: the router makes them, not the agent.",
    patterns.length > 0 &&
      `ALLOWED has ${patterns.join(", ")}: whoever registers a login that fits is heard, even without write access.`,
    AGENT === "pi" && existsSync(mcpFile) && `Workers do not get the MCP servers in ${mcpFile}.`,
  ].filter((note) => note !== false);
}
