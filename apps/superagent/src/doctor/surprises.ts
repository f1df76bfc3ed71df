/** Settings that work, but not as their writer may expect. Most meant something else in pi-superagent. */
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Configuration } from "../settings/load.ts";
import { mcpFile, piFolder } from "../settings/operator-tools.ts";

const CHECKS_OUT = /\b(git( -\S+ \S+)* (clone|init|worktree add)|gh repo clone)\b/;

export function surprisesIn(configuration: Configuration): string[] {
  const { settings, env } = configuration;
  const { PREPARE = "", BLOCKED = [], ALLOWED = [], SKILLS = [], MCP_SERVERS = [], AGENT, WORKERS } = settings;
  const home = env.HOME ?? homedir();
  const patterns = ALLOWED.filter((login) => login.includes("*"));
  const servers = mcpFile(configuration);
  const skillFolders = [join(piFolder(configuration), "skills"), join(home, ".agents/skills")].filter(existsSync);
  const takesSkills = !WORKERS.startsWith("provider:");
  return [
    CHECKS_OUT.test(PREPARE) &&
      "PREPARE makes a checkout, but it runs in a clone that is already on the ticket's branch. If that command was to fetch this repository, remove it.",
    BLOCKED.some((command) => /^(gh( pr( create)?)?|git push)$/.test(command)) &&
      "BLOCKED does not turn pushes or pull requests off: the router makes them, not the agent.",
    patterns.length > 0 &&
      `ALLOWED has ${patterns.join(", ")}: whoever registers a login that fits is heard, even without write access.`,
    AGENT === "pi" &&
      MCP_SERVERS.length === 0 &&
      existsSync(servers) &&
      `Workers get the MCP servers in ${servers} only if MCP_SERVERS names them.`,
    takesSkills &&
      SKILLS.length === 0 &&
      skillFolders.length > 0 &&
      `Workers get the skills in ${skillFolders.join(" and ")} only if SKILLS names them.`,
    !takesSkills && SKILLS.length > 0 && "These workers do not get SKILLS: only those on this machine do.",
  ].filter((note) => note !== false);
}
