import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import type { Report, RunOutcome, TranscriptEntry, Usage } from "@superagent/engine";
import type { AgentSession, AgentSettings, Site } from "./agent.ts";
import { temporarySite } from "./setup.ts";
import { startAgent } from "./start.ts";

const CLOSE_MS = 2000;
const HALT_DELAY_MS = 2000;
/** A timer that is set for longer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const HOW_TO_END =
  "Nobody is at the keyboard. End by calling ticket_report, with your answer or what you did as its summary.";

export interface RunAgentOptions {
  settings: AgentSettings;
  /** The agent works here, and can write nowhere else. */
  folder: string;
  prompt: string;
  /** US dollars and minutes; 5 and 30 by default. The model call that uses up the money is the last. */
  budget?: { cost?: number; minutes?: number };
  signal?: AbortSignal;
  /** Further paths to read, and a directory for the agent's home and caches that outlives the task. */
  site?: Partial<Omit<Site, "workspace">>;
  /** After each model call. */
  onUsage?(usage: Usage): void;
  onTranscript?(entry: TranscriptEntry): void;
}

export interface AgentResult {
  /** The status that the agent reported, or how it ended with no report. `halted`: the budget is used up. */
  outcome: Report["status"] | Exclude<RunOutcome["kind"], "report">;
  /** The report's summary, the error, or else the agent's last words. */
  text: string;
  usage: Usage;
}

/**
 * Has an agent do one task, in a fresh conversation and in the sandbox. By the time that it resolves, the agent has
 * ended. It rejects only if the agent cannot start or a callback fails; an abort is the outcome `interrupted`, with
 * what was spent.
 */
export async function runAgent(options: RunAgentOptions): Promise<AgentResult> {
  const { settings, prompt, budget: { cost = 5, minutes = 30 } = {}, signal } = options;
  if (!(cost > 0 && minutes > 0)) throw new RangeError("A budget's cost and minutes must be numbers above 0.");
  const workspace = resolve(options.folder);
  if (!(await stat(workspace)).isDirectory()) throw new Error(`${workspace} is no folder.`);
  const site = { ...temporarySite(settings), isTemporary: !options.site?.directory, ...options.site, workspace };
  const usage: Usage = { cost: null, tokens: 0 };
  let finalText = "";
  const isSpent = () => (usage.cost ?? 0) >= cost;

  const over = new AbortController();
  let end: (outcome: RunOutcome) => void = () => {};
  const ended = new Promise<RunOutcome>((resolveEnded) => {
    end = (outcome) => {
      resolveEnded(outcome);
      over.abort();
    };
  });
  const timer = setTimeout(end, Math.min(minutes * 60_000, LONGEST_TIMER_MS), { kind: "halted" });
  const interrupt = () => end({ kind: "interrupted" });
  signal?.addEventListener("abort", interrupt);
  if (signal?.aborted) interrupt();
  // Callbacks run in a stream's handler, where nothing could catch their errors and the process would end.
  const callbackErrors: unknown[] = [];
  async function callBack(callback: () => unknown): Promise<void> {
    try {
      await callback();
    } catch (error) {
      callbackErrors.push(error);
      interrupt();
    }
  }

  let agent: AgentSession | undefined;
  try {
    agent = await startAgent({
      settings,
      site,
      interactive: false,
      signal: over.signal,
      refusal() {
        if (!isSpent()) return null;
        end({ kind: "halted" });
        return "The budget is used up.";
      },
      listener: {
        resumed() {},
        had() {},
        spent(spent) {
          usage.tokens += spent.tokens;
          if (spent.cost !== null) usage.cost = (usage.cost ?? 0) + spent.cost;
          void callBack(() => options.onUsage?.(spent));
          // For a login that goes past the gateway. The delay lets through a report that this very call paid for.
          if (isSpent()) setTimeout(end, HALT_DELAY_MS, { kind: "halted" }).unref();
        },
        transcript(entry) {
          if (entry.role === "agent") finalText = entry.text;
          void callBack(() => options.onTranscript?.(entry));
        },
        settled: (outcome) => end(outcome.kind !== "report" && isSpent() ? { kind: "halted" } : outcome),
      },
    }).catch((error: unknown) => (over.signal.aborted ? undefined : Promise.reject(error)));
    void agent?.exited.then((error) => end({ kind: "error", error }));
    if (!over.signal.aborted) agent?.run({ seq: 1, text: `${prompt}\n\n${HOW_TO_END}` });
    const outcome = await ended;
    if (callbackErrors.length > 0) throw callbackErrors[0];
    if (outcome.kind === "report") return { outcome: outcome.report.status, text: outcome.report.summary, usage };
    return { outcome: outcome.kind, text: "error" in outcome ? outcome.error : finalText, usage };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", interrupt);
    await agent?.close(CLOSE_MS);
  }
}
