import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { SetupError } from "@superagent/engine";
import { scriptedAgent, startGitHub, startModel } from "@superagent/testkit";
import { narrate } from "../demo/narrator.ts";
import { FILES, script } from "../demo/script.ts";
import { ownRequest, scriptedStory, setScene } from "../demo/stories.ts";
import { untilInterrupted } from "../interrupt.ts";
import { type Assembly, panelKey } from "../router/assemble.ts";
import { readStatus } from "../router/health.ts";
import { runRouter } from "../router/run.ts";
import { PREFIX } from "../settings/schema.ts";
import { createState, statePaths } from "../state.ts";
import { paint, print } from "../terminal.ts";

export interface DemoFlags {
  once: boolean;
  json: boolean;
  agent?: string;
  request?: string;
  useLogin: boolean;
}

/** The real router, in a temporary directory, against the GitHub stand-in. */
export async function demo({ once, json, agent, request, useLogin }: DemoFlags): Promise<void> {
  if (Boolean(agent) !== Boolean(request))
    throw new Error('Give an agent and a request together: superagent demo --agent pi "your request"');
  const directory = mkdtempSync(join(tmpdir(), "superagent-demo-"));
  const interrupt = untilInterrupted();
  const github = await startGitHub({ directory: join(directory, "github"), path: process.env.PATH });
  const model = await startModel(script);
  const repo = github.createRepository("demo/greeter", { writers: ["maintainer", "superagent"], files: FILES });
  if (!request) setScene(repo);
  writeFileSync(join(directory, "token"), github.token("superagent"));
  const settings = {
    STATE: join(directory, "state"),
    GITHUB_REPO: repo.name,
    GITHUB_API_URL: github.apiUrl,
    GITHUB_SELF: "superagent",
    GITHUB_TOKEN_FILE: join(directory, "token"),
    WORKERS: "headless",
    TICK_MS: "300",
    GITHUB_READS_PER_MINUTE: "10000",
    PANEL_PORT: "0",
    ...(agent
      ? { AGENT: agent, SANDBOX: process.env[`${PREFIX}SANDBOX`] }
      : { AGENT: scriptedAgent(model.url), SANDBOX: "off" }),
  };
  const outer = agent
    ? Object.entries(process.env).filter(([name]) => !name.startsWith(PREFIX))
    : [
        ["PATH", process.env.PATH],
        ["HOME", directory],
      ];
  const env = Object.fromEntries([
    ...outer,
    ...Object.entries(settings).map(([name, value]) => [PREFIX + name, value]),
  ]);
  const state = statePaths(env);
  createState(state);
  print(
    paint("bold", "superagent demo"),
    agent
      ? `Scripted: GitHub, which is a stand-in on this machine. Real: the router, git, and ${agent}, at your expense.`
      : "Scripted: GitHub (a stand-in on this machine), the people, and the model. Real: the router, its store, the worker and git.",
    "It all happens in a temporary directory.",
  );

  let assembly: Assembly | undefined;
  let catchUp = () => {};
  const stopRouter = new AbortController();
  const agentsHome = useLogin ? statePaths(process.env).agents : undefined;
  const running = runRouter({ env, agentsHome, onAssembled: (made) => (assembly = made) }, stopRouter.signal);
  // The failure itself is thrown at the end.
  running.catch(() => interrupt.abort());
  async function until(condition: () => unknown): Promise<void> {
    for (; !condition(); await setTimeout(50, undefined, { signal: interrupt.signal })) {
      catchUp();
      const { setup: [missing] = [], failing: { start } = {} } = readStatus(state);
      if (missing)
        throw new SetupError(
          missing.problem,
          assembly?.router.problems().some(({ cause }) => cause.startsWith("login:"))
            ? "Set an API key; or run `superagent login`, and add --use-login here."
            : missing.fix,
        );
      if (start) throw new Error(start);
    }
    catchUp();
  }

  try {
    await until(() => assembly?.router.feeds()[0]?.polledAt);
    const { router, about } = assembly as Assembly;
    const address = `${about.panelUrl}/#key=${panelKey(state)}`;
    print(`Watch it in the panel: ${address}`);
    catchUp = narrate(router, repo);
    await (request ? ownRequest({ repo, router, until }, request) : scriptedStory({ repo, router, until }));
    if (process.stdout.isTTY && !once) {
      print(
        "",
        `The panel stays up at ${address}`,
        "Press Ctrl-C to end the demo. To use it on your own repository: superagent init",
      );
      await until(() => false).catch(() => {});
    }
    const tickets = router.history.tickets({ limit: 100 }).map(({ id, ended }) => ({ id, ended }));
    if (json)
      print(
        JSON.stringify({
          tickets,
          comments: repo.comments.filter(({ author }) => author === "superagent").length,
          filtered: router.state().filtered,
        }),
      );
  } catch (error) {
    if (!interrupt.signal.aborted) throw error;
  } finally {
    const tickets = () => assembly?.router.history.tickets({ limit: 100 }) ?? [];
    for (const { id } of tickets()) assembly?.router.stop(id, "the demo");
    for (let waits = 0; waits < 600 && tickets().some(({ assignment }) => assignment); waits++) await setTimeout(50);
    stopRouter.abort();
    await Promise.allSettled([running, github.close(), model.close()]);
    rmSync(directory, { recursive: true, force: true, maxRetries: 3 });
  }
  await running;
}
