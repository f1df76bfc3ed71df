import type { Socket } from "node:net";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { reportTool } from "../run-tracker.ts";

/** Speaks MCP on one connection. */
export function serveReportTool(socket: Socket, reported: (input: unknown) => string | null): Promise<void> {
  const server = new Server({ name: "superagent", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [reportTool] }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    const problem = reported(params.arguments);
    return {
      isError: problem !== null,
      content: [{ type: "text", text: problem ?? "Reported. End your turn now." }],
    };
  });
  return server.connect(new StdioServerTransport(socket, socket));
}
