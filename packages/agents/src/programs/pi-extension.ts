/** Runs inside pi, in a tab or headless alike. Tasks reach pi through here, and are never typed. */
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { blockedIn, mayWrite } from "../pi/guards.ts";
import { type PiMessage, textOf, usageOf } from "../pi/messages.ts";
import type { ExtensionSettings, FromExtension, ToExtension } from "../pi/protocol.ts";
import type { ToolResult } from "../tools.ts";

interface Context {
  cwd: string;
  model?: object;
  modelRegistry: { hasConfiguredAuth(model: object): boolean };
  sessionManager: { getEntries(): { type: string; message?: PiMessage }[] };
  ui: { notify(text: string, level: "warning"): void; setEditorText(text: string): void };
  abort(): void;
}

/** As the model sent them, so they may be anything. */
type ToolArguments = Record<string, unknown>;

function describeCall(tool: string, args: ToolArguments = {}): string {
  const subject = args?.command ?? args?.path;
  return `${tool} ${typeof subject === "string" ? subject : JSON.stringify(args)}`;
}

/** pi makes a patch for `edit`, but none for `write`. This one shows all that was written as added. */
function patchOfWrite(content: string): string {
  const lines = content.replace(/\n$/, "").split("\n");
  return `@@ -0,0 +1,${lines.length} @@\n${lines.map((line) => `+${line}\n`).join("")}`;
}

interface Events {
  session_start: object;
  agent_start: object;
  input: { text: string; source: string };
  message_end: { message: PiMessage };
  tool_call: { toolName: string; input: { path?: string; command?: string } };
  tool_execution_start: { toolCallId: string; toolName: string; args?: ToolArguments };
  tool_execution_end: {
    toolCallId: string;
    isError: boolean;
    result: Pick<PiMessage, "content"> & { details?: { patch?: string } };
  };
  tool_result: { content: object[] };
  turn_end: { message: PiMessage; entries: object[] };
  agent_settled: { aborted: boolean };
}

interface Pi {
  on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], context: Context) => unknown): void;
  registerTool(tool: object): void;
  registerMcpServer(name: string, config: object): void;
  sendUserMessage(text: string, options: { deliverAs: "steer" }): void;
}

type Prompt = Extract<ToExtension, { type: "prompt" }>;

/** pi loads its extensions afresh when a person starts a new session in the tab. This outlasts that. */
interface Shared {
  socket: Socket;
  onMessage(message: ToExtension): void;
  starts: number;
}

const START_LIMIT_MS = 120_000;

/** Resolves at the first message, which says that the workspace is filled. */
function connect(): Promise<Shared> {
  return new Promise((resolve) => {
    const shared: Shared = { socket: new Socket({ fd: 3 }), onMessage: () => resolve(shared), starts: 0 };
    createInterface({ input: shared.socket })
      .on("line", (line) => shared.onMessage(JSON.parse(line)))
      .on("error", () => {});
    shared.socket.on("close", () => process.kill(process.pid, "SIGTERM"));
  });
}

