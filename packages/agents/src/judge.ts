import { join } from "node:path";
import { type Judge, parseVerdict, SetupError } from "@superagent/engine";
import { type Command, launch, SANDBOX_FIX } from "@superagent/sandbox";
import type { AgentSettings, Site } from "./agent.ts";
import { agentArgv, confine } from "./confine.ts";
import { classifyFailure, isRefusal } from "./failures.ts";
import { askPi } from "./pi/driver.ts";
import { presetFor } from "./presets.ts";

export interface JudgeOptions {
  settings: AgentSettings;
  /** pi's thinking level; `low` by default. */
  thinking?: string;
  /** 300 s by default. */
  timeoutMs?: number;
}

/** An empty workspace that no worker can reach. */
function emptySite({ home }: AgentSettings, name: string): Site {
  return { workspace: join(home, name, "empty"), directory: join(home, name), read: [] };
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
          emptySite(settings, "judge"),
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

/** Tries the sandbox, and looks for the agent inside it. Rejects with a `SetupError`. */
export async function checkAgent(settings: AgentSettings): Promise<void> {
  const [program = ""] = agentArgv(settings);
  const confined = confine(settings, emptySite(settings, "judge"));
  const run = (...argv: string[]) =>
    launch(confined(argv), ["ignore", "ignore", "pipe"], AbortSignal.timeout(60_000)).exited;
  const sandbox = await run("true");
  if (sandbox.code !== 0) throw new SetupError(`The sandbox does not work here: it ${sandbox.reason}`, SANDBOX_FIX);
  const agent =
    settings.agent === "pi" ? await run(program, "--version") : await run("sh", "-c", 'test -x "$0"', program);
  if (agent.code === 0) return;
  const { install } = presetFor(settings.agent);
  const reach = settings.sandbox ? " If it lies in a place that the sandbox hides, name that in SANDBOX_READ." : "";
  throw new SetupError(
    `The agent ${program} does not start: it ${agent.reason.slice(0, 600)}`,
    `Check its installation${install && `: ${install}`}.${reach}`,
  );
}

/** The agent's own sign-in, to be run in a terminal. It is sandboxed too, since it reads what agents have written. */
export function loginCommand(settings: AgentSettings): Command {
  return confine(
    { ...settings, allowDelegation: true },
    emptySite(settings, "login"),
  )(agentArgv(settings, presetFor(settings.agent).loginArgv));
}
