/** Tools that we give an agent: through the extension for pi, and over MCP for the others. */
import * as z from "zod";

export interface ToolResult {
  text: string;
  failed?: boolean;
  /** The agent should do nothing more in this run. */
  endsRun?: boolean;
}

export interface AgentTool {
  name: string;
  description: string;
  inputSchema: { type: "object" };
  call(input: unknown): ToolResult | Promise<ToolResult>;
}

/** Arguments that fail the schema go back to the agent, with what is wrong. */
export function defineTool<Input>(
  name: string,
  description: string,
  schema: z.ZodType<Input>,
  call: (input: Input) => ToolResult | Promise<ToolResult>,
): AgentTool {
  return {
    name,
    description,
    inputSchema: z.toJSONSchema(schema, { target: "draft-7" }) as { type: "object" },
    call(input) {
      const parsed = schema.safeParse(input);
      return parsed.success ? call(parsed.data) : { text: z.prettifyError(parsed.error), failed: true };
    },
  };
}

export function describeTools(tools: AgentTool[]): Omit<AgentTool, "call">[] {
  return tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
}

export async function callTool(tools: AgentTool[], name: string, input: unknown): Promise<ToolResult> {
  return tools.find((tool) => tool.name === name)?.call(input) ?? { text: `There is no tool ${name}.`, failed: true };
}
