import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Duplex } from "node:stream";
import { SetupError, type Usage } from "@superagent/engine";
import type { AgentOptions, AgentSession, AgentSettings, Site } from "../agent.ts";
import { agentArgv, blockedCommands } from "../confine.ts";
import { launchAgent } from "../launch-agent.ts";
import { piExtensionFile } from "../programs.ts";
import { RunTracker } from "../run-tracker.ts";
import { callTool, describeTools } from "../tools.ts";
import { NO_PLUGINS } from "./flags.ts";
import { type PiMessage, textOf, usageOf } from "./messages.ts";
import { type ExtensionSettings, type FromExtension, fromExtension, type ToExtension } from "./protocol.ts";

function piArgv(settings: AgentSettings, ...args: string[]): string[] {
  return [...agentArgv(settings), ...NO_PLUGINS, ...(settings.model ? ["--model", settings.model] : []), ...args];
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}

export async function startPi(options: AgentOptions): Promise<AgentSession> {
  const { settings, site, filled, interactive, listener, signal } = options;
  const sessions = join(site.directory, "sessions");
  mkdirSync(sessions, { recursive: true });
  // pi imports an .mjs file as it is, without starting its compiler.
  const extension = join(site.directory, "superagent.mjs");
  if (!existsSync(piExtensionFile)) {
    throw new SetupError(
      "pi's extension is missing.",
      "If you bundle your program, leave @superagent/agents out of the bundle.",
    );
  }
  copyFileSync(piExtensionFile, extension);
  const session = ["--session-id", "ticket", "--session-dir", sessions, "-e", extension];
  const { skills = [], mcpServers = {} } = settings;
  // Its MCP support is one of its extensions, so it is off unless it is named.
  const withMcp = (flag: string) =>
    flag === "--no-mcp" && Object.keys(mcpServers).length > 0 ? ["-e", "builtin:mcp"] : flag;
  const skillFlags = skills.flatMap((path) => ["--skill", path]);
  const argv = piArgv(settings, ...(interactive ? [] : ["--mode", "rpc"]), ...session, ...skillFlags).flatMap(withMcp);
  const writable = settings.sandbox ? ["/tmp", ...settings.sandbox.write] : [];
  const tracker = new RunTracker(listener);
  const tools = [tracker.reportTool, ...(options.tools ?? [])];
  const extensionSettings: ExtensionSettings = {
    tools: describeTools(tools),
    mcpServers,
    writable,
    blocked: blockedCommands(settings).map(({ command }) => command),
  };
  const { child, exited, end } = await launchAgent(settings, site, argv, {
    // Headless, pi lives only as long as its stdin is held open.
    stdio: interactive ? ["inherit", "inherit", "pipe", "pipe"] : ["pipe", "ignore", "pipe", "pipe"],
    env: { SUPERAGENT_EXTENSION: JSON.stringify(extensionSettings) },
    read: [extension, ...skills],
    write: [sessions],
    onNote: (text) => send({ type: "note", text }),
  });
  const channel = child.stdio[3] as Duplex;
  const send = (message: ToExtension) => void channel.write(`${JSON.stringify(message)}\n`);
  let starts = 0;
  // The sandbox keeps the terminal's signals out.
  if (interactive) process.stdout.on("resize", () => send({ type: "resize" }));
  const kill = () => void end(0);
  signal.addEventListener("abort", kill);
  if (signal.aborted) kill();
  Promise.resolve(filled).then(() => send({ type: "filled" }), kill);

  return new Promise((resolve, reject) => {
    const exitReason = exited.then(({ reason }) => `pi ${reason.replace(/^Warning: .*session.*$/im, "")}`.trim());
    exitReason.then((reason) => reject(new Error(reason)));
    const ready = (continued: boolean): void => {
      signal.removeEventListener("abort", kill);
      resolve({
        continued,
        run(prompt) {
          starts++;
          send({ type: "prompt", ...prompt, starts: true });
        },
        steer: (prompt) => send({ type: "prompt", ...prompt, starts: false }),
        interrupt: () => send({ type: "interrupt" }),
        close(graceMs) {
          send({ type: "close" });
          return end(graceMs);
        },
        exited: exitReason,
      });
    };
    const onMessage = (message: FromExtension): void => {
      switch (message.type) {
        case "ready":
          ready(message.continued);
          break;
        case "resumed":
          listener.resumed();
          break;
        case "had":
          tracker.had(message.seq);
          break;
        case "spent":
          listener.spent({ cost: message.cost, tokens: message.tokens });
          break;
        case "transcript":
          listener.transcript({ ...message, at: Date.now() });
          break;
        case "call":
          void callTool(tools, message.name, message.input).then((result) =>
            send({ type: "result", call: message.call, ...result }),
          );
          break;
        case "settled":
          // A person's run that ended just as ours was sent is not the end of ours.
          if (message.starts === starts) tracker.settled(message);
      }
    };
    const lines = createInterface({ input: channel }).on("error", () => {});
    lines.on("line", (line) => {
      const { data: message } = fromExtension.safeParse(parseLine(line));
      if (message) onMessage(message);
    });
  });
}

export interface Question {
  system: string;
  prompt: string;
  thinking: string;
}

export type Reply = { usage?: Usage } & ({ text: string } | { error: string });

/** One question to the model, with no tools, context files or saved conversation. */
export async function askPi(
  settings: AgentSettings,
  site: Site,
  question: Question,
  signal: AbortSignal,
): Promise<Reply> {
  const oneShot = ["--print", "--mode", "json", "--no-session", "--no-tools", "--no-context-files", "--no-themes"];
  // With no --append-system-prompt, pi would look for one in its settings folder, where agents can write.
  const prompts = [
    "--system-prompt",
    question.system,
    "--append-system-prompt",
    "Be brief.",
    "--thinking",
    question.thinking,
  ];
  const argv = piArgv(settings, ...oneShot, ...prompts);
  const { child, exited, end } = await launchAgent(settings, site, argv, { stdio: ["pipe", "pipe", "pipe"], signal });
  child.stdin?.end(question.prompt);
  let last: PiMessage | undefined;
  for await (const line of createInterface({ input: child.stdout as Duplex })) {
    const event = parseLine(line) as { type?: string; message?: PiMessage } | null;
    if (event?.type === "message_end" && event.message?.role === "assistant") last = event.message;
    if (last?.stopReason === "stop") break;
  }
  if (last?.stopReason === "stop") {
    // The answer is whole, so nobody need wait while pi winds down.
    child.stdout?.resume();
    void end(5000);
    return { text: textOf(last), usage: usageOf(last) };
  }
  const { reason } = await exited;
  return last
    ? { error: last.errorMessage ?? `The model stopped early (${last.stopReason}).`, usage: usageOf(last) }
    : { error: `pi ${reason}` };
}