/** pi waits for this before it reads the repository's instructions. */
export default async function superagent(pi: Pi): Promise<void> {
  const settings: ExtensionSettings = JSON.parse(process.env.SUPERAGENT_EXTENSION ?? "");
  const global = globalThis as { superagent?: Shared };
  global.superagent ??= await connect();
  const shared = global.superagent;
  const send = (message: FromExtension) => shared.socket.write(`${JSON.stringify(message)}\n`);
  const calls = new Map<string, (result: ToolResult) => void>();
  let running = false;
  let opening: Prompt | null = null;
  let held: Prompt[] = [];
  const notes: string[] = [];
  let error: string | undefined;
  let startTimer: NodeJS.Timeout | undefined;
  // A repository with a `.pi/hooks` or `.pi/tools` folder makes pi wait for a key, and nobody is there to press one.
  const anyKey = setInterval(() => process.stdin.isTTY && process.stdin.emit("data", ""), 1000).unref();

  function settle(aborted: boolean): void {
    clearTimeout(startTimer);
    send({ type: "settled", starts: shared.starts, aborted, error });
    running = false;
    held = [];
    error = undefined;
  }

  function onPrompt(prompt: Prompt, { model, modelRegistry }: Context): void {
    if (prompt.starts) shared.starts++;
    if (running) held.push(prompt);
    else if (!prompt.starts) return;
    else if (!model || !modelRegistry.hasConfiguredAuth(model)) {
      error = "No API key or login was found for a model.";
      settle(false);
    } else {
      running = true;
      opening = prompt;
      // pi tells an extension nothing when it refuses a prompt.
      startTimer = setTimeout(() => {
        error = "pi did not take up its prompt.";
        settle(false);
      }, START_LIMIT_MS);
      pi.sendUserMessage(prompt.text, { deliverAs: "steer" });
    }
  }

  pi.on("session_start", (_, context) => {
    clearInterval(anyKey);
    shared.onMessage = (message) => {
      switch (message.type) {
        case "prompt":
          onPrompt(message, context);
          break;
        case "note":
          notes.push(message.text);
          break;
        case "result":
          calls.get(message.call)?.(message);
          break;
        case "resize":
          process.kill(process.pid, "SIGWINCH");
          break;
        case "interrupt":
          context.abort();
          break;
        case "close":
          process.kill(process.pid, "SIGTERM");
      }
    };
    send({
      type: "ready",
      continued: context.sessionManager.getEntries().some(({ message }) => message?.role === "user"),
    });
  });

  pi.on("input", ({ text, source }, { ui }) => {
    if (source !== "interactive") return undefined;
    if (shared.starts > 0) return void send({ type: "transcript", role: "person", text });
    // There may never be a ticket, to count this run's cost and keep its work (S-100).
    ui.notify("Not sent: the agent has no task yet. Send it again once the request is taken on.", "warning");
    ui.setEditorText(text);
    return { action: "handled" };
  });

  pi.on("agent_start", () => {
    clearTimeout(startTimer);
    if (!running) send({ type: "resumed" });
    running = true;
  });

  pi.on("message_end", ({ message }) => {
    if (message.role === "user" && opening && textOf(message) === opening.text) {
      send({ type: "had", seq: opening.seq });
      opening = null;
    } else if (message.role === "assistant") {
      error = message.stopReason === "error" ? (message.errorMessage ?? "The model failed.") : undefined;
      if (textOf(message)) send({ type: "transcript", role: "agent", text: textOf(message) });
      send({ type: "spent", ...usageOf(message) });
    }
  });

  // Follow-ups wait here rather than in pi's queue, where an interruption would leave them to arrive twice.
  pi.on("turn_end", ({ message, entries }) => {
    if (held.length === 0 || opening || message.stopReason === "aborted" || message.stopReason === "error")
      return undefined;
    const prompts = held.splice(0);
    for (const { seq } of prompts) send({ type: "had", seq });
    const added = prompts.map(({ text }) => ({
      type: "custom_message",
      customType: "superagent",
      content: text,
      display: true,
    }));
    return { continue: true, entries: [...entries, ...added] };
  });

  pi.on("agent_settled", ({ aborted }) => settle(aborted));

  pi.on("tool_call", ({ toolName, input }, { cwd }) => {
    const blocked = blockedIn(input.command ?? "", settings.blocked);
    if (blocked) return { block: true, reason: `${blocked} is blocked here.` };
    const isOutside =
      (toolName === "write" || toolName === "edit") && !mayWrite(input.path ?? "", cwd, [cwd, ...settings.writable]);
    return isOutside ? { block: true, reason: "You may write only inside your workspace." } : undefined;
  });

  // Unlike `tool_call` and `tool_result`, these two also come for a call that is refused or invalid.
  const writes = new Map<string, string>();
  pi.on("tool_execution_start", ({ toolCallId: call, toolName, args }) => {
    if (toolName === "write" && typeof args?.content === "string") writes.set(call, patchOfWrite(args.content));
    send({ type: "transcript", role: "tool", call, text: describeCall(toolName, args) });
  });
  pi.on("tool_execution_end", ({ toolCallId: call, isError: failed, result }) => {
    const diff = failed ? undefined : (result.details?.patch ?? writes.get(call));
    writes.delete(call);
    send({ type: "transcript", role: "result", call, text: textOf(result), failed, diff });
  });

  pi.on("tool_result", ({ content }) =>
    notes.length > 0 ? { content: [...content, { type: "text", text: `\n${notes.splice(0).join("\n")}` }] } : undefined,
  );

  for (const [name, server] of Object.entries(settings.mcpServers))
    pi.registerMcpServer(name, { ...server, exposure: "direct" });

  for (const { name, description, inputSchema: parameters } of settings.tools) {
    pi.registerTool({
      name,
      label: name,
      description,
      parameters,
      async execute(call: string, input: unknown, signal?: AbortSignal) {
        const { text, failed, endsRun } = await new Promise<ToolResult>((resolve) => {
          calls.set(call, resolve);
          signal?.addEventListener("abort", () => resolve({ text: "Interrupted.", failed: true }), { once: true });
          send({ type: "call", call, name, input });
        }).finally(() => calls.delete(call));
        if (failed) throw new Error(text);
        return { content: [{ type: "text", text }], details: {}, terminate: endsRun };
      },
    });
  }
}
