import type { Socket } from "node:net";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { type AgentTool, callTool, describeTools } from "../tools.ts";

/** Speaks MCP on one connection. */
export function serveTools(socket: Socket, tools: AgentTool[]): Promise<void> {
  const server = new Server({ name: "superagent", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: describeTools(tools) }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
    const { text, failed = false, endsRun } = await callTool(tools, params.name, params.arguments);
    // An MCP tool cannot end a turn.
    return { isError: failed, content: [{ type: "text", text: endsRun ? `${text} End your turn now.` : text }] };
  });
  return server.connect(new StdioServerTransport(socket, socket));
}
