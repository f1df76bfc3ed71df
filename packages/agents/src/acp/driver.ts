import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { SessionUpdate } from "@agentclientprotocol/sdk";
import type { TranscriptEntry, Usage } from "@superagent/engine";
import type { Stdio } from "@superagent/sandbox";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import type { AgentOptions, AgentSession, AgentSettings, Site } from "../agent.ts";
import { agentArgv } from "../confine.ts";
import { isRefusal } from "../failures.ts";
import { launchAgent } from "../launch-agent.ts";
import { acpEntry } from "../mcp-servers.ts";
import type { Question, Reply } from "../pi/driver.ts";
import { RunTracker } from "../run-tracker.ts";
import { AgentExited, connect, describeError } from "./connection.ts";
import { openSession, turnSchema } from "./session.ts";
import { openTerminal, type Terminal } from "./terminal.ts";
import { ToolCalls } from "./tool-calls.ts";
import { startToolServer } from "./tool-server.ts";

/** What outlives a worker. `cost` is the agent's running total. */
const savedSchema = z.object({ sessionId: z.string().optional(), cost: z.number() });
const steeredSchema = z.object({ outcome: z.literal("injected") });

function costIn(update: SessionUpdate): number | null {
  return update.sessionUpdate === "usage_update" && update.cost?.currency === "USD" ? update.cost.amount : null;
}

function textIn(update: SessionUpdate): string {
  return update.sessionUpdate === "agent_message_chunk" && update.content.type === "text" ? update.content.text : "";
}

