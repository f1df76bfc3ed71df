/**
 * The smallest agent that speaks the Agent Client Protocol: it asks the scripted model what to do, and does it.
 * Usage: `node scripted-agent.js MODEL_URL [START_DELAY_MS]`. It uses no SDK, so that it starts at once.
 */
import { execFile, spawn } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import type { ModelReply, ModelRequest } from "../model/script.ts";

interface Params {
  sessionId?: string;
  mcpServers?: { command: string; args: string[] }[];
  prompt?: { text: string }[];
}

const [modelUrl, delay = "0"] = process.argv.slice(2);
let sessionId = "";
let messages: ModelRequest["messages"] = [];
let servers: Params["mcpServers"] = [];
let turn: { cancel: AbortController; steered: string[] } | null = null;

const file = () => join(process.env.HOME ?? "", `${sessionId}.json`);
const send = (message: object) => process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
const update = (update: object) => send({ method: "session/update", params: { sessionId, update } });
const textOf = ({ prompt = [] }: Params) => prompt.map(({ text }) => text).join("\n");

function remember(role: ModelRequest["messages"][number]["role"], text: string): void {
  messages.push({ role, text });
  if (servers?.length) writeFileSync(file(), JSON.stringify(messages));
}

function ask(signal: AbortSignal): Promise<ModelReply> {
  const body = JSON.stringify({ system: "", messages, tools: servers?.length ? ["bash", "ticket_report"] : [] });
  return new Promise((resolve, reject) => {
    request(`${modelUrl}/scripted`, { method: "POST", signal }, (reply) => resolve(json(reply) as Promise<ModelReply>))
      .on("error", reject)
      .end(body);
  });
}

async function callTool(name: string, input: object): Promise<string> {
  const { command = "", args = [] } = servers?.[0] ?? {};
  const server = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
  const call = (id: number, method: string, params: object) =>
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
  call(1, "initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "scripted", version: "1" },
  });
  for await (const line of createInterface({ input: server.stdout })) {
    const { id, result } = JSON.parse(line);
    if (id === 1) call(2, "tools/call", { name, arguments: input });
    else if (server.kill()) return result.content[0].text;
  }
  return "The report could not be delivered.";
}

function shell(command: string, signal: AbortSignal): Promise<string> {
  return new Promise((resolve) =>
    execFile("sh", ["-c", command], { signal }, (_, stdout, stderr) => resolve(stdout + stderr)),
  );
}

async function work({ cancel: { signal }, steered }: NonNullable<typeof turn>): Promise<object> {
  for (let calls = 1; ; calls++) {
    for (const text of steered.splice(0)) remember("user", text);
    const reply = await ask(signal).catch((error: unknown) => (signal.aborted ? null : Promise.reject(error)));
    if (!reply) return { stopReason: "cancelled" };
    if ("status" in reply) throw new Error(`${reply.status} ${reply.error}`);
    remember("assistant", JSON.stringify(reply));
    if ("text" in reply) {
      update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text: reply.text } });
      if (steered.length === 0) return { stopReason: "end_turn", usage: { totalTokens: calls * 1100 } };
      continue;
    }
    const toolCallId = String(messages.length);
    const name = "call" in reply ? reply.call : "ticket_report";
    update({ sessionUpdate: "tool_call", toolCallId, title: "bash" in reply ? reply.bash : name });
    const text =
      "bash" in reply
        ? await shell(reply.bash, signal)
        : await callTool(name, "report" in reply ? reply.report : reply.input);
    remember("tool", text);
    update({
      sessionUpdate: "tool_call_update",
      toolCallId,
      status: "completed",
      content: [{ type: "content", content: { type: "text", text } }],
    });
  }
}

const methods: Record<string, (params: Params) => object | Promise<object>> = {
  initialize: () =>
    setTimeout(Number(delay), { protocolVersion: 1, agentCapabilities: { sessionCapabilities: { resume: {} } } }),
  "session/new": ({ mcpServers }) => {
    [sessionId, servers] = [crypto.randomUUID(), mcpServers];
    return { sessionId };
  },
  "session/resume": (params) => {
    [sessionId, servers] = [params.sessionId ?? "", params.mcpServers];
    if (!existsSync(file())) throw new Error("There is no such session.");
    messages = JSON.parse(readFileSync(file(), "utf8"));
    return {};
  },
  "session/prompt": async (params) => {
    turn = { cancel: new AbortController(), steered: [textOf(params)] };
    return work(turn).finally(() => {
      turn = null;
    });
  },
  "_session/steering": (params) => ({ outcome: turn?.steered.push(textOf(params)) ? "injected" : "promptRequired" }),
  "session/cancel": () => ({ done: turn?.cancel.abort() }),
};

createInterface({ input: process.stdin })
  .on("close", () => process.exit(0))
  .on("line", async (line) => {
    const { id, method, params } = JSON.parse(line);
    try {
      const result = await methods[method]?.(params);
      if (id !== undefined)
        send(result ? { id, result } : { id, error: { code: -32601, message: "Method not found" } });
    } catch (error) {
      send({ id, error: { code: -32603, message: (error as Error).message } });
    }
  });
