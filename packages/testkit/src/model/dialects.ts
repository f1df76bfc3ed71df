/** Four model APIs, as far as agents need them: each reads a request, and streams one reply. */
import type { ModelRequest } from "./script.ts";

type Role = ModelRequest["messages"][number]["role"];
/** Text, or one tool call. */
export type Said = { text: string } | { name: string; input: object; namespace?: string };

interface Piece {
  type?: string;
  role?: string;
  name?: string;
  text?: string;
  content?: Content;
  output?: Content;
  parts?: Piece[];
  tools?: Piece[];
  function?: Piece;
  functionDeclarations?: Piece[];
  functionResponse?: object;
}
type Content = string | Piece[] | null | undefined;

export interface Body {
  system?: Content;
  instructions?: string;
  systemInstruction?: Piece;
  messages?: Piece[];
  input?: Piece[];
  contents?: Piece[];
  tools?: Piece[];
}

export interface Dialect {
  path: RegExp;
  read(body: Body): ModelRequest;
  shell(command: string, tools: string[]): Said;
  /** One of our own tools, or of that MCP server. */
  call(name: string, input: object, server?: string): Said;
  events(said: Said, id: string): object[];
}

export const USAGE = { input: 1000, output: 100 };

function textOf(content: Content): string {
  return typeof content === "string"
    ? content
    : (content ?? []).map((part) => part.text ?? textOf(part.content)).join("\n");
}

function request(
  system: string,
  all: { role: string | undefined; text: string }[],
  tools: (string | undefined)[],
): ModelRequest {
  const isSystem = ({ role }: { role?: string }) => role === "system" || role === "developer";
  return {
    system: [system, ...all.filter(isSystem).map(({ text }) => text)].join("\n"),
    messages: all.filter((message) => !isSystem(message)).map(({ role, text }) => ({ role: role as Role, text })),
    tools: tools.filter((name) => name !== undefined),
  };
}

const completions: Dialect = {
  path: /\/chat\/completions$/,
  read: ({ messages = [], tools = [] }) =>
    request(
      "",
      messages.map(({ role, content }) => ({ role, text: textOf(content) })),
      tools.map((tool) => tool.function?.name),
    ),
  shell: (command) => ({ name: "bash", input: { command } }),
  call: (name, input, server) => ({ name: server ? `mcp__${server}__${name}` : name, input }),
  events(said, id) {
    const delta =
      "text" in said
        ? { content: said.text }
        : {
            tool_calls: [
              { index: 0, id, type: "function", function: { name: said.name, arguments: JSON.stringify(said.input) } },
            ],
          };
    const usage = {
      prompt_tokens: USAGE.input,
      completion_tokens: USAGE.output,
      total_tokens: USAGE.input + USAGE.output,
    };
    return [
      { id, choices: [{ index: 0, delta: { role: "assistant", ...delta } }] },
      { id, usage, choices: [{ index: 0, delta: {}, finish_reason: "text" in said ? "stop" : "tool_calls" }] },
    ];
  },
};

const responses: Dialect = {
  path: /\/responses$/,
  read({ instructions = "", input = [], tools = [] }) {
    const roles: Record<string, Role> = { function_call: "assistant", function_call_output: "tool" };
    const all = input.map((item) => ({
      role: item.role ?? roles[item.type ?? ""] ?? "system",
      text: textOf(item.content ?? item.output),
    }));
    return request(
      instructions,
      all,
      // For its newer models, pi declares the tools in the conversation.
      [...tools, ...input.flatMap((item) => item.tools ?? [])]
        .flatMap((tool) => tool.tools ?? tool)
        .map(({ name }) => name),
    );
  },
  shell: (command, tools) =>
    tools.includes("exec_command")
      ? { name: "exec_command", input: { cmd: command, yield_time_ms: 30_000 } }
      : { name: "shell_command", input: { command } },
  call: (name, input, server = "superagent") => ({ name, namespace: `mcp__${server}`, input }),
  events(said, id) {
    const usage = { input_tokens: USAGE.input, output_tokens: USAGE.output, total_tokens: USAGE.input + USAGE.output };
    const item =
      "text" in said
        ? { type: "message", id, role: "assistant", content: [{ type: "output_text", text: said.text }] }
        : {
            type: "function_call",
            call_id: id,
            name: said.name,
            namespace: said.namespace,
            arguments: JSON.stringify(said.input),
          };
    const streamed =
      "text" in said
        ? [
            { type: "response.output_item.added", item: { ...item, content: [] } },
            { type: "response.output_text.delta", delta: said.text },
          ]
        : [];
    return [
      { type: "response.created", response: { id } },
      ...streamed,
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id, usage } },
    ];
  },
};

const anthropic: Dialect = {
  path: /\/v1\/messages$/,
  read({ system, messages = [], tools = [] }) {
    const all = messages.flatMap(({ role, content }) =>
      role === "user" && Array.isArray(content)
        ? content.map((part) => ({ role: part.type === "tool_result" ? "tool" : role, text: textOf([part]) }))
        : { role, text: textOf(content) },
    );
    return request(
      textOf(system),
      all,
      tools.map(({ name }) => name),
    );
  },
  shell: (command) => ({ name: "Bash", input: { command } }),
  call: (name, input, server = "superagent") => ({ name: `mcp__${server}__${name}`, input }),
  events(said, id) {
    const [block, delta] =
      "text" in said
        ? [
            { type: "text", text: "" },
            { type: "text_delta", text: said.text },
          ]
        : [
            { type: "tool_use", id, name: said.name, input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify(said.input) },
          ];
    return [
      {
        type: "message_start",
        message: {
          id,
          type: "message",
          role: "assistant",
          model: "claude-sonnet-4-5",
          content: [],
          usage: { input_tokens: USAGE.input, output_tokens: 0 },
        },
      },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      {
        type: "message_delta",
        delta: { stop_reason: "text" in said ? "end_turn" : "tool_use" },
        usage: { output_tokens: USAGE.output },
      },
      { type: "message_stop" },
    ];
  },
};

const gemini: Dialect = {
  path: /:streamGenerateContent$/,
  read({ systemInstruction, contents = [], tools = [] }) {
    const all = contents.flatMap(({ role, parts = [] }) =>
      role === "model"
        ? { role: "assistant", text: textOf(parts) }
        : parts.map((part) =>
            part.functionResponse
              ? { role: "tool", text: JSON.stringify(part.functionResponse) }
              : { role, text: textOf([part]) },
          ),
    );
    return request(
      textOf(systemInstruction?.parts),
      all,
      tools.flatMap((tool) => tool.functionDeclarations ?? []).map(({ name }) => name),
    );
  },
  shell: (command) => ({ name: "run_shell_command", input: { command } }),
  call: (name, input, server = "superagent") => ({ name: `mcp_${server}_${name}`, input }),
  events(said) {
    const part = "text" in said ? said : { functionCall: { name: said.name, args: said.input } };
    const usageMetadata = {
      promptTokenCount: USAGE.input,
      candidatesTokenCount: USAGE.output,
      totalTokenCount: USAGE.input + USAGE.output,
    };
    return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }], usageMetadata }];
  },
};

export const dialects = [completions, responses, anthropic, gemini];