export async function startAcp(options: AgentOptions): Promise<AgentSession> {
  const { settings, site, filled, interactive, listener, signal } = options;
  const file = join(site.directory, "acp-session.json");
  const saved = savedSchema.parse(existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : { cost: 0 });
  const save = (): void => {
    writeFileAtomic.sync(file, JSON.stringify(saved), { fsync: false });
  };
  const tracker = new RunTracker(listener);
  /** Those that could not be steered in, and go with the next prompt. */
  const notes: string[] = [];
  const toolCalls = new ToolCalls();
  let terminal: Terminal | undefined;
  let turn: { next: { seq?: number; text: string }[]; steering: Promise<unknown> } | null = null;
  let agentText = "";

  function record(entry: Omit<TranscriptEntry, "at"> | null): void {
    for (const one of [agentText ? ({ role: "agent", text: agentText } as const) : null, entry]) {
      if (one) listener.transcript({ ...one, at: Date.now() });
      if (one && one.role !== "person") terminal?.show(one);
    }
    agentText = "";
  }

  function onUpdate(update: SessionUpdate): void {
    // Loading a conversation replays it, outside any turn.
    if (!turn) return;
    agentText += textIn(update);
    const entries = toolCalls.entriesFor(update);
    const total = costIn(update);
    for (const entry of entries) record(entry);
    if (entries.length > 0) listener.spent({ cost: null, tokens: 0 });
    if (total === null) return;
    // A total that falls has begun again, in a new process.
    listener.spent({ cost: total >= saved.cost ? total - saved.cost : Math.max(total, 0), tokens: 0 });
    saved.cost = total;
    save();
  }

  const argv = agentArgv(settings);
  const toolServer = await startToolServer([tracker.reportTool, ...(options.tools ?? [])]);
  const stdio: Stdio = ["pipe", "pipe", "pipe"];
  const running = await launchAgent(settings, site, argv, {
    stdio,
    read: settings.skills,
    write: [toolServer.directory],
    onNote,
  }).catch((error: unknown) => {
    toolServer.close();
    throw error;
  });
  const connection = await connect(running, true, onUpdate);
  const exited = connection.exited.then(({ reason }) => `The agent ${reason}`).finally(toolServer.close);
  const kill = () => void connection.close(0);
  signal.addEventListener("abort", kill);
  if (signal.aborted) kill();
  const request = {
    role: "worker" as const,
    cwd: site.workspace,
    mcpServers: [
      toolServer.entry,
      ...Object.entries(settings.mcpServers ?? {}).map(([name, server]) =>
        acpEntry(name, server, running.proxyEnv ?? {}),
      ),
    ],
    earlier: saved.sessionId,
    filled,
  };
  const sessionId = await openSession(connection, settings, request).catch(async (error: unknown) => {
    await connection.close(0);
    throw new Error(describeError(error));
  });
  signal.removeEventListener("abort", kill);
  const continued = sessionId === saved.sessionId;
  Object.assign(saved, { sessionId, cost: continued ? saved.cost : 0 });
  const content = (text: string) => ({ sessionId, prompt: [{ type: "text", text }] });

  function markDelivered({ seq, text }: { seq?: number; text: string }): void {
    if (seq === undefined) return;
    tracker.had(seq);
    terminal?.show({ role: "prompt", text });
  }

  async function runTurns(first: { seq?: number; text: string }): Promise<void> {
    const run = { next: [first], steering: Promise.resolve() };
    turn = run;
    const ending: { aborted: boolean; error?: string } = { aborted: false };
    for (let prompt = run.next.shift(); prompt && !ending.aborted && !ending.error; prompt = run.next.shift()) {
      try {
        save();
        markDelivered(prompt);
        const { stopReason, usage } = turnSchema.parse(
          await connection.request("session/prompt", content([prompt.text, ...notes.splice(0)].join("\n\n"))),
        );
        listener.spent({ cost: null, tokens: usage?.totalTokens ?? 0 });
        ending.aborted = stopReason === "cancelled";
        if (isRefusal(agentText)) ending.error = agentText.trim().slice(-1000);
      } catch (error) {
        // The run does not settle: the session's `exited` reports this.
        if (error instanceof AgentExited) return;
        ending.error = describeError(error);
      }
      record(null);
      await run.steering;
    }
    turn = null;
    terminal?.show({ role: "note", text: ending.error ?? (ending.aborted ? "Interrupted." : "The run is over.") });
    tracker.settled(ending);
  }

  async function inject(text: string): Promise<boolean> {
    const params = { ...content(text), _meta: { steering: { idleBehavior: "promptRequired" } } };
    return steeredSchema.safeParse(await connection.request("_session/steering", params).catch(() => null)).success;
  }

  /** Unlike a prompt, a note never begins a turn and never voids a report. */
  async function onNote(text: string): Promise<void> {
    if (!turn || !(await inject(text))) notes.push(text);
  }

  /** What cannot be steered in waits for the turn's end. */
  function add(prompt: { seq?: number; text: string }): void {
    const run = turn;
    if (!run) return;
    run.steering = run.steering.then(async () => {
      if (run.next.length === 0 && turn === run && (await inject(prompt.text))) markDelivered(prompt);
      else run.next.push(prompt);
    });
  }

  const interrupt = () => void (turn && connection.notify("session/cancel", { sessionId }));
  const typed = (text: string): void => {
    record({ role: "person", text });
    if (!turn) listener.resumed();
    if (turn) add({ text });
    else void runTurns({ text });
  };
  if (interactive) terminal = openTerminal(typed, interrupt);
  return {
    continued,
    run: (prompt) => (turn ? add(prompt) : void runTurns(prompt)),
    steer: add,
    interrupt,
    close: connection.close,
    exited,
  };
}

/** One question in a fresh conversation, in an empty directory, with every permission refused. */
export async function askAcp(
  settings: AgentSettings,
  site: Site,
  question: Question,
  signal: AbortSignal,
): Promise<Reply> {
  let text = "";
  const usage: Usage = { cost: null, tokens: 0 };
  const running = await launchAgent(settings, site, agentArgv(settings), { stdio: ["pipe", "pipe", "pipe"] });
  const connection = await connect(running, false, (update) => {
    text += textIn(update);
    usage.cost = costIn(update) ?? usage.cost;
  });
  const close = () => void connection.close(2000);
  signal.addEventListener("abort", close);
  try {
    signal.throwIfAborted();
    const sessionId = await openSession(connection, settings, { role: "judge", cwd: site.workspace, mcpServers: [] });
    const prompt = [{ type: "text", text: `${question.system}\n\nUse no tools.\n\n${question.prompt}` }];
    usage.tokens =
      turnSchema.parse(await connection.request("session/prompt", { sessionId, prompt })).usage?.totalTokens ?? 0;
    return { text, usage };
  } catch (error) {
    return { error: describeError(error), usage };
  } finally {
    signal.removeEventListener("abort", close);
    close();
  }
}
