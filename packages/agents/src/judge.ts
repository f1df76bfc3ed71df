import { type Judge, parseVerdict } from "@superagent/engine";
import type { AgentSettings } from "./agent.ts";
import { classifyFailure, isRefusal } from "./failures.ts";
import { askPi } from "./pi/driver.ts";
import { temporarySite } from "./setup.ts";

export interface JudgeOptions {
  settings: AgentSettings;
  /** pi's thinking level; `low` by default. */
  thinking?: string;
  /** 300 s by default. */
  timeoutMs?: number;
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
        const ask = settings.agent === "pi" ? askPi : (await import("./acp/driver.ts")).askAcp;
        const { usage, ...reply } = await ask(
          settings,
          temporarySite(settings),
          { system, prompt, thinking },
          limit.signal,
        );
        if (limit.signal.aborted)
          return { usage, kind: "error", error: `The judge gave no answer in ${timeoutMs / 1000} s.` };
        if ("error" in reply) return { usage, ...classifyFailure(reply.error) };
        const failure = isRefusal(reply.text)
          ? classifyFailure(reply.text)
          : {
              kind: "error" as const,
              error: `The judge's answer is no verdict: ${JSON.stringify(reply.text.slice(0, 300))}`,
            };
        return { usage, ...(parseVerdict(reply.text) ?? failure) };
      } finally {
        clearTimeout(timer);
        signal.removeEventListener("abort", abort);
      }
    },
  };
}
