export interface ModelRequest {
  system: string;
  messages: { role: "user" | "assistant" | "tool"; text: string }[];
  /** The names of the tools on offer. */
  tools: string[];
}

export type ModelReply =
  | { text: string }
  | { bash: string }
  | { report: object }
  /** Another of our own tools, or one of the MCP server `server`, under whatever name the agent gives it. */
  | { call: string; server?: string; input: object }
  | { tool: string; input: object }
  /** An HTTP failure. */
  | { status: number; error: string };

export type Script = (request: ModelRequest) => ModelReply | Promise<ModelReply>;

type Step = ModelReply | Script;

export function isJudging({ system, messages }: ModelRequest): boolean {
  return [system, ...messages.map(({ text }) => text)].some((text) =>
    text.includes("You are the judge for superagent"),
  );
}

export function verdict(decision: "accept" | "ignore", reason: string): ModelReply {
  return { text: JSON.stringify({ decision, reason }) };
}

/**
 * A script from cues. A worker's newest prompt that fits a cue (the first that fits) sets its steps, one for each model
 * call since. The judge accepts, unless the newest event fits `ignore`.
 */
export function play(cues: [RegExp, ...Step[]][], ignore = /\bthanks\b|\bLGTM\b/i): Script {
  return (request) => {
    const { messages } = request;
    if (isJudging(request)) {
      const event =
        messages
          .map(({ text }) => text)
          .join("\n")
          .split("## The newest event")
          .at(-1) ?? "";
      return ignore.test(event) ? verdict("ignore", "It asks for nothing.") : verdict("accept", "It asks for work.");
    }
    const at = messages.findLastIndex(({ role, text }) => role === "user" && cues.some(([cue]) => cue.test(text)));
    const [, ...steps] = cues.find(([cue]) => cue.test(messages[at]?.text ?? "")) ?? [];
    const step = steps[messages.slice(at).filter(({ role }) => role === "assistant").length] ?? { text: "Done." };
    return typeof step === "function" ? step(request) : step;
  };
}
