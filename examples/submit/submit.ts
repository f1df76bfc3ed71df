// Work from code: give it owner/name, a directory and a request, with GITHUB_TOKEN set.
import { createInterface } from "node:readline/promises";
import { agentSettings, createJudge, installFiles } from "@superagent/agents";
import { createRouter } from "@superagent/engine";
import { createGitHubSource } from "@superagent/github-source";
import { createLocalHost, headless } from "@superagent/herdr-workers";
import { createMemorySource } from "@superagent/memory-source";
import { openStore } from "@superagent/store";

const [repo = "", directory = "state", title = ""] = process.argv.slice(2);
const { env } = process;
const agent = agentSettings({ agent: "pi", env, home: `${directory}/agents`, sandbox: { hide: [directory] } });
installFiles(agent);
const github = { repos: [repo], auth: { token: () => env.GITHUB_TOKEN ?? "" }, apiUrl: env.GITHUB_API_URL };
const forge = createGitHubSource({ ...github, env, directory: `${directory}/mirrors`, secrets: () => agent.secrets });
const source = createMemorySource({ forge, repo });
const router = createRouter({
  source,
  store: openStore(`${directory}/router.sqlite`),
  judge: createJudge({ settings: agent }),
  host: createLocalHost({ agent, directory, tabs: headless(env), workerProgram: env.WORKER_PROGRAM }),
  secrets: () => [...forge.secrets(), ...agent.secrets],
});
void router.run(new AbortController().signal);

const ticket = source.submit({ title });
const terminal = createInterface({ input: process.stdin, output: process.stdout });
for await (const { kind, text } of ticket.messages) {
  console.log(text);
  if (kind === "ready") break;
  if (ticket.view()?.needsPerson) ticket.answer(await terminal.question("> "));
}
console.log(`${ticket.view()?.pull?.url ?? "No pull request"}, for $${ticket.view()?.usage.cost?.toFixed(2)}`);
terminal.close();
await router.close();
