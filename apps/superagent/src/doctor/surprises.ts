/** Settings that work, but not as their writer may expect. Most meant something else in pi-superagent. */
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Configuration } from "../settings/load.ts";

const CHECKS_OUT = /\b(git( -\S+ \S+)* (clone|init|worktree add)|gh repo clone)\b/;

export function surprisesIn({ settings, env }: Configuration): string[] {
  const { PREPARE = "", BLOCKED = [], ALLOWED = [], SKILLS = [], AGENT, WORKERS } = settings;
  const home = env.HOME ?? homedir();
  const piFolder = env.PI_CODING_AGENT_DIR ?? join(home, ".pi/agent");
  const patterns = ALLOWED.filter((login) => login.includes("*"));
  const mcpFile = join(piFolder, "mcp.json");
  const skillFolders = [join(piFolder, "skills"), join(home, ".agents/skills")].filter(existsSync);
  const takesSkills = AGENT === "pi" && !WORKERS.startsWith("provider:");
  return [
    CHECKS_OUT.test(PREPARE) &&
      "PREPARE makes a checkout, but it runs in a clone that is already on the ticket's branch. If that command was to fetch this repository, remove it.",
    BLOCKED.some((command) => /^(gh( pr( create)?)?|git push)$/.test(command)) &&
      "BLOCKED does not turn pushes or pull requests off: the router makes them, not the agent.",
    patterns.length > 0 &&
      `ALLOWED has ${patterns.join(", ")}: whoever registers a login that fits is heard, even without write access.`,
    AGENT === "pi" && existsSync(mcpFile) && `Workers do not get the MCP servers in ${mcpFile}.`,
    takesSkills &&
      SKILLS.length === 0 &&
      skillFolders.length > 0 &&
      `Workers get the skills in ${skillFolders.join(" and ")} only if SKILLS names them.`,
    !takesSkills && SKILLS.length > 0 && "These workers do not get SKILLS: only pi on this machine does.",
  ].filter((note) => note !== false);
}
