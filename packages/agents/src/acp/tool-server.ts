import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import type { AgentTool } from "../tools.ts";

/** The agent spawns this as its MCP server. It only joins its stdio to the real one, outside the sandbox. */
const BRIDGE =
  'const s = require("net").connect(process.argv[1]); process.stdin.pipe(s).pipe(process.stdout); s.on("close", () => process.exit())';

export interface ToolServer {
  /** Holds the socket, and must be within the agent's reach. */
  directory: string;
  /** An entry for ACP's `mcpServers`. */
  entry: object;
  close(): void;
}

/** Offers our tools over MCP. */
export async function startToolServer(tools: AgentTool[]): Promise<ToolServer> {
  // A socket's path holds about a hundred bytes, which a state directory's may use up.
  const directory = realpathSync(mkdtempSync("/tmp/superagent-"));
  const path = join(directory, "report");
  const listener = createServer((socket) => {
    socket.on("error", () => {});
    // The library is large, and the agent's start does not wait for it.
    import("./mcp.ts").then(({ serveTools }) => serveTools(socket, tools)).catch(() => socket.destroy());
  });
  await once(listener.listen(path), "listening");
  return {
    directory,
    entry: { name: "superagent", command: process.execPath, args: ["-e", BRIDGE, path], env: [] },
    close() {
      listener.close();
      rmSync(directory, { recursive: true, force: true });
    },
  };
}
