/** What the driver and our extension inside pi say to each other: JSON lines on descriptor 3. */
import * as z from "zod";
import type { McpServer } from "../mcp-servers.ts";
import type { AgentTool, ToolResult } from "../tools.ts";

export type ToExtension =
  /** `starts` begins a run if none is under way. */
  | { type: "prompt"; seq: number; text: string; starts: boolean }
  /** For the model to read with the next tool result. */
  | { type: "note"; text: string }
  | ({ type: "result"; call: string } & ToolResult)
  | { type: "filled" | "interrupt" | "resize" | "close" };

export interface ExtensionSettings {
  tools: Omit<AgentTool, "call">[];
  mcpServers: Record<string, McpServer>;
  /** Where the `write` and `edit` tools may go. */
  writable: string[];
  blocked: string[];
}

export const fromExtension = z.discriminatedUnion("type", [
  z.object({ type: z.literal("ready"), continued: z.boolean() }),
  z.object({ type: z.literal("resumed") }),
  z.object({ type: z.literal("had"), seq: z.number().int() }),
  z.object({ type: z.literal("spent"), cost: z.number().nonnegative().nullable(), tokens: z.number().nonnegative() }),
  z.object({
    type: z.literal("transcript"),
    role: z.enum(["person", "agent", "tool", "result"]),
    text: z.string(),
    call: z.string().optional(),
    failed: z.boolean().optional(),
    diff: z.string().optional(),
  }),
  z.object({ type: z.literal("call"), call: z.string(), name: z.string(), input: z.unknown() }),
  /** `starts` counts the starting prompts that the extension had received by then. */
  z.object({ type: z.literal("settled"), starts: z.number(), aborted: z.boolean(), error: z.string().optional() }),
]);
export type FromExtension = z.infer<typeof fromExtension>;
