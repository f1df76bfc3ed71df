// The router inside another program: node embed.js owner/name DIRECTORY, with GITHUB_TOKEN set.
import { agentSettings, createJudge, installFiles } from "@superagent/agents";
import { createRouter } from "@superagent/engine";
import { createGitHubSource } from "@superagent/github-source";
import { createLocalHost, headless } from "@superagent/herdr-workers";
import { openStore } from "@superagent/store";

const [repo, directory] = process.argv.slice(2);
const { env } = process;
const agent = agentSettings({ agent: "pi", env, home: `${directory}/agents`, sandbox: { hide: [directory] } });
installFiles(agent);
const auth = { token: () => env.GITHUB_TOKEN };
const router = createRouter({
  store: openStore(`${directory}/router.sqlite`),
  source: createGitHubSource({
    repos: [repo],
    auth,
    env,
    apiUrl: env.GITHUB_API_URL,
    directory: `${directory}/mirrors`,
    secrets: () => agent.secrets,
  }),
  judge: createJudge({ settings: agent }),
  host: createLocalHost({ agent, directory, tabs: headless(env) }),
  secrets: () => [env.GITHUB_TOKEN, ...agent.secrets],
  logger: console,
});
const stop = new AbortController();
process.on("SIGTERM", () => stop.abort());
await router.run(stop.signal);
