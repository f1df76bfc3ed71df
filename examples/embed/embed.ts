// The router inside another program: give it owner/name and a directory, with GITHUB_TOKEN set.
import { agentSettings, createJudge, installFiles } from "@superagent/agents";
import { createRouter } from "@superagent/engine";
import { createGitHubSource } from "@superagent/github-source";
import { createLocalHost, headless } from "@superagent/herdr-workers";
import { openStore } from "@superagent/store";

const [repo = "", directory = "state"] = process.argv.slice(2);
const { env } = process;
const agent = agentSettings({ agent: "pi", env, home: `${directory}/agents`, sandbox: { hide: [directory] } });
installFiles(agent);
const token = env.GITHUB_TOKEN ?? "";
const router = createRouter({
  store: openStore(`${directory}/router.sqlite`),
  source: createGitHubSource({
    repos: [repo],
    auth: { token: () => token },
    env,
    apiUrl: env.GITHUB_API_URL,
    directory: `${directory}/mirrors`,
    secrets: () => agent.secrets,
  }),
  judge: createJudge({ settings: agent }),
  host: createLocalHost({ agent, directory, tabs: headless(env) }),
  secrets: () => [token, ...agent.secrets],
  logger: console,
});
const stop = new AbortController();
process.on("SIGTERM", () => stop.abort());
const running = router.run(stop.signal);
await router.listening();
console.log("Listening.");
await running;
