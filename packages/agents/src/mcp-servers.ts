/** The operator's own MCP servers. Only those that a setting names reach an agent (S-87). */
import { existsSync } from "node:fs";
import { describeIssues, SetupError } from "@superagent/engine";
import * as z from "zod";
import { readSettingsFile } from "./operator-files.ts";

const values = z.record(z.string(), z.string()).default({});

/** As pi, Claude Code and most editors write one. */
export const mcpServerSchema = z.union([
  z.object({ command: z.string(), args: z.array(z.string()).default([]), env: values }),
  z.object({ url: z.url({ protocol: /^https?$/ }), headers: values }),
]);
export type McpServer = z.infer<typeof mcpServerSchema>;

export interface McpChoice {
  /** A JSON file with `mcpServers`. */
  file: string;
  names: string[];
}

/** Fills in `${NAME}`, `${NAME:-default}` and `~/` from the operator's environment, which the agent does not have. */
function expand(text: string, env: Record<string, string | undefined>, fail: (problem: string) => never): string {
  if (text.startsWith("!")) fail("runs a command for a value");
  return text
    .replace(/^~(?=\/)/, () => env.HOME ?? "~")
    .replace(
      /\$\{(\w+)(?::-([^}]*))?\}/g,
      (_, name: string, fallback?: string) => env[name] || (fallback ?? fail(`needs ${name}, which is not set`)),
    );
}

export function findMcpServers(
  { file, names }: McpChoice,
  env: Record<string, string | undefined>,
): Record<string, McpServer> {
  if (names.length === 0) return {};
  if (!existsSync(file))
    throw new SetupError(`MCP_SERVERS is set, but ${file} does not exist.`, "Name their file in MCP_FILE.");
  const defined: Record<string, unknown> = Object(readSettingsFile(file).mcpServers);
  const servers = names.map((name) => {
    const fail = (problem: string): never => {
      throw new SetupError(`The MCP server "${name}" ${problem}.`, `Mend ${file}, or take it out of MCP_SERVERS.`);
    };
    if (name === "superagent" || !/^[\w-]+$/.test(name)) fail("needs another name");
    if (!Object.hasOwn(defined, name)) fail(`is not among ${Object.keys(defined).join(", ") || "its mcpServers"}`);
    const expanded = JSON.parse(JSON.stringify(defined[name]), (_, value) =>
      typeof value === "string" ? expand(value, env, fail) : value,
    );
    const { data, error } = mcpServerSchema.safeParse(expanded);
    return [name, data ?? fail(`needs a command or a url (${describeIssues(error)})`)];
  });
  return Object.fromEntries(servers);
}

/** What a server is given, by name. A header's scheme, such as `Bearer`, is left off. */
export function mcpValues(server: McpServer): [name: string, value: string][] {
  return Object.entries("url" in server ? server.headers : server.env).map(([name, value]) => [
    name,
    value.replace(/^(Bearer|Basic) /i, ""),
  ]);
}

/** An entry for ACP's `mcpServers`. Codex gives a server none of its own environment, so `inherited` brings the proxy. */
export function acpEntry(name: string, server: McpServer, inherited: Record<string, string>): object {
  const list = (record: Record<string, string>) => Object.entries(record).map(([name, value]) => ({ name, value }));
  return "url" in server
    ? { type: "http", name, url: server.url, headers: list(server.headers) }
    : { name, ...server, env: list({ ...inherited, ...server.env }) };
}
