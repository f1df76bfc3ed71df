/** Which requests are model calls, and which of those would have the provider reach the network for the agent. */

export type Api = "completions" | "responses" | "messages" | "gemini";
export type Json = Record<string, unknown>;

const PREFIX = String.raw`^(/v\d\w*)?(/deployments/[\w.-]+)?`;
const CALLS: { api: Api; path: RegExp; isFree?: true }[] = [
  { api: "completions", path: new RegExp(`${PREFIX}/chat/completions$`) },
  { api: "responses", path: new RegExp(`${PREFIX}/responses(/compact)?$`) },
  { api: "messages", path: new RegExp(`${PREFIX}/messages$`) },
  { api: "messages", path: new RegExp(`${PREFIX}/messages/count_tokens$`), isFree: true },
  { api: "gemini", path: new RegExp(`${PREFIX}/models/[\\w.-]+:(streamG|g)enerateContent$`) },
  { api: "gemini", path: new RegExp(`${PREFIX}/models/[\\w.-]+:countTokens$`), isFree: true },
];

/** Undefined for all else that a key opens, such as files, batches and the account. */
export function modelCallAt(path: string): { api: Api; isFree?: true } | undefined {
  return CALLS.find((call) => call.path.test(path));
}

export function asObject(value: unknown): Json {
  return typeof value === "object" && value !== null ? (value as Json) : {};
}

export function modelOf(path: string, body: Json): string {
  return /\/models\/([^:]+):/.exec(path)?.[1] ?? String(body.model ?? "");
}

/** Agents ask for a reply in a fixed format for their own small purposes, such as a title, and never for their work. */
export function isSideCall(body: Json): boolean {
  const formats = [body.response_format, asObject(body.text).format, asObject(body.output_config).format];
  const { responseSchema, responseJsonSchema } = asObject(body.generationConfig);
  return (
    formats.some((format) => asObject(format).type === "json_schema") || Boolean(responseSchema ?? responseJsonSchema)
  );
}

/** Tools that the agent itself runs. Providers keep adding ones that they run, so any other type counts as such. */
const LOCAL_TOOL =
  /^(function|custom|namespace|local_shell|apply_patch|tool_search\w*|(bash|text_editor|computer|memory)_\d+)$/;
const REMOTE_OPTIONS = [
  "mcp_servers",
  "container",
  "web_search_options",
  "search_parameters",
  "enable_search",
  "plugins",
];
const SEARCHING_MODEL = /:online\b|search|\bsonar\b|\bcompound\b/;
const URL_FIELD = /^(url|(image|file|video|audio|document)_url|file_?uri|file_data)$/i;

/** In JSON's text: a key and the start of its string, where no check in this file reads the rest of that string. */
export const UNCHECKED_TEXT =
  /"(?:text|content|output|arguments|description|instructions|thinking|signature|encrypted_content|data)":\s*"|"(?:url|image_url|file_data)":\s*"data:/y;

function remoteTool(api: Api, tools: unknown): string | undefined {
  for (const tool of [tools ?? []].flat().map(asObject)) {
    const found =
      api === "gemini"
        ? Object.keys(tool).find((key) => !/^function_?declarations$/i.test(key))
        : LOCAL_TOOL.test(String(tool.type ?? "custom"))
          ? remoteTool(api, tool.tools)
          : String(tool.type);
    if (found) return found;
  }
  return undefined;
}

/** The arguments and results of the agent's own tools are data, in which an address is only text. */
function isToolData(parent: Json, key: string): boolean {
  return ["args", "response", "arguments", "tools"].includes(key) || (key === "input" && parent.type === "tool_use");
}

/** Looks for an image or a file that is given by its address, and for tools that are declared mid-conversation. */
function remotePart(api: Api, value: unknown): string | undefined {
  const part = asObject(value);
  for (const [key, inner] of Object.entries(part)) {
    if (typeof inner === "string" && URL_FIELD.test(key) && /^\s*(?!data:)[a-z]+:/i.test(inner))
      return `a ${key} to fetch`;
    if (typeof inner !== "object") continue;
    // A citation names the page of an earlier search, and nothing is fetched for it.
    if (key === "annotations" || key === "citations") continue;
    const found = key === "tools" ? remoteTool(api, inner) : isToolData(part, key) ? undefined : remotePart(api, inner);
    if (found) return found;
  }
  return undefined;
}

/** Names what in a call would reach the network through the provider, if anything does. */
export function remoteAccessIn(api: Api, model: string, body: Json): string | undefined {
  if (SEARCHING_MODEL.test(model)) return `the model ${model}`;
  return (
    REMOTE_OPTIONS.find((name) => body[name] != null) ??
    remoteTool(api, body.tools) ??
    remotePart(api, [
      body.system,
      body.systemInstruction,
      body.system_instruction,
      body.prompt,
      body.messages,
      body.input,
      body.contents,
    ])
  );
}
