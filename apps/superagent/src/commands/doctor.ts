import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type AgentSettings, checkAgent } from "@superagent/agents";
import { loginQuestion, messageOf, redact, SetupError } from "@superagent/engine";
import type { GitHubSource } from "@superagent/github-source";
import { readStatus } from "../router/health.ts";
import { buildHost } from "../router/hosts.ts";
import { buildAgent, buildJudge, buildSource } from "../router/parts.ts";
import { type Configuration, loadConfiguration, problemsIn, SetupErrors } from "../settings/load.ts";
import { createState, statePaths } from "../state.ts";
import { paint, plain, print, printJson, withProgress } from "../terminal.ts";
import { openHistory } from "./lookup.ts";

interface Result {
  part: string;
  ok: boolean;
  detail?: string;
  problems?: { problem: string; fix: string }[];
}

async function askModel(configuration: Configuration, agent: AgentSettings, signal: AbortSignal): Promise<string> {
  const answer = await buildJudge(configuration, agent).ask(loginQuestion, signal);
  if ("reason" in answer) return "answered a question as the judge";
  const fixes = {
    login: "Run `superagent login`, or put an API key in config.env.",
    limited: "Wait for the model's limit to lift, or raise it.",
    error: "Check that the agent works by itself, and JUDGE_MODEL if it is set.",
  };
  throw new SetupError(answer.error, fixes[answer.kind]);
}

async function startWorker(configuration: Configuration, agent: AgentSettings, source: GitHubSource): Promise<string> {
  const directory = mkdtempSync(join(configuration.state.directory, "doctor-"));
  const life = new AbortController();
  try {
    const { name, host, close } = await buildHost(configuration, { agent, source, directory });
    life.signal.addEventListener("abort", close);
    const id = crypto.randomUUID().replaceAll("-", "");
    const launch = {
      ticket: id,
      assignment: id,
      label: "doctor",
      repoName: configuration.settings.GITHUB_REPO[0] ?? "",
      findOnly: false,
    };
    const handle = await host.open(launch, () => {}, life.signal);
    await handle.dismiss("now");
    const departure = await handle.departure;
    await host.sweep({ ownsWorker: () => false, isLive: () => false, keepsWorkspace: () => true }, life.signal);
    if (departure.kind !== "left") throw new Error(departure.error);
    return `started one (${name}), and heard from it`;
  } finally {
    life.abort();
    rmSync(directory, { recursive: true, force: true });
  }
}

/** Tries every part for real. A part that depends on one that failed is not tried. */
export async function doctor(json: boolean): Promise<void> {
  const results: Result[] = [];
  const { signal } = new AbortController();
  let secrets = (): string[] => [];

  async function check<T>(
    part: string,
    attempt: () => T | Promise<T>,
    describe: (value: T) => string = String,
  ): Promise<T | undefined> {
    const result: Result = { part, ok: false };
    results.push(result);
    try {
      const value = await withProgress(`Trying ${part}`, async () => attempt());
      Object.assign(result, { ok: true, detail: describe(value) });
      return value;
    } catch (error) {
      const problems =
        error instanceof SetupError
          ? problemsIn(error)
          : [{ problem: messageOf(error), fix: "Mend that, or try again if it was passing." }];
      result.problems = problems.map(({ problem, fix }) => ({ problem: redact(problem, secrets()), fix }));
      return undefined;
    } finally {
      const lines = result.problems?.map(
        ({ problem, fix }) => `${paint("red", "✗")} ${part}: ${plain(problem)}\n  ${fix}`,
      );
      if (!json) print(...(lines ?? [`${paint("green", "✓")} ${part}: ${result.detail}`]));
    }
  }

  const configuration = await check(
    "settings",
    () => loadConfiguration(process.env),
    ({ warnings, state }) => [state.config, ...warnings].join("\n! "),
  );
  if (configuration) {
    const { settings, state } = configuration;
    createState(state);
    await check(
      "store",
      () => `${Object.values(openHistory(state).counts()).reduce((a, b) => a + b)} tickets in ${state.directory}`,
    );
    // A running router's mirrors are its alone.
    const scratch = mkdtempSync(join(state.directory, "doctor-"));
    const own =
      readStatus(statePaths(process.env)).status === "down"
        ? configuration
        : { ...configuration, state: { ...state, mirrors: scratch } };
    const signIn = async () => {
      const source = buildSource(own);
      return { source, ...(await source.identity(signal)) };
    };
    const source = (await check("GitHub", signIn, ({ login }) => `signed in as ${login}`))?.source;
    for (const name of source ? settings.GITHUB_REPO : []) {
      await check(name, async () => {
        const findings = (await source?.diagnose(name, `${settings.BRANCH_PREFIX}1-example-a1b2c3`, signal)) ?? [];
        if (findings.length > 0)
          throw new SetupErrors(findings.map(({ problem, fix }) => new SetupError(problem, fix)));
        return "fetched, and no rule stands in the way of a push";
      });
    }
    rmSync(scratch, { recursive: true });
    const tryAgent = async () => {
      const agent = buildAgent(configuration);
      secrets = () => [...agent.secrets, ...(source?.secrets() ?? [])];
      await checkAgent(agent);
      return agent;
    };
    const agent = await check(
      "agent",
      tryAgent,
      ({ fence }) =>
        `${settings.AGENT.replace(/:.*/s, "")} starts ${fence ? "inside the fence" : "with no fence (SANDBOX=off)"}`,
    );
    if (agent) await check("model", () => askModel(configuration, agent, signal));
    if (agent && source) await check("workers", () => startWorker(configuration, agent, source));
  }
  const ok = results.every((result) => result.ok);
  if (json) printJson({ ok, results });
  else print("", ok ? "All is well." : "Mend the above, then run `superagent doctor` again.");
  process.exitCode = ok ? 0 : 3;
}
