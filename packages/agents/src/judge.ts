import { type Judge, type JudgeAnswer, loginQuestion, parseVerdict, type Usage } from "@superagent/engine";
import type { AgentSettings } from "./agent.ts";
import { classifyFailure, type Failure, isRefusal } from "./failures.ts";
import { openModelAccess } from "./gateway/model-access.ts";
import { askPi, type Question } from "./pi/driver.ts";
import { temporarySite } from "./setup.ts";

export interface JudgeOptions {
  settings: AgentSettings;
  /** pi's thinking level; `low` by default. */
  thinking?: string;
  /** 300 s by default. */
  timeoutMs?: number;
}

type Result = ({ text: string } | { error: string }) & {
  failure: Failure | null;
  /** As the provider is asked for it. Null if the call went past the gateway. */
  model: string | null;
  isPriced: boolean;
};

async function askThroughGateway(
  settings: AgentSettings,
  question: Question,
  signal: AbortSignal,
): Promise<Result & { usage: Usage }> {
  const ask = settings.agent === "pi" ? askPi : (await import("./acp/driver.ts")).askAcp;
  const usage: Usage = { cost: null, tokens: 0 };
  const access = await openModelAccess(settings, ({ cost, tokens }) => {
    if (cost !== null) usage.cost = (usage.cost ?? 0) + cost;
    usage.tokens += tokens;
  });
  const reply = await ask(access.settings, temporarySite(settings), question, signal).finally(access.close);
  if (reply.usage) access.agentSpent(reply.usage);
  const call = access.takeLastCall();
  const isPriced = Boolean(call?.isPriced || reply.usage?.cost);
  return { ...reply, usage, isPriced, model: call?.model ?? null, failure: call?.failure ?? null };
}

function failureIn(result: Result): Failure {
  if (result.failure) return result.failure;
  if ("error" in result) return classifyFailure(result.error);
  if (isRefusal(result.text)) return classifyFailure(result.text);
  return { kind: "error", error: `The judge's answer is no verdict: ${JSON.stringify(result.text.slice(0, 300))}` };
}

function answerIn(result: Result): JudgeAnswer {
  const verdict = "text" in result && parseVerdict(result.text);
  if (verdict) return verdict;
  const { kind, error } = failureIn(result);
  if (kind === "unavailable") return { kind: "error", error, isPassing: true };
  return { kind: kind === "tooLong" ? "error" : kind, error };
}

/** A judge that asks the operator's agent, so that there is one model credential. */
export function createJudge({ settings, thinking = "low", timeoutMs = 300_000 }: JudgeOptions): Judge {
  return {
    async ask({ system, prompt }, signal) {
      const limit = new AbortController();
      const abort = () => limit.abort();
      const timer = setTimeout(abort, timeoutMs);
      signal.addEventListener("abort", abort);
      try {
        signal.throwIfAborted();
        const { usage, ...reply } = await askThroughGateway(settings, { system, prompt, thinking }, limit.signal);
        if (limit.signal.aborted)
          return { usage, kind: "error", error: `The judge gave no answer in ${timeoutMs / 1000} s.` };
        return { usage, ...answerIn(reply) };
      } finally {
        clearTimeout(timer);
        signal.removeEventListener("abort", abort);
      }
    },
  };
}

/** Asks the model one short question, to learn whether its cost is known. Rejects if it does not answer. */
export async function probePrice(
  settings: AgentSettings,
  signal: AbortSignal,
): Promise<Pick<Result, "model" | "isPriced">> {
  const result = await askThroughGateway(settings, { ...loginQuestion, thinking: "low" }, signal);
  if (result.failure || "error" in result) throw new Error(failureIn(result).error);
  return result;
}
